import { beforeAll, expect, test } from '@jest/globals';
import { VECTOR_LENGTH } from '../../src/domain/document-vector.js';
import { embedDocuments } from '../../src/related/embed-documents.js';
import { describeStores } from '../graph/stores.js';
import { all, datasheet, idOf, patent } from '../link/fixtures.js';
import { apiOver, documented } from './library.js';

const NOTICE = 'The maker gives no warranty for typographical mistakes in specifications.';
const titled = (number, title, abstract) => patent(number, { title, abstract }, `${title}\n${abstract}`);
const sheet = (name, type, text) => datasheet(name, { model: name, type }, `${type}\n${text}\n${NOTICE}`);

const DOCUMENTS = [
  titled(
    'US9914302',
    'Trench Schottky rectifier',
    'A graded oxide in each trench lowers the leakage of the rectifier.',
  ),
  titled('US6482117', 'Guard ring', 'A shallow ring lowers the leakage of a diode.'),
  titled('US8963494', 'Replenishing an accumulator', 'A vehicle is replenished quickly from the mains.'),
  titled('US4000001', 'Coffee grinder', 'Beans fall between conical burrs.'),
  sheet('NSD340', 'Schottky rectifiers', 'Trench construction for low leakage when hot.'),
  sheet('NSD520', 'Schottky diode', 'A planar part for small signals.'),
  sheet('NC3768', 'Battery charger', 'Fills lead cells with constant current.'),
  datasheet('blank', {}, ''),
];

/** In place of the model, which is not shipped: a direction for each subject, whatever its words. */
const SUBJECTS = [/schottky|guard ring/i, /accumulator|charger/i, /coffee/i];
async function embed(text: string) {
  const vector = new Float32Array(VECTOR_LENGTH);
  SUBJECTS.forEach((subject, i) => (vector[i] = subject.test(text) ? 3 : 0));
  return vector;
}

describeStores((_, open) => {
  let api, store;
  beforeAll(async () => void (api = await apiOver((store = await open()), DOCUMENTS)));

  async function related(name, among?) {
    const { data, errors } = await api.query(
      `query ($id: ID!, $among: String) { document(id: $id) { related(class: $among) { nodes {
        document { name } score words similarity passage { page snippet { text highlights { start end } } } } } } }`,
      { id: idOf(name), among },
    );
    expect(errors).toBeUndefined();
    return data.document.related.nodes.map(({ document, ...rest }) => ({ ...document, ...rest }));
  }
  const namesOf = (list) => list.map(({ name }) => name);

  test('the patents nearest to a datasheet come with their words and a passage', async () => {
    const [first, ...others] = await related('NSD340', 'patent');
    expect(first).toMatchObject({ name: 'US9914302', score: 1, similarity: null, passage: { page: 1 } });
    expect(first.words.toSorted()).toEqual(['leakage', 'rectifiers', 'schottky', 'trench']);
    const { text, highlights } = first.passage.snippet;
    expect(highlights.map(({ start, end }) => text.slice(start, end))).toContain('rectifier');
    expect(others).toMatchObject([{ name: 'US6482117', words: ['leakage'] }]);
  });

  test('the list leaves out the document itself, and those that share only boilerplate or stop words', async () => {
    expect(namesOf(await related('US9914302', 'datasheet'))).toEqual(['NSD340', 'NSD520']);
    expect(namesOf(await related('NSD340', 'datasheet'))).toEqual(['NSD520']);
    expect(namesOf(await related('NSD340')).sort()).toEqual(['NSD520', 'US6482117', 'US9914302']);
    expect([await related('NC3768'), await related('blank')]).toEqual([[], []]);
  });

  test('the documented query runs, and an unknown class is refused', async () => {
    const { data } = await api.query(documented('Related', 'links'));
    expect(data.documents.nodes[0].related.nodes[0].document.name).toBe('US9914302');
    const { errors } = await api.query('{ documents { nodes { related(class: "patents") { totalCount } } } }');
    expect(errors[0].extensions.code).toBe('BAD_INPUT');
  });

  test('vectors find a subject under other words, and are made once', async () => {
    const counts = async (everything?) => {
      let count;
      for await (count of embedDocuments(store, embed, everything));
      return count;
    };
    expect([await counts(), await counts(), await counts(true)]).toEqual([7, 0, 7]);
    const [first, second] = await related('NC3768', 'patent');
    expect(first).toMatchObject({ name: 'US8963494', words: [] });
    expect(first.passage.snippet.text).toMatch(/^Replenishing an accumulator/);
    expect(first.similarity).toBeCloseTo(1, 3);
    expect(second.similarity).toBeCloseTo(0, 3);
    expect(namesOf(await related('NC3768'))).toHaveLength(6);
  });

  test('a document that came later is ranked by its words, and a deleted one loses its vector', async () => {
    api = await apiOver(store, [titled('US9000001', 'Schottky rectifier', 'A hot trench has low leakage.')]);
    const found = await related('NSD340', 'patent');
    expect(namesOf(found.slice(0, 2)).sort()).toEqual(['US9000001', 'US9914302']);
    expect(namesOf(await related('US9000001', 'datasheet'))).toEqual(['NSD340', 'NSD520']);

    const ids = DOCUMENTS.map(({ id }) => id);
    for (const id of [idOf('US9000001'), ...ids]) await api.query(`mutation { deleteDocument(id: "${id}") }`);
    expect(await all(store.allDocuments())).toEqual([]);
    await apiOver(store, DOCUMENTS);
    expect(await store.havingVectors(ids)).toEqual([]);
  });
});

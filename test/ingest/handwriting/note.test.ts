import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { join } from 'node:path';
import sharp from 'sharp';
import { packagePath } from '../../../src/domain/package-path.js';
import { mentionFacts } from '../../../src/extract/handwriting-mentions.js';
import { extract } from '../../../src/index.js';
import { openSqliteStore } from '../../../src/graph/sqlite/sqlite-store.js';
import { extractionReport } from '../../../src/pipeline/extraction-report.js';
import { Pipeline } from '../../../src/pipeline/pipeline.js';
import { patent } from '../../link/fixtures.js';
import { apiOver } from '../../resolvers/library.js';
import { asPicture, scratchFolder, text } from '../formats/fixtures.js';
import { scanOf } from '../ocr/scans.js';

const { folder } = scratchFolder();
const [NOTE, PRINTED] = ['meeting-note.jpg', 'wo-2019-084417-a1.png'].map((name) => packagePath(`samples/${name}`));
const NORVANE = 'Norvane Semiconductor, Inc.';

let pipeline: Pipeline;
let note;
beforeAll(async () => {
  pipeline = await Pipeline.open({ jobs: 1 });
  [note] = await pipeline.extract(NOTE);
}, 300_000);
afterAll(() => pipeline.close());

const mentions = ({ facts }) =>
  facts.filter(({ entityType }) => entityType).map(({ label, value }) => `${label} ${value}`);
const NAMED = ['mention_person Helen Carter', 'mention_place Boston', 'mention_organization Norvane Semiconductor'];

test('a note on ruled, askew paper gives its text, tagged words and mentions', () => {
  const report = extractionReport(NOTE, note);
  expect(report.class).toBeNull();
  expect(report.pages[0].text.split('\n').slice(0, 3)).toEqual([
    'On Tuesday I met Helen Carter in Boston .',
    'She works for Norvane Semiconductor and',
    'says that their new diode runs much cooler',
  ]);
  const { handwriting } = report.pages[0];
  expect(
    handwriting
      .slice(0, 9)
      .map(({ pos }) => pos)
      .join(' '),
  ).toBe('IN NNP PRP VBD NNP NNP IN NNP .');
  expect(handwriting[12]).toMatchObject({
    text: 'Norvane',
    line: 1,
    entity: 'ORG',
    box: { y: expect.closeTo(0.28, 1) },
  });
  expect(mentions(report)).toEqual(NAMED);
});

test('on a page with both, the print is read as print and the handwriting as handwriting', async () => {
  const file = join(folder, 'annotated.png');
  const lines = await sharp(NOTE).extract({ left: 0, top: 170, width: 2480, height: 340 }).toBuffer();
  const top = await sharp(PRINTED).extract({ left: 0, top: 0, width: 2480, height: 1300 }).toBuffer();
  await sharp({ create: { width: 2480, height: 3508, channels: 3, background: '#f6f6f6' } })
    .composite([
      { input: top, left: 0, top: 0 },
      { input: lines, left: 0, top: 1500 },
    ])
    .png({ compressionLevel: 1 })
    .toFile(file);
  const [document] = await pipeline.extract(file);
  expect(document.facts).toContainEqual(
    expect.objectContaining({ label: 'publication_number', value: 'WO2019084417A1' }),
  );
  expect(mentions(document)).toEqual(expect.arrayContaining(NAMED));
  expect(
    document.pages[0].words.filter((word) => word.handwritten && word.box.y < 0.4 * document.pages[0].height),
  ).toEqual([]);
}, 300_000);

test('scattered captions, as on a patent’s drawings, are not read as a note', async () => {
  const file = join(folder, 'caption.png');
  const caption = await sharp(NOTE).extract({ left: 355, top: 200, width: 405, height: 160 }).toBuffer();
  await sharp({ create: { width: 2480, height: 1400, channels: 3, background: '#f6f6f6' } })
    .composite([
      { input: caption, left: 300, top: 300 },
      { input: caption, left: 900, top: 900 },
      { input: caption, left: 1500, top: 600 },
    ])
    .toFile(file);
  expect((await pipeline.read(file))[0].words.filter((word) => word.handwritten)).toEqual([]);
}, 300_000);

test('names lettered on a page of drawings are not mentions, but a note on that page is read', async () => {
  const cut = (left, top, width) => sharp(NOTE).extract({ left, top, width, height: 130 }).toBuffer();
  const head = await scanOf(text('U.S. Patent     Mar. 13, 2018     Sheet 2 of 5', 60, 770, { size: 14 }), 300);
  const read = async (...pieces) => {
    const file = join(folder, `sheet-${pieces.length}.png`);
    await asPicture(head).composite(pieces).png({ compressionLevel: 1 }).toFile(file);
    return mentions((await pipeline.extract(file))[0]);
  };
  const lettering = [
    { input: await cut(1030, 205, 610), left: 1500, top: 2700 },
    { input: await cut(930, 345, 1000), left: 1300, top: 2850 },
  ];
  expect(await read(...lettering)).toEqual([]);
  const note = await sharp(NOTE).extract({ left: 0, top: 170, width: 2480, height: 490 }).toBuffer();
  expect(await read(...lettering, { input: note, left: 0, top: 600 })).toEqual(NAMED);
}, 300_000);

test('a printed page never opens the model, and a note says so if the model is missing', async () => {
  const outcomes = [];
  for await (const outcome of extract([PRINTED, NOTE], { jobs: 1, handwritingModel: folder })) outcomes.push(outcome);
  expect(outcomes.find(({ file }) => file === PRINTED)).toMatchObject({ class: 'patent' });
  expect(outcomes.find(({ file }) => file === NOTE).error).toMatchObject({ code: 'INVALID_MODEL' });
}, 300_000);

async function graphWith(name: string, document, query: string) {
  const store = await openSqliteStore(join(folder, `${name}.db`));
  const api = await apiOver(store, [patent('US9914302B2', { applicant: NORVANE }), document]);
  const { data, errors } = await api.query(query);
  await store.close();
  expect(errors).toBeUndefined();
  return data;
}

const QUERY = `{
  facts(label: "mention_organization") { nodes { ambiguous entity { name ... on Organization { patents { nodes { name } } } } } }
  suggestions { nodes { entities { name } } }
  search(text: "cooler") { nodes { document { pages { nodes { handwriting { text pos entity box { x } } } } } } }
}`;

test('the company in a note leads to its patents, and the note’s words can be searched and listed', async () => {
  const { facts, suggestions, search } = await graphWith('sure', note, QUERY);
  expect(facts.nodes).toEqual([
    { ambiguous: false, entity: { name: NORVANE, patents: { nodes: [{ name: 'US9914302' }] } } },
  ]);
  expect(suggestions.nodes).toEqual([]);
  expect(search.nodes[0].document.pages.nodes[0].handwriting[1]).toMatchObject({
    text: 'Tuesday',
    pos: 'NNP',
    entity: 'DATE',
  });
});

test('an uncertain reading of the same name is suggested, and not merged', async () => {
  const pages = [{ ...note.pages[0], words: note.pages[0].words.map((word) => ({ ...word, confidence: 0.7 })) }];
  const { facts, suggestions } = await graphWith('unsure', { ...note, pages, facts: mentionFacts(pages) }, QUERY);
  expect(facts.nodes).toEqual([{ ambiguous: true, entity: { name: 'Norvane Semiconductor', patents: { nodes: [] } } }]);
  expect(suggestions.nodes.map(({ entities }) => entities.map(({ name }) => name).sort())).toEqual([
    ['Norvane Semiconductor', NORVANE],
  ]);
});

import { beforeAll, expect, test } from '@jest/globals';
import fc from 'fast-check';
import type { DocumentGraph } from '../../src/domain/document-graph.js';
import type { GraphStore } from '../../src/graph/graph-store.js';
import type { SearchQuery } from '../../src/graph/queries.js';
import { matcherOf } from '../../src/search/matches.js';
import { parseQuery } from '../../src/search/query.js';
import { documents } from '../graph/fixture.js';
import { describeStores } from '../graph/stores.js';

const [BASE] = documents();
const NAMES = ['Motorola, Inc.', 'Texas Instruments Incorporated', 'Texas Oil', 'Sony'];

function documentOf(id: string, kind: string, texts: string[], values: Record<string, string>, claims: string[] = []) {
  const { box } = BASE.facts[0];
  return {
    ...BASE,
    ...{ id, name: id, class: kind, statements: [] },
    mentions: id === 'grant' ? NAMES.map((_, i) => ({ spelling: `n${i}`, facts: [], describes: i === 0 })) : [],
    pages: texts.map((text, i) => ({ ...BASE.pages[0], number: i + 1, text })),
    facts: Object.entries(values).map(([label, value]) => ({
      ...{ label, value, text: value, score: 3, confidence: 0.9, rank: 1, status: 'accepted', page: 1, box },
      ...(label === 'filing_date' && { date: value }),
    })),
    records: claims.map((text, i) => ({
      ...{ kind: 'claims', label: 'claims', rank: i + 1, status: 'accepted', score: 3, confidence: 0.9, page: 2, box },
      ...{ text: `${i + 1}. ${text}`, columns: { number: i + 1, text, dependsOn: [] } },
    })),
  } as DocumentGraph;
}

const DOCUMENTS = [
  documentOf(
    'grant',
    'patent',
    [
      'Patent Number: 5,465,058\nTrench gates for a semi-\nconductor',
      'The gate lies in a trench, as in WO 99/13800. IGBT',
      'A gate',
    ],
    { title: 'Rectifying trench', abstract: 'A gate is etched.', filing_date: '1994-02-03' },
    ['A rectifier with a trench.', 'The rectifier, doped with boron.'],
  ),
  documentOf(
    'european',
    'patent',
    ['EP 2 850 716 B1\nA trench gate. Application 10/123,456', '半導体装置のサーバー 반도체의'],
    {
      title: 'Boron gate',
      filing_date: '2013-05-06',
    },
  ),
  documentOf('older', 'patent', ['U.S. Pat. No. 2,850,716 and US 2005/0123456 A1'], {}),
  documentOf(
    'sheet',
    'datasheet',
    ['1N4148W AMS1117-3.3 SN74HC595N in SOT-23, 1.5V at -55 °C', 'Overvoltage 41480 OR gate'],
    {
      type: 'Fast rectifiers',
    },
  ),
];

describeStores((_, open) => {
  let store: GraphStore;
  beforeAll(async () => {
    store = await open();
    const spellings = NAMES.map((text, i) => ({ id: `n${i}`, type: 'Organization' as const, text, blocks: [] }));
    await store.write(async (transaction) => {
      await transaction.regroup(spellings.map((one) => ({ entity: { ...one, name: one.text }, spellings: [one] })));
      await transaction.addDocuments(DOCUMENTS);
    });
  });

  /** Pages through the hits two at a time, and checks their count. */
  async function hits(text: string, options: Partial<SearchQuery> = {}) {
    const query: SearchQuery = { text, kinds: ['page'], ...options };
    const found = [];
    for (let after, hasMore = true; hasMore; after = found.at(-1)?.position) {
      const listing = await store.search(query, { first: 2, after });
      found.push(...listing.items);
      hasMore = listing.hasMore;
    }
    expect(await store.countHits(query)).toBe(found.length);
    return found.map(({ item }) => item);
  }
  const marked = async (text: string, options?: Partial<SearchQuery>) =>
    (await hits(text, options))
      .map(
        ({ document, snippet }) =>
          `${document}: ${snippet.highlights.map((at) => snippet.text.slice(at.start, at.end)).join('|')}`,
      )
      .sort();
  const documentsFound = async (text: string, options?: Partial<SearchQuery>) =>
    (await hits(text, { kinds: ['page', 'value', 'name'], onePerDocument: true, ...options }))
      .map((hit) => hit.document)
      .sort();

  test.each([
    ...[
      'US 5,465,058',
      '5465058',
      'us5465058a',
      'U.S. Pat. No. 5,465,058',
      '5 465 058',
      '"US 5465058"',
      '５４６５０５８',
    ].map((text) => [text, ['grant: 5,465,058']]),
    ['EP 2850716', ['european: EP 2 850 716 B1']],
    ['US2850716', ['older: U.S. Pat. No. 2,850,716']],
    ['2850716', ['european: 2 850 716', 'older: 2,850,716']],
    ['WO1999013800', ['grant: WO 99/13800']],
    ['US20050123456A1', ['older: US 2005/0123456 A1']],
    ['10123456', ['european: 10/123,456']],
    ['4148', ['sheet: 1N4148W']],
    ['1n4148 1117 74HC595', ['sheet: 1N4148W|AMS1117|SN74HC595N']],
    ['414', []],
    ['15V', []],
    ['sot23 -55', ['sheet: SOT-23|55']],
    ['over-voltage', ['sheet: Overvoltage']],
    ['semiconductors', ['grant: semi- conductor']],
    ['trenches gating', ['european: trench|gate', 'grant: Trench|gates', 'grant: gate|trench']],
    ['"trench gate"', ['european: trench gate']],
    ['“trench gates”', ['grant: Trench gates']],
    ['trench AND gate -igbt -"gates for"', ['european: trench|gate']],
    ['gate igbt OR overvoltage', ['grant: gate|IGBT', 'sheet: Overvoltage|gate']],
    ['OR gate', ['sheet: OR|gate']],
    ['2850716 OR 5,465,058', ['european: 2 850 716', 'grant: 5,465,058', 'older: 2,850,716']],
    ['overv*', ['sheet: Overvoltage']],
    ['SOT-2* ams11*', ['sheet: AMS1117|SOT-23']],
    ['導体 サーバー 반도체', ['european: 導体|サーバー|반도체']],
    ['体導', []],
    ...['!!!', '', '-gate', '""', '¶page', '·'].map((text) => [text, []]),
  ])('finds %s', async (text, expected) => {
    expect(await marked(text)).toEqual(expected);
  });

  test('searches sections', async () => {
    expect(await marked('rectifier', { sections: ['title'] })).toEqual(['grant: Rectifying', 'sheet: rectifiers']);
    expect(await marked('gate', { sections: ['abstract', 'claims'] })).toEqual(['grant: gate']);
    expect(await hits('boron', { sections: ['claims'] })).toMatchObject([
      { kind: 'claim', claim: 'grant:claims/2', page: 2 },
    ]);
  });

  test('gives each document once, filters them, and rules out those with an unwanted word anywhere', async () => {
    expect(await documentsFound('gate')).toEqual(['european', 'grant', 'sheet']);
    expect(await documentsFound('gate -igbt')).toEqual(['european', 'sheet']);
    expect(await documentsFound('motorola')).toEqual([]);
    expect(await documentsFound('gate', { filter: { class: 'datasheet' } })).toEqual(['sheet']);
    expect(await documentsFound('gate', { filter: { entity: 'n0' } })).toEqual(['grant']);
    const recent = { label: 'filing_date', date: { from: '2000-01-01' } };
    expect(await documentsFound('gate', { filter: { facts: [recent] } })).toEqual(['european']);
    const pages = await store.matchingPages('trench gate', ['grant', 'none', 'european', 'sheet']);
    expect(pages.map((own) => own.map(({ page }) => page).sort())).toEqual([[1, 2], [], [1], []]);
  });

  test('takes the longest search that is allowed', async () => {
    const text = Array.from({ length: 32 }, (_, i) => `${'a-1.'.repeat(3)}${'*'.repeat(i % 2)}`).join(' ');
    expect(await documentsFound(text, { filter: { entity: 'n0' } })).toEqual([]);
    await expect(hits(`${text} more`)).rejects.toMatchObject({ code: 'BAD_INPUT' });
  });

  test('finds names with a typo in each word', async () => {
    const like = async (text: string) => (await store.namesLike(text)).map(({ spelling, typos }) => [spelling, typos]);
    for (const typed of ['Motorolla', 'motrola', 'Motorloa', 'Notorola'])
      expect(await like(typed)).toEqual([[NAMES[0], 1]]);
    expect(await like('Texsa Instrumants')).toEqual([[NAMES[1], 2]]);
    expect(await like('texas')).toEqual([
      [NAMES[2], 0],
      [NAMES[1], 0],
    ]);
    expect([await like('Sonx'), await like('!'), await store.namesLike('Motorola', 'Person')]).toEqual([[], [], []]);
  });

  test('ranks documents by weighted terms in sections, and counts a term’s documents', async () => {
    expect(await store.documentFrequencies(['gate', 'igbt', 'none', '" OR', 'trench'], 2)).toEqual([2, 1, 0, 0, 2]);
    const rank = async (boron: number, filter?: object) => {
      const terms = Object.entries({ boron, rectifi: 1, ')': 1 }).map(([term, weight]) => ({ term, weight }));
      const ranked = await store.rankDocuments({ terms, sections: { title: 2, claims: 0.001 }, filter, limit: 5 });
      return ranked.map(
        ({ document, terms }) => `${document}: ${terms.map(({ term, section }) => `${term} ${section}`).sort()}`,
      );
    };
    const [european, grant] = ['european: boron title', 'grant: boron claims,rectifi claims,rectifi title'];
    expect(await rank(10, { class: 'patent' })).toEqual([european, grant]);
    expect(await rank(0.01, { class: 'patent' })).toEqual([grant, european]);
    expect(await rank(1)).toContain('sheet: rectifi title');
  });

  test('whatever is typed, the index finds just the pages that have it', async () => {
    const pages = DOCUMENTS.flatMap(({ id, pages }) =>
      pages.map(({ number, text }) => ({ at: `${id} ${number}`, text })),
    );
    const piece = fc.oneof(
      {
        weight: 3,
        arbitrary: fc.constantFrom('gate', 'trench', 'Gates', 'tre', 'sot', '23', '5,465,058', 'US', '導体', 'a'),
      },
      { weight: 4, arbitrary: fc.constantFrom(' ', ' OR ', ' -', '* ', '"') },
      {
        weight: 1,
        arbitrary: fc.constantFrom(
          ..."()[]{}:^~\\/+!?'\0·¶§¬\u3000",
          ' NOT ',
          ' AND ',
          'NEAR(',
          '&&',
          '||',
          'terms:',
          '\ud800',
        ),
      },
      { weight: 1, arbitrary: fc.string({ unit: 'binary', maxLength: 3 }) },
    );
    let found = 0;
    await fc.assert(
      fc.asyncProperty(fc.array(piece, { minLength: 1, maxLength: 7 }), async (pieces) => {
        const text = pieces.join('');
        const { wanted, unwanted } = parseQuery(text);
        const expected = pages.filter((page) => {
          const has = (match) => matcherOf(page.text)(match).length > 0;
          return wanted.length > 0 && wanted.every(has) && !unwanted.some(has);
        });
        const { items } = await store.search({ text, kinds: ['page'] }, { first: 20 });
        expect(items.map(({ item }) => `${item.document} ${item.page}`).sort()).toEqual(
          expected.map(({ at }) => at).sort(),
        );
        found += Math.sign(items.length);
      }),
      { seed: 1, numRuns: 250 },
    );
    expect(found).toBeGreaterThan(15);
  });

  test('a long document does not crowd the others out, and a deleted one is found no more', async () => {
    const long = documentOf('long', 'patent', Array(40).fill('gate gate'), {}, ['A quokka.']);
    await store.write((transaction) => transaction.addDocuments([long]));
    expect(await documentsFound('gate')).toEqual(['european', 'grant', 'long', 'sheet']);
    expect(await marked('quokka', { kinds: ['claim'] })).toEqual(['long: quokka']);
    const records = long.records.map((record) => ({ ...record, status: 'rejected' as const }));
    await store.write((transaction) => transaction.reviseDocument({ ...long, records }));
    expect(await marked('quokka', { kinds: ['claim'] })).toEqual([]);
    await store.write((transaction) => transaction.removeDocument('long'));
    expect(await documentsFound('gate')).toEqual(['european', 'grant', 'sheet']);
  });
});

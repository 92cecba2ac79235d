import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { factKey } from '../../src/domain/document-graph.js';
import { recordKey } from '../../src/domain/record.js';
import { FactDecisions } from '../../src/review/fact-decisions.js';
import { RecordDecisions } from '../../src/review/record-decisions.js';
import { ReviewedDocuments } from '../../src/review/reviewed-documents.js';
import { openReview, reviewVersionOf, applyReview, withExtraction } from '../../src/review/open-review.js';
import { classOf } from '../extract/forms.js';

const COLUMNS = ['item', 'size', 'note'].map((name) => ({ name, type: 'text' }));
const CLASS = classOf(
  'order',
  { buyer: { type: 'line' }, trade: { type: 'line', cardinality: 'many' } },
  { records: [{ name: 'lines', columns: COLUMNS }] },
);
const VALUES = ['Alder', 'Birch', 'Cedar', 'Damson', 'Elder'];
const box = (row = 0) => ({ x: 0, y: row / 10, width: 1, height: 0.1 });
const scored = { score: 1, confidence: 0.6, page: 1, box: box(), status: 'accepted' };
const fact = (label, value, rank = 1, more = {}) => ({ ...scored, label, value, text: value, rank, ...more });
const line = (row, columns, rank) => ({
  ...scored,
  kind: 'lines',
  label: 'lines',
  text: '',
  box: box(row),
  columns,
  rank,
});

/** One stored document, which goes through JSON as it does in a store. */
function stored(found) {
  let state = { id: 'd', class: 'order', mediaType: 'application/pdf', ...found };
  const revise = (revision) => (state = JSON.parse(JSON.stringify({ ...state, ...revision })));
  const graph = {
    store: { documentStates: async () => [state], pagesOf: async () => [[]] },
    reviseDocuments: async (_, revised) => [revise(revised(state))],
  };
  const documents = new ReviewedDocuments(graph, [CLASS]);
  return {
    facts: new FactDecisions(documents),
    records: new RecordDecisions(documents),
    state: () => state,
    reextract: (next) => revise(applyReview('order', withExtraction(openReview(state), { class: 'order', ...next }))),
  };
}

const shown = ({ facts, records = [] }) => [
  ...facts.map((each) => ({ id: `d:${factKey(each)}`, is: `${each.label} ${each.value}`, status: each.status })),
  ...records.map((each) => ({ id: `d:${recordKey(each)}`, is: JSON.stringify(each.columns), status: each.status })),
];
const inOrder = (items) => items.map((item) => JSON.stringify(item)).sort();
const decided = (state) => inOrder(shown(state).filter(({ status }) => /confirmed|rejected/.test(status)));

const ranked = (label, accepted) =>
  fc
    .shuffledSubarray(VALUES.slice(0, 4), { minLength: 1 })
    .map((values) =>
      values.map((value, i) => fact(label, value, i + 1, { status: i < accepted ? 'accepted' : 'candidate' })),
    );
/** What some model finds. Each row has two records, and models differ in which rows they see and in their notes. */
const extraction = fc
  .tuple(ranked('buyer', 1), ranked('trade', 2), fc.subarray([0, 1, 2]), fc.constantFrom('a', 'b'))
  .map(([buyers, trades, rows, note]) => ({
    facts: [...buyers, ...trades],
    records: rows.flatMap((row, i) =>
      ['S', 'L'].map((size, j) => line(row, { item: `item ${row}`, size, note }, 2 * i + j + 1)),
    ),
  }));
const step = fc.record({
  action: fc.constantFrom('confirmed', 'rejected', 'correct', 'add', 'reset', 'reextract'),
  onRecord: fc.boolean(),
  pick: fc.nat(20),
  text: fc.constantFrom(...VALUES),
  /** How many steps old the person's screen is. */
  age: fc.constantFrom(0, 0, 1, 3),
  undo: fc.boolean(),
  found: extraction,
});

/** Takes a step as someone who looks at `screen`. Gives the call that undoes it. */
async function take(document, screen, { action, onRecord, pick, text }) {
  const reviewVersion = reviewVersionOf(screen);
  if (onRecord && screen.records?.length) {
    const reference = { id: `d:${recordKey(screen.records[pick % screen.records.length])}`, reviewVersion };
    if (action === 'reset') await document.records.reset(reference);
    else if (/correct|add/.test(action)) await document.records.correct(reference, [{ name: 'note', text }]);
    else await document.records.setVerdict(reference, action);
    return () => document.records.reset({ id: reference.id });
  }
  const seen = screen.facts[pick % screen.facts.length];
  const reference = { id: `d:${factKey(seen)}`, seen: seen.value, reviewVersion };
  if (action === 'reset') await document.facts.reset(reference);
  else if (action === 'correct') await document.facts.correct(reference, { text });
  else if (action === 'add') await document.facts.add('d', seen.label, { text }, reviewVersion);
  else await document.facts.setVerdict(reference, action);
  const value = /correct|add/.test(action) ? text : seen.value;
  const own = document.state().facts.find((each) => each.label === seen.label && each.value === value);
  return () => document.facts.reset({ id: `d:${factKey(own)}`, seen: value });
}

test('neither re-extraction nor an outdated view undoes a decision, and one undo reverts one decision', async () => {
  const property = fc.asyncProperty(
    extraction,
    fc.array(step, { maxLength: 20, size: 'max' }),
    async (first, steps) => {
      const document = stored(first);
      const screens = [document.state()];
      const meanings = new Map();
      for (const each of steps) {
        const [before, screen] = [document.state(), screens.at(-1 - each.age) ?? screens[0]];
        if (each.action === 'reextract') {
          document.reextract(each.found);
          expect(decided(document.state())).toEqual(decided(before));
          // Every row that the model finds is there, and once.
          const rows = document.state().records?.map(({ columns: { item, size } }) => item + size) ?? [];
          expect(new Set(rows).size).toBe(rows.length);
          expect(rows).toEqual(
            expect.arrayContaining(each.found.records.map(({ columns: { item, size } }) => item + size)),
          );
        } else {
          const undo = await take(document, screen, each).catch((error) => {
            if (!['CONFLICT', 'NOT_FOUND'].includes(error.code)) throw error;
            expect(document.state()).toBe(before);
          });
          const isNew = reviewVersionOf(document.state()) !== reviewVersionOf(before);
          if (reviewVersionOf(screen) !== reviewVersionOf(before)) {
            const unseen = decided(before).filter((item) => !decided(screen).includes(item));
            expect(decided(document.state())).toEqual(expect.arrayContaining(unseen));
          }
          if (isNew && each.undo && each.action !== 'reset') {
            await undo();
            expect(inOrder(shown(document.state()))).toEqual(inOrder(shown(before)));
          }
        }
        const now = document.state();
        expect(new Set(shown(now).map(({ id }) => id)).size).toBe(shown(now).length);
        expect(
          now.facts.filter(({ label, status }) => label === 'buyer' && /accepted|confirmed/.test(status)).length,
        ).toBeLessThan(2);
        for (const { id, is } of shown({ facts: now.facts }))
          expect(meanings.get(id) ?? meanings.set(id, is).get(id)).toBe(is);
        screens.push(now);
      }
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 150 });
});

const statuses = (document) => document.state().facts.map(({ value, status }) => `${status} ${value}`);

test('a decision on a patent holds when newer rules format its number differently', async () => {
  const cited = (value, text, rank) => fact('trade', value, rank, { text, entityType: 'Patent' });
  const texts = ['JP 05-123456 A', 'JP 2005-12345 A', '0712345'];
  const [older, newer] = [
    ['JP5123456A', 'JP200512345A', 'US712345'],
    ['JPH05123456A', 'JP2005012345A', 'BR0712345'],
  ].map((values) => ({ facts: values.map((value, i) => cited(value, texts[i], i + 1)) }));
  const document = stored(older);
  for (const [i, verdict] of ['rejected', 'confirmed', 'rejected'].entries())
    await document.facts.setVerdict({ id: `d:trade:${i + 1}` }, verdict);
  document.reextract(newer);
  expect(statuses(document)).toEqual([
    ...['rejected JPH05123456A', 'confirmed JP2005012345A'],
    ...['accepted BR0712345', 'rejected US712345'],
  ]);
  expect(document.state().facts.slice(0, 2).map(factKey)).toEqual(['trade:1', 'trade:2']);
});

test('a value that was rejected for one part does not come back for all', async () => {
  const document = stored({ facts: [fact('buyer', 'Alder', 1, { parts: ['A1'] })] });
  await document.facts.setVerdict({ id: 'd:buyer:1' }, 'rejected');
  document.reextract({ facts: [fact('buyer', 'Alder')] });
  expect(statuses(document)).toEqual(['rejected Alder', 'rejected Alder']);
  await document.facts.reset({ id: `d:${factKey(document.state().facts[0])}` });
  expect(statuses(document)).toEqual(['accepted Alder']);
});

test('a fact’s id means that fact, even if the number was another fact’s rank', async () => {
  const document = stored({ facts: [fact('trade', 'Alder', 1), fact('trade', 'Birch', 2)] });
  document.reextract({ facts: [fact('trade', 'Birch', 1), fact('trade', 'Alder', 2)] });
  await document.facts.setVerdict({ id: 'd:trade:1' }, 'rejected');
  expect(statuses(document)).toEqual(['accepted Birch', 'rejected Alder']);
});

test('a rejected value can be corrected, and the correction still replaces it after being retyped', async () => {
  const document = stored({ facts: [fact('buyer', 'Alder')] });
  await document.facts.setVerdict({ id: 'd:buyer:1' }, 'rejected');
  await document.facts.correct({ id: 'd:buyer:1' }, { text: 'BIRCH' });
  const id = `d:${factKey(document.state().facts[1])}`;
  await document.facts.correct({ id }, { text: 'Birch' });
  expect(document.state().facts[1]).toMatchObject({ value: 'Birch', replaces: 'Alder' });

  await document.facts.add('d', 'buyer', { text: 'Cedar' }, reviewVersionOf(document.state()));
  await expect(document.facts.setVerdict({ id }, 'confirmed')).rejects.toMatchObject({ code: 'CONFLICT' });
});

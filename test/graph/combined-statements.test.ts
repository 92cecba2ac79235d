import { expect, test } from '@jest/globals';
import { Random } from '../../src/domain/random.js';
import { combinedReads, combinedWrites, combineStatements } from '../../src/graph/neo4j/combined-statements.js';

const COMBINATIONS = [
  combinedReads('read a $keys', 'read b $keys'),
  combinedWrites('write a $rows', 'write b $rows', 'write c $rows'),
  combinedWrites('write d $rows'),
];
const STATEMENTS = [...COMBINATIONS.flatMap(({ parts }) => parts), 'write alone $rows'];

/** A server on which a read gives its key and all that was written before it. */
function server() {
  const [written, sent] = [[], []];
  const execute = (part, value) =>
    part.startsWith('read') ? [`${part} ${value} after ${written}`] : written.push(`${part} ${value}`);
  async function run(cypher, { parts, rows, keys }) {
    sent.push(cypher);
    const combination = COMBINATIONS.find((each) => each.cypher === cypher);
    if (!combination) return [{ result: execute(cypher, rows ?? keys)[0] }];
    const wanted = combination.parts.map((part, place) => [part, parts[`part${place}`]]);
    return [{ results: wanted.map(([part, value]) => (value === undefined ? [] : execute(part, value))) }];
  }
  return { written, sent, run };
}

test('any run of statements writes and reads the same when it is combined, in fewer statements', async () => {
  const random = new Random(1);
  const steps = Array.from({ length: 300 }, () => ({ cypher: random.pick(STATEMENTS), waits: random.chance(0.3) }));
  async function play(run) {
    const reads = [];
    for (const [i, { cypher, waits }] of steps.entries()) {
      if (cypher.startsWith('write')) void run(cypher, { rows: i });
      else if (reads.push(run(cypher, { keys: i })) && waits) await reads.at(-1);
    }
    return Promise.all(reads);
  }
  const [plain, combined] = [server(), server()];
  const { run, flush } = combineStatements(combined.run, COMBINATIONS);
  expect(await play(run)).toEqual(await play(plain.run));
  flush();
  expect(combined.written).toEqual(plain.written);
  expect(combined.sent.length).toBeLessThan(plain.sent.length);
});

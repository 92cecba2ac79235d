import { beforeAll, expect, jest, test } from '@jest/globals';
import { getIntrospectionQuery, printSchema, validateSchema } from 'graphql';
import { readFileSync } from 'node:fs';
import { packagePath } from '../../src/domain/package-path.js';
import { schema } from '../../src/resolvers/schema.js';
import { sqliteStores } from '../graph/stores.js';
import { patent } from '../link/fixtures.js';
import { apiOver, LIBRARY } from './library.js';

const open = sqliteStores();
let api;
beforeAll(async () => {
  const namesakes = ['Quillon', 'Tessarin'].map((firm, i) =>
    patent(`US100000${i}`, { applicant: `${firm} AB`, inventor: 'Wei Wang' }),
  );
  api = await apiOver(await open(), [...LIBRARY, ...namesakes]);
});

/** The code of an operation's one error, which must be the same when it is interpreted and compiled. */
async function codeOf(query, variables?) {
  const answers = [await api.query(query, variables), await api.query(query, variables)];
  const [first, ...others] = answers.map(({ errors }) => errors?.map(({ extensions }) => extensions));
  expect(others).toEqual([first]);
  expect(first).toEqual([{ code: expect.any(String) }]);
  return first[0].code;
}
const cursor = (...parts) => Buffer.from(JSON.stringify(parts)).toString('base64url');

test('schema.graphql is the schema; "npm run schema" rewrites it', () => {
  expect(validateSchema(schema)).toEqual([]);
  expect(readFileSync(packagePath('schema.graphql'), 'utf8').replaceAll('\r', '')).toBe(`${printSchema(schema)}\n`);
});

test('every type, field, argument and enum value has a description', () => {
  const types = Object.values(schema.getTypeMap()).filter(
    ({ name }) => !/^(__|Query$|Mutation$|Subscription$)/.test(name),
  );
  const members = [...types, schema.getQueryType(), schema.getMutationType(), schema.getSubscriptionType()].flatMap(
    (type) => type.getValues?.() ?? Object.values(type.getFields?.() ?? {}),
  );
  const all = [...types, ...members, ...members.flatMap(({ args }) => args ?? [])];
  expect(all.length).toBeGreaterThan(400);
  expect(all.filter(({ description }) => !description).map(({ name }) => name)).toEqual([]);
});

test.each([
  'partSheets(ratings: [{label: "power_dissipation", atLeast: "0.3 furlongs"}])',
  'partSheets(ratings: [{label: "power_dissipation", atLeast: "0.3"}])',
  'partSheets(ratings: [{label: "power_dissipation", atLeast: "0.3 V"}])',
  'partSheets(ratings: [{label: "voltage", atLeast: "9 V", atMost: "5 V"}])',
  'partSheets(ratings: [{label: "voltage", value: "high"}])',
  'partSheets(orderBy: {label: "power"})',
  'facts(label: "power")',
  'facts(where: {minConfidence: 90})',
  'facts(label: "title", where: {from: "2015-01-01"})',
  'documents(class: "patents")',
  'documents(first: 501)',
  'documents(first: -1)',
  'documents(after: "nonsense")',
  'documents(after: "")',
  `documents(after: "${cursor('entities', 'a', 'b')}")`,
  `documents(after: "${cursor('documents', 1, 2, 3)}")`,
  `classes(after: "${cursor('classes', -1)}")`,
  'patentCounts(filedFrom: "2015-02-30")',
  'patentCounts(filedFrom: "03/04/2015")',
  'patentCounts(filedFrom: "2016-01-01", filedTo: "2015-01-01")',
  'patentCounts(ipc: "semiconductors")',
  `search(text: "${'word '.repeat(33)}")`,
  'path(from: "NT1", to: "NT2", maxSteps: 9)',
])('%s is bad input', async (field) =>
  expect(await codeOf(`{ ${field} { totalCount edges { cursor } } }`)).toBe('BAD_INPUT'),
);

test('other mistakes have their codes', async () => {
  expect(await codeOf('query($day: Date) { patentCounts(filedTo: $day) { totalCount } }', { day: '2015-13-01' })).toBe(
    'BAD_INPUT',
  );
  expect(await codeOf('query($n: Int!) { documents(first: $n) { totalCount } }', { n: 'many' })).toBe('BAD_INPUT');
  expect(await codeOf('query($n: Int) { documents(first: $n) { totalCount } }', { n: null })).toBe('BAD_INPUT');
  expect(await codeOf('query($id: ID!) { document(id: $id) { id } }')).toBe('BAD_INPUT');
  expect(await codeOf('{ entity { id } }')).toBe('BAD_INPUT');
  expect(await codeOf('{ entity(name: "Wei Wang") { id } }')).toBe('AMBIGUOUS_NAME');
  expect(await codeOf('{ path(from: "NT1", to: "Nobody") { totalCount } }')).toBe('NOT_FOUND');
  expect(await codeOf('mutation { deleteDocument(id: "../x") }')).toBe('NOT_FOUND');
  expect(await codeOf('{ documents {')).toBe('GRAPHQL_PARSE_FAILED');
  expect(await codeOf('{ nothing }')).toBe('GRAPHQL_VALIDATION_FAILED');
  expect(await codeOf('query A { __typename } query B { __typename }')).toBe('OPERATION_RESOLUTION_FAILURE');
  expect(await codeOf('subscription { job(id: "a") { id } }')).toBe('BAD_INPUT');
});

test('depth, cost and length are limited, through variables and fragments too', async () => {
  const deep = (levels) =>
    `{ documents(first: 1) { nodes { ${'describes { documents(first: 0) { nodes { '.repeat(levels)} id ${'} } } '.repeat(levels)} } } }`;
  expect((await api.query(deep(4))).errors).toBeUndefined();
  expect(await codeOf(deep(5))).toBe('QUERY_TOO_DEEP');
  const wide =
    'query($n: Int = 500) { entities(first: $n) { ...E } } fragment E on EntityConnection { nodes { documents(first: $n) { nodes { id name } } } }';
  expect((await api.query(wide, { n: 50 })).errors).toBeUndefined();
  expect(await codeOf(wide)).toBe('QUERY_TOO_COSTLY');
  expect(
    await codeOf(`{ ${Array.from({ length: 101 }, (_, i) => `a${i}: documents { totalCount }`).join(' ')} }`),
  ).toBe('QUERY_TOO_COSTLY');
  const doubling = Array.from(
    { length: 20 },
    (_, i) => `fragment F${i} on Document { ...F${i + 1} ...F${i + 1} }`,
  ).join(' ');
  expect(await codeOf(`{ document(id: "a") { ...F0 } } ${doubling} fragment F20 on Document { id }`)).toBe(
    'GRAPHQL_VALIDATION_FAILED',
  );
  expect(await codeOf(`{ ${'__typename '.repeat(2001)} }`)).toBe('GRAPHQL_PARSE_FAILED');
});

test('introspection and a full page of documents with their facts pass the limits', async () => {
  for (const query of [
    getIntrospectionQuery(),
    '{ documents(first: 500) { totalCount nodes { id name class facts { label value score confidence entity { id type name } } } } }',
  ]) {
    expect((await api.query(query)).errors).toBeUndefined();
    expect((await api.query(query)).errors).toBeUndefined();
  }
});

test('a server fault is logged in full, and hidden from the client', async () => {
  const store = await open();
  const broken = await apiOver(
    { ...store, until: () => ({ findDocuments: () => Promise.reject(new Error('/secret/path')) }) },
    [],
  );
  const logged = jest.spyOn(console, 'error').mockImplementation(() => {});
  const { errors } = await broken.query('{ documents { nodes { id } } }');
  expect(errors[0].extensions).toEqual({ code: 'INTERNAL' });
  expect(JSON.stringify(errors)).not.toContain('secret');
  expect(String(logged.mock.calls[0][0])).toContain('/secret/path');
  logged.mockRestore();
});

test.each([
  '{ partSheets { nodes { document { name } } } }',
  '{ path(from: "Norvane Semiconductor", to: "Tessarin Devices") { nodes { steps { evidence { document { name } } } } } }',
  '{ search(text: "ulm") { nodes { document { name } } } }',
])('a deletion in the middle of %s gives the answer without that document', async (query) => {
  const store = await open();
  let deleted;
  async function documents(ids) {
    if (!deleted) await racing.graph.deleteDocument((deleted = ids[0]));
    return store.documents(ids);
  }
  const racing = await apiOver({ ...store, until: (deadline) => ({ ...store.until(deadline), documents }) });
  const answer = await racing.query(query);
  expect(await store.documents([deleted])).toEqual([null]);
  expect(answer.errors).toBeUndefined();
  expect(answer).toEqual(await racing.query(query));
});

test.each([
  'document(id: "any") { facts @include(if: $shown) { label } }',
  'entity(id: "any") { id @skip(if: $shown) }',
])('a failed read is reported, and not left unhandled, beside a directive that is given null: %s', async (field) => {
  const store = await open();
  const closed = Object.assign(await apiOver(store, []), { onError() {} });
  await store.close();
  const { errors } = await closed.query(`query($shown: Boolean = true) { ${field} }`, { shown: null });
  expect(errors).toMatchObject([{ extensions: { code: 'STORE_UNAVAILABLE' } }]);
});

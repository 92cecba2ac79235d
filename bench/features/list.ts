// The rows of bench/features.ts.
import { join } from 'node:path';
import { documentedQuery, type Nodes, QUESTIONS, type Variables } from '../harness/client.js';
import { Program } from '../harness/program.js';
import { COUNTS, type Inputs, WHOLE_PATENT } from './inputs.js';
import type { Interface, Session } from './interfaces.js';

/** Where a feature is measured. */
export interface Place {
  program: Program;
  folder: string;
  data: string;
  /** The same program, with an empty Neo4j as its store. */
  onNeo4j(): Promise<Program>;
  /** Registers a clean-up, which is not timed. */
  afterwards(cleanUp: () => Promise<unknown>): void;
}

export type Work = () => Promise<unknown>;
/** Sets the feature up, and returns the work that is timed. */
type Prepare<Through extends Interface> = (
  session: Extract<Session, { through: Through }>,
  inputs: Inputs,
  place: Place,
) => Work | Promise<Work>;
/** Of the small input. */
type Size = [count: number, unit: string];

export interface Feature {
  name: string;
  size: Size;
  /** What the data folder holds beforehand: nothing, or the graph of the documents and the long PDF. */
  on: 'nothing' | 'graph';
  offeredBy: readonly Interface[];
  /** Takes a session of one of `offeredBy`. */
  prepare(session: Session, inputs: Inputs, place: Place): Work | Promise<Work>;
  /** It changes nothing, so it is timed warm wherever the interface stays open. */
  repeatable?: boolean;
  /** A build without this command skips the feature. */
  needs?: string;
}

/** The inputs that are lists of files. */
type Files = { [Name in keyof Inputs]: Inputs[Name] extends string[] ? Name : never }[keyof Inputs];

const question = (name: string) => documentedQuery('graphql', name);
const [SEARCH, COMPANY, CONNECTION] = [question('Search'), question('Company'), question('Connection')];
const BOM = documentedQuery('bom', 'Bom');
const ENTITY = 'query ($name: String) { entity(name: $name) { id } }';
const DATASHEET =
  '{ documents(entity: "NM3045", first: 1) { nodes { id parameters(key: "on_resistance") { nodes { id } } } } }';
const CORRECT_RECORD =
  'mutation ($id: ID!) { correctRecord(id: $id, columns: [{ name: "max", text: "33 mΩ" }]) { id } }';
const TITLES = '{ facts(label: "title", first: 1) { nodes { id document { id } } } }';
const CORRECT = 'mutation ($id: ID!) { correctFact(id: $id, to: { text: "A corrected title" }) { id } }';
const MERGE = 'mutation ($ids: [ID!]!) { mergeEntities(ids: $ids) { id } }';
const ADD_APPLICANT =
  'mutation ($id: ID!, $text: String) { addFact(document: $id, label: "applicant", value: { text: $text }) { id } }';
const ALL = ['CLI', 'Library', 'GraphQL', 'Explorer'] as const;
const TAKING_QUERIES = ['CLI', 'Library', 'GraphQL'] as const;
const GRAPH: Size = [COUNTS.documents + COUNTS.parts, 'documents stored'];

const entityId = async ({ ask }: Session, name: string) =>
  (await ask<{ entity: { id: string } }>(ENTITY, { name })).entity.id;
const firstTitle = async ({ ask }: Session) =>
  (await ask<{ facts: Nodes<{ id: string; document: { id: string } }> }>(TITLES)).facts.nodes[0]!;
const mosfetDatasheet = async ({ ask }: Session) =>
  (await ask<{ documents: Nodes<{ id: string; parameters: Nodes<{ id: string }> }> }>(DATASHEET)).documents.nodes[0]!;

const feature = <Through extends Interface>(
  name: string,
  size: Size,
  on: Feature['on'],
  offeredBy: readonly Through[],
  prepare: Prepare<Through>,
): Feature => ({ name, size, on, offeredBy, prepare });

const extracting = (name: string, size: Size, input: Files) =>
  feature(
    `Extract ${name}`,
    size,
    'nothing',
    ['CLI', 'Library'],
    (session, inputs) => () => session.extract(inputs[input]),
  );
const ingesting = (
  name: string,
  on: Feature['on'],
  size: Size = [COUNTS.documents, 'PDFs'],
  input: Files = 'documents',
) => feature(name, size, on, ALL, (session, inputs) => () => session.ingest(inputs[input]));
const command = (name: string, size: Size, on: Feature['on'], args: (inputs: Inputs, place: Place) => string[]) =>
  feature(name, size, on, ['CLI'], (session, inputs, place) => () => session.run(...args(inputs, place)));
const onGraph = <Through extends Interface>(name: string, offeredBy: readonly Through[], prepare: Prepare<Through>) =>
  feature(name, GRAPH, 'graph', offeredBy, prepare);
const reading: typeof onGraph = (...row) => ({ ...onGraph(...row), repeatable: true });

type PathOf = (session: Session) => string | Promise<string>;

/** A query, and the explorer's view that shows the same once the selector matches. */
const queryOrView = (name: string, query: string, pathOf: PathOf, selector: string, variables?: Variables) =>
  reading(name, ALL, async (session) => {
    if (session.through !== 'Explorer') return () => session.ask(query, variables);
    const path = await pathOf(session);
    return () => session.visit(path, selector);
  });
const entityPath =
  (name: string, search = ''): PathOf =>
  async (session) =>
    `/entities/${await entityId(session, name)}${search}`;

const searching = (name: string, text: string) =>
  queryOrView(name, SEARCH, () => `/search?q=${encodeURIComponent(text)}`, '.hits:not(:has(.loading)) li', { text });

function checkBom(session: Session, { bom, numbers }: Inputs): Work {
  if (session.through === 'CLI') return () => session.run('bom', bom);
  if (session.through !== 'Explorer') return () => session.ask(BOM, { numbers });
  const { page, visit, until } = session;
  return async () => {
    await visit('/bom', 'input[type=file]');
    await page.locator('input[type=file]').setInputFiles(bom);
    await until('tbody tr');
  };
}

async function correctTitle(session: Session) {
  const { id, document } = await firstTitle(session);
  if (session.through !== 'Explorer') return () => session.ask(CORRECT, { id });
  const { page, visit, until } = session;
  await visit(`/documents/${document.id}?fact=${id}`, '.fact.chosen');
  await page.getByLabel('Corrected value').fill('A corrected title');
  await until('.fact.chosen .value-form button:enabled');
  return async () => {
    await page.keyboard.press('Enter');
    await until('.fact.confirmed');
  };
}

/** The explorer merges only what is suggested, so a document is first given a doubtful spelling of the company. */
async function mergeCompanies(session: Session) {
  if (session.through !== 'Explorer') {
    const ids = [await entityId(session, 'Norvane Semiconductor'), await entityId(session, 'Tessarin Devices')];
    return () => session.ask(MERGE, { ids });
  }
  const { page, visit } = session;
  await session.ask(ADD_APPLICANT, { id: (await firstTitle(session)).document.id, text: 'Norvane, Inc.' });
  await visit('/review?merges', '.merge button:enabled');
  return async () => {
    const merged = page.waitForResponse(
      (response) => response.request().postData()?.includes('mergeEntities') ?? false,
    );
    await Promise.all([merged, page.keyboard.press('y')]);
  };
}

export const FEATURES: Feature[] = [
  extracting('scans', [COUNTS.scans, 'pages'], 'scans'),
  extracting('digital PDFs', [COUNTS.files, 'files'], 'digital'),
  extracting('one long PDF', [COUNTS.pages, 'pages'], 'long'),
  extracting('a file of several documents', [COUNTS.pages, 'documents'], 'several'),
  extracting('whole datasheets', [COUNTS.whole, 'files'], 'datasheets'),
  extracting('whole patents', [COUNTS.whole, 'files'], 'patents'),
  command('Extract tables as CSV', [COUNTS.whole, 'files'], 'nothing', ({ tables }) => [
    'extract',
    '--tables',
    ...tables,
  ]),
  extracting('an office’s XML', [COUNTS.publications, 'patents'], 'weekly'),
  extracting('handwriting', [COUNTS.handwritten, 'pages'], 'handwritten'),
  extracting('plain text', [COUNTS.files, 'files'], 'texts'),
  extracting('hOCR', [COUNTS.files, 'files'], 'hocr'),
  ingesting('Ingest or upload', 'nothing'),
  ingesting('Ingest or upload whole datasheets', 'nothing', [COUNTS.whole, 'files'], 'datasheets'),
  ingesting('Ingest or upload an office’s XML', 'nothing', [COUNTS.publications, 'patents'], 'weekly'),
  command('Train', [COUNTS.examples, 'receipts'], 'nothing', ({ examples }, { program, folder }) => {
    return ['train', join(program.root, 'classes/receipt.yaml'), examples, '--out', join(folder, 'trained')];
  }),
  command('Evaluate', [COUNTS.examples, 'receipts'], 'nothing', ({ heldOut }) => ['evaluate', heldOut]),
  onGraph('Start a server, to its first answer', ['CLI'], (_, __, { program, data, afterwards }) => async () => {
    const server = await program.serve('--data', data);
    afterwards(() => server.stop());
    await server.client.ask(COMPANY);
  }),
  reading('The eight questions', TAKING_QUERIES, async (session) => {
    const variables = { document: (await firstTitle(session)).document.id };
    return async () => {
      for (const query of QUESTIONS) await session.ask(query, variables);
    };
  }),
  queryOrView('A company', COMPANY, entityPath('Norvane Semiconductor'), '.entity:has(.drawing):not(:has(.loading))'),
  searching('Search for a common word', 'diode'),
  searching('Search for a phrase', '"forward voltage"'),
  queryOrView(
    'Parametric search',
    documentedQuery('parts', 'Mosfets'),
    () => '/parts?category=mosfet&on_resistance.to=50m&on_resistance.at=VGS<=4.5V',
    'tbody tr',
  ),
  queryOrView(
    'A part’s alternatives',
    documentedQuery('parts', 'Alternatives'),
    entityPath('NV2950', '?show=alternatives'),
    '.alternatives li',
  ),
  queryOrView(
    'A patent’s claims',
    documentedQuery('patents', 'IndependentClaims'),
    entityPath(WHOLE_PATENT),
    '.claims li',
    { patent: WHOLE_PATENT },
  ),
  queryOrView(
    'Families by applicant',
    documentedQuery('families', 'FamiliesByApplicant'),
    () => '/patents?unit=families',
    '.by-year',
  ),
  queryOrView(
    'Related documents',
    documentedQuery('links', 'Related'),
    async (session) => `/documents/${(await mosfetDatasheet(session)).id}?tab=Related`,
    '.panel:not(:has(.loading)) :is(li, .empty)',
  ),
  { ...reading('A bill of materials', ALL, checkBom), size: [COUNTS.bomLines, 'lines'] },
  reading(
    'Path',
    TAKING_QUERIES,
    ({ ask }) =>
      () =>
        ask(CONNECTION),
  ),
  {
    ...reading('A page’s picture', ['GraphQL', 'Explorer'], ({ picture }, { longId, longPages }) => {
      let turn = 0;
      return () => picture(longId, longPages - (turn++ % longPages));
    }),
    size: [COUNTS.pages, 'pages in its PDF'],
  },
  command('Export as JSON Lines', GRAPH, 'graph', (_, { folder }) => ['export', '-o', join(folder, 'graph.jsonl')]),
  onGraph('Export a table as CSV', ['CLI', 'Explorer'], async (session, _, { folder }) => {
    if (session.through === 'CLI') return () => session.run('export', '-o', join(folder, 'facts.csv'));
    const { page, visit } = session;
    await visit('/patents', 'tbody tr');
    return () => Promise.all([page.waitForEvent('download'), page.getByRole('button', { name: 'Export CSV' }).click()]);
  }),
  onGraph('Copy to Neo4j', ['CLI'], async (_, __, { data, onNeo4j }) => {
    const program = await onNeo4j();
    return () => program.run('copy', '--to', 'neo4j', '--data', data);
  }),
  { ...command('Back up', GRAPH, 'graph', (_, { folder }) => ['backup', join(folder, 'backup')]), needs: 'backup' },
  {
    ...onGraph('Restore', ['CLI'], async ({ run }, _, { program, folder }) => {
      await run('backup', join(folder, 'to-restore'));
      return () => program.run('restore', join(folder, 'to-restore'), '--data', join(folder, 'restored'));
    }),
    needs: 'restore',
  },
  onGraph('Correct a fact', ALL, correctTitle),
  onGraph('Correct a parameter', TAKING_QUERIES, async (session) => {
    const { id } = (await mosfetDatasheet(session)).parameters.nodes[0]!;
    return () => session.ask(CORRECT_RECORD, { id });
  }),
  onGraph('Merge two companies', ALL, mergeCompanies),
  command('Re-extract', GRAPH, 'graph', () => ['reextract']),
  ingesting('Ingest or upload again', 'graph'),
];

// The rows of bench/features.mjs. A feature's `prepare(session, inputs, place)` is not timed, and gives the work that
// is. `on` says what the data folder holds before: `nothing`, or the `graph` of the documents and the long PDF. Work
// that can be `repeated` is timed warm where the interface stays open. A build without the command it `needs` skips it.
import { join } from 'node:path';
import { examplesOf, QUESTIONS } from './client.mjs';
import { COUNTS, WHOLE_PATENT } from './features-inputs.mjs';

const EXAMPLES = Object.assign({}, ...['parts', 'bom', 'patents', 'families', 'links'].map(examplesOf));
const ENTITY = 'query ($name: String) { entity(name: $name) { id } }';
const SHEET =
  '{ documents(entity: "NM3045", first: 1) { nodes { id parameters(key: "on_resistance") { nodes { id } } } } }';
const CORRECT_RECORD =
  'mutation ($id: ID!) { correctRecord(id: $id, columns: [{ name: "max", text: "33 mΩ" }]) { id } }';
const TITLES = '{ facts(label: "title", first: 1) { nodes { id document { id } } } }';
const CORRECT = 'mutation ($id: ID!) { correctFact(id: $id, to: { text: "A corrected title" }) { id } }';
const MERGE = 'mutation ($ids: [ID!]!) { mergeEntities(ids: $ids) { id } }';
const ADD_APPLICANT =
  'mutation ($id: ID!, $text: String) { addFact(document: $id, label: "applicant", value: { text: $text }) { id } }';
const ALL = ['CLI', 'Library', 'GraphQL', 'Explorer'];
const TAKING_QUERIES = ['CLI', 'Library', 'GraphQL'];
const GRAPH = [COUNTS.documents + COUNTS.parts, 'documents stored'];

/** The explorer's rows are set up through its server. */
const asking = (session) => session.client ?? session;
const entityId = async (session, name) => (await asking(session).ask(ENTITY, { name })).entity.id;
const firstTitle = async (session) => (await asking(session).ask(TITLES)).facts.nodes[0];

const extracting = (name, size, input) => ({
  name: `Extract ${name}`,
  size,
  on: 'nothing',
  offeredBy: ['CLI', 'Library'],
  prepare:
    ({ extract }, inputs) =>
    () =>
      extract(inputs[input]),
});
const ingesting = (name, on, size = [COUNTS.documents, 'PDFs'], input = 'documents') => ({
  name,
  size,
  on,
  offeredBy: ALL,
  prepare:
    ({ ingest }, inputs) =>
    () =>
      ingest(inputs[input]),
});
const command = (name, size, on, args) => ({
  name,
  size,
  on,
  offeredBy: ['CLI'],
  prepare:
    ({ run }, inputs, place) =>
    () =>
      run(...args(inputs, place)),
});
const onGraph = (name, offeredBy, prepare) => ({ name, size: GRAPH, on: 'graph', offeredBy, prepare });
const reading = (...row) => ({ ...onGraph(...row), repeated: true });

/** An example of the manual, and the explorer's view that shows the same once the selector matches. */
const example = (name, query, pathOf, selector, variables) =>
  reading(name, ALL, async (session) => {
    if (!session.page) return () => session.ask(EXAMPLES[query], variables);
    const path = await pathOf(session);
    return () => session.visit(path, selector);
  });
const entityPath =
  (name, search = '') =>
  async (session) =>
    `/entities/${await entityId(session, name)}${search}`;
const mosfetSheet = async (session) => (await asking(session).ask(SHEET)).documents.nodes[0];

const searching = (name, text) =>
  reading(name, ALL, ({ ask, visit }) =>
    ask
      ? () => ask(QUESTIONS.Search, { text })
      : () => visit(`/search?q=${encodeURIComponent(text)}`, '.hits:not(:has(.loading)) li'),
  );

function checkBom({ run, ask, page, visit, until }, { bom, numbers }) {
  if (run) return () => run('bom', bom);
  if (ask) return () => ask(EXAMPLES.Bom, { numbers });
  return async () => {
    await visit('/bom', 'input[type=file]');
    await page.locator('input[type=file]').setInputFiles(bom);
    await until('tbody tr');
  };
}

async function correctTitle(session) {
  const { id, document } = await firstTitle(session);
  const { page, visit, until } = session;
  if (!page) return () => session.ask(CORRECT, { id });
  await visit(`/documents/${document.id}?fact=${id}`, '.fact.chosen');
  await page.getByLabel('Corrected value').fill('A corrected title');
  await until('.fact.chosen .value-form button:enabled');
  return async () => {
    await page.keyboard.press('Enter');
    await until('.fact.confirmed');
  };
}

/** The explorer merges only what is suggested, so a document is first given a doubtful spelling of the company. */
async function mergeCompanies(session) {
  const { page, visit } = session;
  if (!page) {
    const ids = [await entityId(session, 'Norvane Semiconductor'), await entityId(session, 'Tessarin Devices')];
    return () => session.ask(MERGE, { ids });
  }
  await session.client.ask(ADD_APPLICANT, { id: (await firstTitle(session)).document.id, text: 'Norvane, Inc.' });
  await visit('/review?merges', '.merge button:enabled');
  return async () => {
    const merged = page.waitForResponse((response) => response.request().postData()?.includes('mergeEntities'));
    await Promise.all([merged, page.keyboard.press('y')]);
  };
}

export const FEATURES = [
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
    await server.client.ask(QUESTIONS.Company);
  }),
  reading('The eight questions', TAKING_QUERIES, async (session) => {
    const variables = { document: (await firstTitle(session)).document.id };
    return async () => {
      for (const query of Object.values(QUESTIONS)) await session.ask(query, variables);
    };
  }),
  reading('A company', ALL, async (session) => {
    if (!session.page) return () => session.ask(QUESTIONS.Company);
    const id = await entityId(session, 'Norvane Semiconductor');
    return () => session.visit(`/entities/${id}`, '.entity:has(.drawing):not(:has(.loading))');
  }),
  searching('Search for a common word', 'diode'),
  searching('Search for a phrase', '"forward voltage"'),
  example(
    'Parametric search',
    'Mosfets',
    () => '/parts?category=mosfet&on_resistance.to=50m&on_resistance.at=VGS<=4.5V',
    'tbody tr',
  ),
  example('A part’s alternatives', 'Alternatives', entityPath('NV2950', '?show=alternatives'), '.alternatives li'),
  example('A patent’s claims', 'IndependentClaims', entityPath(WHOLE_PATENT), '.claims li', { patent: WHOLE_PATENT }),
  example('Families by applicant', 'FamiliesByApplicant', () => '/patents?unit=families', '.by-year'),
  example(
    'Related documents',
    'Related',
    async (session) => `/documents/${(await mosfetSheet(session)).id}?tab=Related`,
    '.panel:not(:has(.loading)) :is(li, .empty)',
  ),
  { ...reading('A bill of materials', ALL, checkBom), size: [COUNTS.bomLines, 'lines'] },
  reading(
    'Path',
    TAKING_QUERIES,
    ({ ask }) =>
      () =>
        ask(QUESTIONS.Connection),
  ),
  {
    ...reading('A page’s picture', ['GraphQL', 'Explorer'], ({ picture }, { longId, longPages }) => {
      let turn = 0;
      return () => picture(longId, longPages - (turn++ % longPages));
    }),
    size: [COUNTS.pages, 'pages in its PDF'],
  },
  command('Export as JSON Lines', GRAPH, 'graph', (_, { folder }) => ['export', '-o', join(folder, 'graph.jsonl')]),
  onGraph('Export a table as CSV', ['CLI', 'Explorer'], async ({ run, page, visit }, _, { folder }) => {
    if (!page) return () => run('export', '-o', join(folder, 'facts.csv'));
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
    const [{ id }] = (await mosfetSheet(session)).parameters.nodes;
    return () => session.ask(CORRECT_RECORD, { id });
  }),
  onGraph('Merge two companies', ALL, mergeCompanies),
  command('Re-extract', GRAPH, 'graph', () => ['reextract']),
  ingesting('Ingest or upload again', 'graph'),
];

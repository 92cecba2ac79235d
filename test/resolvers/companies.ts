import { afterAll } from '@jest/globals';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { loadClasses } from '../../src/extract/model-file.js';
import { FolderStore } from '../../src/jobs/storage/folder-store.js';
import { KnowledgeGraph } from '../../src/pipeline/knowledge-graph.js';
import { Api } from '../../src/server/api.js';
import { exportGraph } from '../../src/transfer/export/export-graph.js';
import { datasheet, patent } from '../link/fixtures.js';
import { asker } from './ask.js';
import { documented, names } from './library.js';

export const sheet = (name, manufacturer, model) => datasheet(name, { manufacturer, model }, 'rectifier');
export const held = (number, applicant, more = {}) => patent(number, { applicant, ...more }, 'rectifier');

export const INVENTED = [
  held('US7000001B1', 'Norvane Semiconductor, Inc.'),
  held('US7000002B1', 'Tessarin Devices GmbH', { inventor: 'Ilse Brandstetter' }),
  held('US7000003B1', 'Quillon Power AB'),
  held('US7000004B1', 'Quillon Power AB'),
];

const folder = mkdtempSync(join(tmpdir(), 'factloom-companies-'));
afterAll(() => rmSync(folder, { recursive: true }));
const classes = loadClasses();

/** Shorthands for deciding on companies through GraphQL. `start` makes a new graph in a store from `open`. */
export function companyFixture(open) {
  let api, graph, files;
  async function reopen(store, aliases?: string) {
    if (aliases !== undefined) await files.write('aliases.yaml', aliases);
    graph = await KnowledgeGraph.open(store, files);
    api = new Api(graph, () => classes);
  }
  async function start(documents, aliases?: string) {
    files = new FolderStore(mkdtempSync(join(folder, 'data-')));
    await reopen(await open(), aliases);
    for (const document of documents) await graph.addDocument(document);
  }
  const ask = asker(() => api);
  const refusal = async (query, variables?) => (await api.query(query, variables)).errors?.[0];
  const entity = async (name, fields = 'id name') => (await ask(`{ entity(name: "${name}") { ${fields} } }`)).entity;
  const id = async (name) => (await entity(name)).id;
  const company = (name, fields) => entity(name, `... on Organization { ${fields} }`);
  const predecessors = async (name) => names((await company(name, 'predecessors { nodes { name } }')).predecessors);
  const links = async () =>
    (await graph.store.successionLinks())
      .map(({ from, type, to, date }) => `${from.name} ${type} ${to.name} ${date}`)
      .sort();
  const recording = (predecessor, successor, date = '2019', kind = 'ACQUIRED') =>
    `mutation { recordSuccession(predecessor: "${predecessor}", kind: ${kind}, successor: "${successor}", date: "${date}") { id } }`;
  const record = async (...given: Parameters<typeof recording>) => (await ask(recording(...given))).recordSuccession.id;
  const undo = (decision) => ask(documented('Undo', 'linking'), { id: decision });
  const undoLatest = async (of) =>
    undo((await ask(`{ entity(id: "${of}") { decisions { nodes { id } } } }`)).entity.decisions.nodes[0].id);
  const merge = async (...all) =>
    (await ask(documented('Merge', 'linking'), { ids: await Promise.all(all.map(id)) })).mergeEntities;
  const split = async (name, spelling) =>
    (
      await ask(`mutation { splitEntity(id: "${await id(name)}", spellings: ["${spelling}"]) {
        separated { name } remaining { name } } }`)
    ).splitEntity;
  const naming = (of, name) => `mutation { nameEntity(id: "${of}", name: "${name}") { name } }`;
  const dismiss = (of) => ask(`mutation { dismissEntity(id: "${of}") { dismissed } }`);
  const organizations = async () => names((await ask('{ entities(type: Organization) { nodes { name } } }')).entities);
  const exported = async (options) => {
    let text = '';
    for await (const piece of exportGraph(graph.store, options)) text += piece;
    return text;
  };

  return {
    graph: () => graph,
    reopen,
    start,
    ask,
    refusal,
    entity,
    id,
    predecessors,
    links,
    recording,
    record,
    undo,
    undoLatest,
    merge,
    split,
    naming,
    dismiss,
    organizations,
    exported,
  };
}

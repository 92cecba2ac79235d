import { loadClasses } from '../extract/model-file.js';
import { KnowledgeGraph } from '../pipeline/knowledge-graph.js';
import { Api } from '../server/apollo.js';
import { classesFolder } from './data-option.js';
import { openStore, type StoreOptions } from './store-options.js';

/** An open graph with its GraphQL API. */
export interface Session {
  graph: KnowledgeGraph;
  api: Api;
  close(): Promise<void>;
}

export async function openSession(options: StoreOptions): Promise<Session> {
  const store = await openStore(options);
  try {
    const graph = await KnowledgeGraph.open(store, options.data);
    const api = await Api.start(graph, loadClasses(classesFolder(options.data)));
    return { graph, api, close: () => api.stop().finally(() => store.close()) };
  } catch (error) {
    await store.close();
    throw error;
  }
}

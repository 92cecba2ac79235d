import { classLoader } from '../pipeline/trained-classes.js';
import { Api } from './api.js';
import { classesFolder } from './file-stores.js';
import { jobEraser } from './stored-jobs.js';
import { openGraph, type OpenGraph, type StoreOptions } from './stores.js';

/** An open graph with its GraphQL API. */
export interface Session extends OpenGraph {
  api: Api;
}

export async function openSession(options: StoreOptions): Promise<Session> {
  const opened = await openGraph(options);
  try {
    const classes = classLoader(classesFolder(options.data));
    // A model that cannot be read stops the start, and not each request.
    classes();
    const api = new Api(opened.graph, classes, jobEraser(options, opened.files));
    return { ...opened, api };
  } catch (error) {
    await opened.close();
    throw error;
  }
}

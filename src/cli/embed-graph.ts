import { basename, join } from 'node:path';
import { cacheFolder } from '../domain/cache-folder.js';
import { downloadModel, SENTENCE_MODEL } from '../ml/sentences/model-files.js';
import { openSentenceModel } from '../ml/sentences/sentence-model.js';
import { embedDocuments } from '../related/embed-documents.js';
import { openGraph, type StoreOptions } from '../server/stores.js';
import { lowerPriority } from './priority.js';
import { counted } from './terminal.js';

export interface EmbedOptions extends StoreOptions {
  download?: boolean;
  model?: string;
  all?: boolean;
}

export async function embedGraph(options: EmbedOptions): Promise<void> {
  const folder = options.model ?? join(cacheFolder(), basename(SENTENCE_MODEL));
  if (options.download) await downloadModel(folder, process.env.HF_ENDPOINT || undefined);
  const embed = await openSentenceModel(folder);
  const { graph, close } = await openGraph(options);
  lowerPriority();
  try {
    let count = 0;
    for await (count of embedDocuments(graph.store, embed, options.all))
      if (process.stderr.isTTY) process.stderr.write(`${count}\r`);
    console.error(`${counted(count, 'document')} got a vector.`);
  } finally {
    await close();
  }
}

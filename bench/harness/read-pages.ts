import type { RawPage } from '#dist/domain/page.js';
import { Pipeline } from '#dist/pipeline/pipeline.js';

/** The pages of each file. It throws if one cannot be read. */
export async function* readPages(files: Iterable<string>) {
  const pipeline = await Pipeline.open();
  try {
    for await (const outcome of pipeline.readAll(files)) {
      if (outcome.error) throw new Error(`${outcome.file}: ${outcome.error.message}`);
      yield outcome;
    }
  } finally {
    await pipeline.close();
  }
}

/** A page as it was before layout. */
export function withoutLayout({ number, width, height, source, words, rules, toDisplay }: RawPage): RawPage {
  return { number, width, height, source, words, rules, toDisplay };
}

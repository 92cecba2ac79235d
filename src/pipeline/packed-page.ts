import { deserialize, serialize } from 'node:v8';
import { deflateRawSync, inflateRawSync } from 'node:zlib';
import { type Page, pageText } from '../domain/page.js';

type Content = Pick<Page, 'words' | 'rules' | 'lines' | 'cells'>;

/** A page whose words are compressed: a twentieth of the memory, and next to free to pass between threads. */
export interface PackedPage extends Omit<Page, keyof Content> {
  text: string;
  content: Uint8Array;
}

/** A page with its text in reading order. */
export interface TextPage extends Page {
  text: string;
}

export function pack(page: Page): PackedPage {
  const { words, rules, lines, cells, ...rest } = page;
  // The copy is cut to size; zlib's own result is a slice of a larger buffer, which would travel with it.
  const content = new Uint8Array(deflateRawSync(serialize({ words, rules, lines, cells }), { level: 1 }));
  return { ...rest, text: pageText(page), content };
}

export function unpack({ content, ...rest }: PackedPage): TextPage {
  return { ...rest, ...(deserialize(inflateRawSync(content)) as Content) };
}

/** Pages that unpack when they are looked at. Only the latest stays unpacked, so 2,000 weigh little more than one. */
export function unpackOnDemand(pages: readonly PackedPage[]): TextPage[] {
  let latest: TextPage | undefined;
  return pages.map((packed) => {
    const whole = (): TextPage => (latest?.number === packed.number ? latest : (latest = unpack(packed)));
    const { number, width, height, source, toDisplay, error, text } = packed;
    return {
      ...{ number, width, height, source, toDisplay, text, ...(error && { error }) },
      get words() {
        return whole().words;
      },
      get rules() {
        return whole().rules;
      },
      get cells() {
        return whole().cells;
      },
      get lines() {
        return whole().lines;
      },
    };
  });
}

// Types for the plain JavaScript of scripts/ and test/, as far as bench/ and stress/ use it.

declare module '#scripts/samples/datasheets.mjs' {
  export interface SampleDatasheet {
    file: string;
    model: string;
    scanned?: boolean;
  }
  export const DATASHEETS: SampleDatasheet[];
}

declare module '#scripts/samples/parts.mjs' {
  export const PARTS: import('#scripts/samples/datasheets.mjs').SampleDatasheet[];
}

declare module '#scripts/samples/patents.mjs' {
  export interface SamplePatent {
    file: string;
    layout: 'american' | 'international';
    scanned?: boolean;
  }
  export const PATENTS: SamplePatent[];
}

declare module '#scripts/samples/datasheet-page.mjs' {
  import type { SampleDatasheet } from '#scripts/samples/datasheets.mjs';

  export function datasheetPage(datasheet: SampleDatasheet): Promise<{ save(): Promise<Uint8Array> }>;
}

declare module '#scripts/samples/patent-pages.mjs' {
  import type { SamplePatent } from '#scripts/samples/patents.mjs';

  type Layout = (patent: SamplePatent) => Promise<{ page: { save(): Promise<Uint8Array> } }>;
  export const PATENT_LAYOUTS: Record<SamplePatent['layout'], Layout>;
}

declare module '#scripts/samples/scanner.mjs' {
  export function scan(pdf: Uint8Array, extension: string, seed: number): Promise<Uint8Array>;
}

declare module '#test/servers/redis.mjs' {
  export interface Redis {
    pid: number;
    port: number;
    url: string;
    stop(): Promise<unknown>;
  }
  export function startRedis(options: { folder: string; port?: number }): Promise<Redis>;
}

declare module '#test/servers/until.mjs' {
  export function until<T>(look: () => T | Promise<T>, seconds?: number): Promise<T>;
}

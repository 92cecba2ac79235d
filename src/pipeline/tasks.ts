import { type ErrorReport, FactloomError, reportOf } from '../domain/errors.js';
import type { ExtractedDocument } from '../domain/fact.js';
import { type Page, type RawPage } from '../domain/page.js';
import { plainTable } from '../domain/table.js';
import { isBlankPage } from '../extract/documents/content-pages.js';
import type { SourcePage } from '../extract/documents/source-page.js';
import type { Extractor } from '../extract/extractor.js';
import { mentionFacts } from '../extract/handwriting-mentions.js';
import { withSerials } from '../extract/serials.js';
import { textMentions } from '../extract/text-mentions/find-mentions.js';
import type { LayoutRow } from '../graph/rows.js';
import { formatOf } from '../ingest/formats/formats.js';
import { withHandwriting } from '../ingest/handwriting/with-handwriting.js';
import { layOut } from '../layout/lay-out.js';
import { withContinuations } from '../layout/tables/continued.js';
import { checkPageCount } from '../ingest/limits.js';
import type { OcrOptions, ScanReader } from '../ingest/ocr/scan-reader.js';
import type { PageSource } from '../ingest/page-source.js';
import { withTurnedRegionsUpright } from '../ingest/turned-regions.js';
import { DESCRIBED_CLASS } from './description.js';
import { classesStamp } from './trained-classes.js';
import {
  flowOn,
  packLaidOut,
  type PackedPage,
  packTypeset,
  rawPage,
  tablesOn,
  unpack,
  unpackOnDemand,
} from './packed-page.js';

export interface TaskSettings {
  ocr: OcrOptions;
  password?: string;
  classesFolder?: string;
  handwritingModel?: string;
}

/** A file whose type is known. The id distinguishes it from an earlier file at the same path. */
export interface IdentifiedFile {
  path: string;
  id: string;
  mediaType: string;
}

interface ExtractionTask {
  file: IdentifiedFile;
  pages: PackedPage[];
  className?: string;
}

type Findings = Pick<ExtractedDocument, 'class' | 'facts' | 'records' | 'tables'>;

/** One document of an office file, read and extracted. If it is only to be stored, it has `layout` instead of pages. */
export type Publication = Findings & { pages: PackedPage[]; layout?: LayoutRow };

/** A file's first pages stay laid out, because their extraction usually follows in the same reader. */
const PAGES_KEPT = 8;

/** A failure of one page, which leaves the others readable. */
function unreadablePage(number: number, error: unknown): RawPage {
  if (!(error instanceof FactloomError && ['CORRUPT_FILE', 'PAGE_TOO_LARGE'].includes(error.code))) throw error;
  const toDisplay = [1, 0, 0, 1, 0, 0] as const;
  return { number, width: 1, height: 1, source: 'ocr', words: [], rules: [], toDisplay, error: reportOf(error) };
}

/** The tasks of one reader process. Engines load on first use, and the latest file stays open for its next page. */
export function createTasks({ ocr, password, classesFolder, handwritingModel }: TaskSettings) {
  let scans: Promise<ScanReader> | undefined;
  let extraction: { stamp: string; extractor: Extractor } | undefined;
  let open:
    { file: IdentifiedFile; source: PageSource; laidOut: Map<number, { text: string; page: Page }> } | undefined;

  const scanReader = (): Promise<ScanReader> =>
    (scans ??= import('../ingest/ocr/open-scan-reader.js').then(async ({ openScanReader }) =>
      withHandwriting(await openScanReader(ocr), (page) => layOut(page).lines, handwritingModel),
    ));

  async function extractor(): Promise<Extractor> {
    const stamp = classesStamp(classesFolder);
    if (extraction?.stamp !== stamp) {
      extraction = undefined;
      const { openExtractor } = await import('../extract/extractor.js');
      extraction = { stamp, extractor: openExtractor({ classesFolder }) };
    }
    return extraction.extractor;
  }

  async function sourceOf(file: IdentifiedFile): Promise<PageSource> {
    if (open?.file.id === file.id && open.file.path === file.path) return open.source;
    open?.source.close();
    open = undefined;
    const openSource = await formatOf(file.mediaType).load();
    open = { file, source: await openSource(file.path, { password, scanReader }), laidOut: new Map() };
    return open.source;
  }

  function laidOut(file: IdentifiedFile, packed: PackedPage): Page {
    const kept = open?.file.id === file.id ? open.laidOut.get(packed.head.number) : undefined;
    // A piece of a page has that page's number, but not its text.
    return kept?.text === packed.text ? kept.page : unpack(packed);
  }

  const asSource = (file: IdentifiedFile, page: PackedPage): SourcePage => ({
    text: page.text,
    raw: () => rawPage(page),
    flow: () => flowOn(page.head.number, page, () => laidOut(file, page)),
    laidOut: () => laidOut(file, page),
  });

  function extract(loaded: Extractor, { file, pages, className }: ExtractionTask): Findings {
    if (pages[0]?.head.typeset && (className ?? DESCRIBED_CLASS) === DESCRIBED_CLASS) {
      const stated = loaded.extractStated(pages.map(rawPage), DESCRIBED_CLASS, layOut);
      // Mentions come from the prose only. The XML has already labelled the numbers and dates of the bibliographic
      // pages.
      const prose = pages.filter(({ head }) =>
        head.typeset!.some(({ inDescription, claim }) => inDescription || claim),
      );
      const mentions = textMentions(
        prose.map((page) => asSource(file, page)),
        stated,
        loaded.classes,
      );
      return { ...stated, facts: withSerials([...stated.facts, ...mentions]), tables: [] };
    }
    const tables = withContinuations(pages.flatMap(tablesOn));
    const printed = pages.filter(({ text }) => !isBlankPage(text)).map((page) => asSource(file, page));
    const found = loaded.extract(
      printed.slice(0, loaded.pagesNeeded).map((page) => page.laidOut()),
      className,
      tables,
      printed.slice(loaded.pagesNeeded),
    );
    const written = pages.filter(({ head }) => head.hasHandwriting).map(unpack);
    return {
      ...found,
      facts: [
        ...withSerials([...found.facts, ...textMentions(printed, found, loaded.classes)]),
        ...mentionFacts(written),
      ],
      tables: tables.map(plainTable),
    };
  }

  return {
    async countPages(file: IdentifiedFile): Promise<number> {
      const { pageCount } = await sourceOf(file);
      checkPageCount(pageCount);
      return pageCount;
    },

    async readPage({ file, number }: { file: IdentifiedFile; number: number }): Promise<PackedPage> {
      const source = await sourceOf(file);
      const raw = await source
        .readPage(number)
        .then(withTurnedRegionsUpright, (error) => unreadablePage(number, error));
      const page = layOut(raw);
      const packed = packLaidOut(raw, page);
      if (number <= PAGES_KEPT) open!.laidOut.set(number, { text: packed.text, page });
      return packed;
    },

    async layOutPage(packed: PackedPage): Promise<PackedPage> {
      const raw = rawPage(packed);
      return packLaidOut(raw, layOut(raw));
    },

    async picture({ file, number }: { file: IdentifiedFile; number: number }): Promise<Uint8Array | undefined> {
      const { encodePicture, PICTURE_SIZE } = await import('../ingest/image/picture.js');
      const image = await (await sourceOf(file)).draw?.(number, PICTURE_SIZE);
      return image && encodePicture(image);
    },

    async unlock({ file, password: given }: { file: IdentifiedFile; password: string }): Promise<Uint8Array> {
      const openSource = await formatOf(file.mediaType).load();
      const source = await openSource(file.path, { password: given, scanReader });
      try {
        return source.unlockedCopy!();
      } finally {
        source.close();
      }
    },

    async classNames(): Promise<string[]> {
      return (await extractor()).classes.map(({ name }) => name);
    },

    /** Splits a file into documents. Returns undefined if it is one, which saves sending its pages back. */
    async divide({ file, pages, className }: ExtractionTask): Promise<PackedPage[][] | undefined> {
      if (pages[0]?.head.typeset) return undefined;
      const packed = new Map<SourcePage, PackedPage>(pages.map((page) => [asSource(file, page), page]));
      const documents = (await extractor()).divide([...packed.keys()], layOut, className);
      if (documents.length === 1) return undefined;
      // Pack a page again if it is a new piece of a page, or a stored page: that has no tables, and perhaps outdated
      // text.
      const repacked = (source: SourcePage): PackedPage => packLaidOut(source.raw(), source.laidOut());
      return documents.map((own) => own.map((page) => (packed.get(page)?.tables ? packed.get(page)! : repacked(page))));
    },

    extract: async (task: ExtractionTask): Promise<Findings> => extract(await extractor(), task),

    /**
     * Reads documents of an office file. Each fails alone. `storedAs` gives their ids if they are only to be stored.
     */
    async readPublications({
      documents,
      storedAs,
      ...task
    }: Omit<ExtractionTask, 'pages'> & { documents: Uint8Array[]; storedAs?: string[] }): Promise<
      (Publication | { error: ErrorReport })[]
    > {
      const { readPublication } = await import('../ingest/formats/office/read-publication.js');
      const { storedLayout } = await import('./prepared-document.js');
      const loaded = await extractor();
      return documents.map((bytes, i) => {
        try {
          const pages = readPublication(bytes).map(packTypeset);
          const found = extract(loaded, { ...task, pages });
          if (!storedAs) return { pages, ...found };
          const layout = storedLayout(storedAs[i]!, { pages: unpackOnDemand(pages), tables: found.tables });
          return { pages: [], ...found, layout };
        } catch (error) {
          if (error instanceof FactloomError) return { error: reportOf(error) };
          throw error;
        }
      });
    },
  };
}

export type Tasks = ReturnType<typeof createTasks>;

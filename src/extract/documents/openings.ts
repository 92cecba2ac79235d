import type { DocumentClass } from '../../domain/document-class.js';
import { runningText, type FlowPage } from '../../domain/flow.js';
import { type Page, pageText, type RawPage } from '../../domain/page.js';
import { rememberedWith } from '../../domain/remembered.js';
import { folded } from '../../values/folding.js';
import { usesCodes } from '../candidates/field-opening.js';
import { claimsOnText } from '../classify.js';
import type { ClassModel } from '../model-file.js';
import { DATASHEETS } from './datasheets.js';
import { FORMS, isSlipLike } from './forms.js';
import { isBlank, isCoverSheet } from './front-pages.js';
import type { Genre, Glimpse, Opening, Reading } from './genre.js';
import { type Outline, outlineOf, shows } from './outline.js';
import { PATENTS } from './patents.js';

/** A page of a file. Most are only ever asked for their text. */
export interface SourcePage {
  text: string;
  raw(): RawPage;
  flow(): FlowPage;
  laidOut(): Page;
}

export const sourcePage = (page: Page): SourcePage => ({
  text: pageText(page),
  raw: () => page,
  flow: () => runningText(page),
  laidOut: () => page,
});

/** What finding documents needs of the extractor. */
export interface Recogniser {
  /** The classes to choose from. */
  models: readonly ClassModel[];
  /** The user has named the one class, so a page need not be recognised. */
  isForced: boolean;
  /** Reads pages as they are, as a class or else as the one that they are recognised as, if any. */
  read(pages: readonly Page[], documentClass?: DocumentClass): Reading | undefined;
}

export function genreOf(documentClass: DocumentClass): Genre {
  if (usesCodes(documentClass)) return PATENTS;
  return documentClass.labels.some(({ type }) => type === 'part-number') ? DATASHEETS : FORMS;
}

const knownSigns = rememberedWith<Recogniser, WeakMap<SourcePage, Map<DocumentClass, number>>>(() => new WeakMap());

/** The classes that a page's text points to, the likeliest first, with the signs that it shows of each. */
export function signsOn(recogniser: Recogniser, page: SourcePage): ReadonlyMap<DocumentClass, number> {
  const [{ models, isForced }, known] = [recogniser, knownSigns(recogniser)];
  if (!known.has(page)) {
    const claims = claimsOnText(models, page.text);
    const signs = new Map(claims.map(({ model, signs = Infinity }) => [model.documentClass, signs]));
    known.set(page, isForced && signs.size === 0 ? new Map([[models[0]!.documentClass, 0]]) : signs);
  }
  return known.get(page)!;
}

function asOpening(reading: Reading | undefined, likely: ReadonlyMap<DocumentClass, Glimpse>): Opening | undefined {
  const glimpse = reading && likely.get(reading.documentClass);
  const opening = glimpse && { ...reading, ...glimpse };
  return opening && genreOf(opening.documentClass).opens(opening) ? opening : undefined;
}

/** Tells which of some pages could be a document's first. */
export class Openings {
  private readonly outlines = new Map<number, Outline>();

  constructor(
    private readonly recogniser: Recogniser,
    readonly pages: readonly SourcePage[],
  ) {}

  outline(index: number): Outline {
    if (!this.outlines.has(index)) this.outlines.set(index, outlineOf(this.pages[index]!.raw()));
    return this.outlines.get(index)!;
  }

  /** Whether a page has a name in its head, its foot or its large type. */
  shows(index: number, name: string): boolean {
    return folded(this.pages[index]!.text).includes(folded(name)) && shows(this.outline(index), name);
  }

  /** The classes of which a page could be the first, by its text. `expected` needs no signs. */
  likelyClasses(index: number, expected?: DocumentClass): Map<DocumentClass, Glimpse> {
    const { text } = this.pages[index]!;
    if (isBlank(text) || isCoverSheet(text)) return new Map();
    const signs = new Map(signsOn(this.recogniser, this.pages[index]!));
    const next = this.pages[index + 1];
    // Most of the words by which a receipt is known come at its end, which may be on the next page.
    if (signs.size === 0 && next && isSlipLike(text))
      for (const { model } of claimsOnText(this.recogniser.models, `${text}\n${next.text}`))
        if (genreOf(model.documentClass) === FORMS) signs.set(model.documentClass, 1);
    if (expected && !signs.has(expected)) signs.set(expected, 0);
    return new Map(
      [...signs]
        .map(([documentClass, count]) => [documentClass, this.glimpse(index, count)] as const)
        .filter(([documentClass, glimpse]) => genreOf(documentClass).mayOpen(glimpse, documentClass)),
    );
  }

  /** A page as a document's first, if it reads like one. A form of the `expected` class need not be recognised. */
  at(index: number, expected?: DocumentClass, likely = this.likelyClasses(index, expected)): Opening | undefined {
    if (likely.size === 0) return undefined;
    const page = this.pages[index]!.laidOut();
    const recognised = this.recogniser.read([page]);
    if (recognised) return asOpening(recognised, likely);
    if (expected && likely.has(expected)) return asOpening(this.recogniser.read([page], expected), likely);
    return asOpening(this.withNextPage(index, page), likely);
  }

  /** A first page may have too few signs of its own, as that of a long receipt has. The next lends it some, unless that opens a document. */
  private withNextPage(index: number, page: Page): Reading | undefined {
    const next = this.pages[index + 1]?.laidOut();
    const both = next && this.recogniser.read([page, next]);
    if (!both || asOpening(this.recogniser.read([next]), this.likelyClasses(index + 1))) return undefined;
    return { ...both, facts: both.facts.filter((fact) => fact.page === page.number) };
  }

  private glimpse(index: number, signs: number): Glimpse {
    const before = (): Outline | undefined => {
      let printed = index - 1;
      while (printed >= 0 && isBlank(this.pages[printed]!.text)) printed--;
      return printed < 0 ? undefined : this.outline(printed);
    };
    return { text: this.pages[index]!.text, signs, outline: () => this.outline(index), before };
  }
}

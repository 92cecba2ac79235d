import type { DocumentClass } from '../../domain/document-class.js';
import type { Page } from '../../domain/page.js';
import { memoizedByObject } from '../../domain/memoize.js';
import { folded } from '../../values/folding.js';
import { usesCodes } from '../candidates/field-opening.js';
import { matchClassesByText } from '../classify.js';
import { DATASHEETS } from './datasheets.js';
import { FORMS, isSlipLike } from './forms.js';
import { isBlankPage, isCoverSheet } from './content-pages.js';
import type { FirstPage, Genre, PagePreview, Trial } from './genre.js';
import { identityOf, type PageIdentity, shows } from './page-identity.js';
import type { Recogniser, SourcePage } from './source-page.js';
import { PATENTS } from './patents.js';

export function genreOf(documentClass: DocumentClass): Genre {
  if (usesCodes(documentClass)) return PATENTS;
  return documentClass.labels.some(({ type }) => type === 'part-number') ? DATASHEETS : FORMS;
}

const knownSigns = memoizedByObject<Recogniser, WeakMap<SourcePage, Map<DocumentClass, number>>>(() => new WeakMap());

/** The classes that a page's text points to, the likeliest first, with the signs that it shows of each. */
export function signsOn(recogniser: Recogniser, page: SourcePage): ReadonlyMap<DocumentClass, number> {
  const [{ models, isForced }, known] = [recogniser, knownSigns(recogniser)];
  if (!known.has(page)) {
    const claims = matchClassesByText(models, page.text);
    const signs = new Map(claims.map(({ model, signs = Infinity }) => [model.documentClass, signs]));
    known.set(page, isForced && signs.size === 0 ? new Map([[models[0]!.documentClass, 0]]) : signs);
  }
  return known.get(page)!;
}

function asFirstPage(trial: Trial | undefined, likely: ReadonlyMap<DocumentClass, PagePreview>): FirstPage | undefined {
  const preview = trial && likely.get(trial.documentClass);
  const firstPage = preview && { ...trial, ...preview };
  return firstPage && genreOf(firstPage.documentClass).isFirstPage(firstPage) ? firstPage : undefined;
}

/** Tests which pages of a file could be the first page of a document. */
export class FirstPageFinder {
  private readonly identities = new Map<number, PageIdentity>();

  constructor(
    private readonly recogniser: Recogniser,
    readonly pages: readonly SourcePage[],
  ) {}

  identity(index: number): PageIdentity {
    if (!this.identities.has(index)) this.identities.set(index, identityOf(this.pages[index]!.raw()));
    return this.identities.get(index)!;
  }

  /** Whether a page has a name in its head, its foot or its large type. */
  shows(index: number, name: string): boolean {
    return folded(this.pages[index]!.text).includes(folded(name)) && shows(this.identity(index), name);
  }

  /** The classes of which a page could be the first, by its text. `expected` needs no signs. */
  likelyClasses(index: number, expected?: DocumentClass): Map<DocumentClass, PagePreview> {
    const { text } = this.pages[index]!;
    if (isBlankPage(text) || isCoverSheet(text)) return new Map();
    const signs = new Map(signsOn(this.recogniser, this.pages[index]!));
    const next = this.pages[index + 1];
    // Most of the words by which a receipt is known come at its end, which may be on the next page.
    if (signs.size === 0 && next && isSlipLike(text))
      for (const { model } of matchClassesByText(this.recogniser.models, `${text}\n${next.text}`))
        if (genreOf(model.documentClass) === FORMS) signs.set(model.documentClass, 1);
    if (expected && !signs.has(expected)) signs.set(expected, 0);
    return new Map(
      [...signs]
        .map(([documentClass, count]) => [documentClass, this.preview(index, count)] as const)
        .filter(([documentClass, preview]) => genreOf(documentClass).mayBeFirstPage(preview, documentClass)),
    );
  }

  /** A page's trial, if that shows it to be a first page. A form of the `expected` class need not be recognised. */
  at(index: number, expected?: DocumentClass, likely = this.likelyClasses(index, expected)): FirstPage | undefined {
    if (likely.size === 0) return undefined;
    const page = this.pages[index]!.laidOut();
    const recognised = this.recogniser.read([page]);
    if (recognised) return asFirstPage(recognised, likely);
    if (expected && likely.has(expected)) return asFirstPage(this.recogniser.read([page], expected), likely);
    return asFirstPage(this.withNextPage(index, page), likely);
  }

  /** Retries with the next page added, unless that starts a document. A long receipt's first page has too few signs. */
  private withNextPage(index: number, page: Page): Trial | undefined {
    const next = this.pages[index + 1]?.laidOut();
    const both = next && this.recogniser.read([page, next]);
    if (!both || asFirstPage(this.recogniser.read([next]), this.likelyClasses(index + 1))) return undefined;
    return { ...both, facts: both.facts.filter((fact) => fact.page === page.number) };
  }

  private preview(index: number, signs: number): PagePreview {
    const before = (): PageIdentity | undefined => {
      let printed = index - 1;
      while (printed >= 0 && isBlankPage(this.pages[printed]!.text)) printed--;
      return printed < 0 ? undefined : this.identity(printed);
    };
    return { text: this.pages[index]!.text, signs, identity: () => this.identity(index), before };
  }
}

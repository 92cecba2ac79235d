import { groupsOf } from '../../../domain/grouped-by.js';
import type { LaidOutTable } from '../../../domain/table.js';
import { folded, withPlainDashes } from '../../../values/folding.js';
import { findPackageNames, packageType } from '../../../values/package.js';
import { cellText } from '../grid.js';
import { scopeIn } from '../parameter-wording.js';
import type { PinScope } from './pin-listing.js';

/** A maker's code for a package, such as DW or RGY, or its own name for one, such as µMAX. */
const CODE = /^(?:[A-Z]{1,4}\d{0,2}|[\p{L}\d-]*\p{Lu}{2}[\p{L}\d-]*)$/u;
const FILLER =
  /\b(?:\d+[- ]?(?:pins?|leads?)|pins?|no|nr|number|terminals?|balls?|bumps?|pads?|leads?|packages?|pkg|names?|symbol|only|and|or)\b|\(\d\)/gi;
/** "Pin Functions: D, PW and RGY Packages". */
const CODES_IN_TITLE = /\b(?:[A-Z]{1,3}(?:,? (?:and|or) |, ))*[A-Z]{1,3}(?= Packages?\b)/;
/** "SOIC (D)" and "SON - DRY". */
const CODE_AFTER_NAME = /^ ?(?:\( ?([A-Z]{1,4}) ?\)|- ?([A-Z]{2,4})$)/;

const standardNames = (text: string): string[] =>
  findPackageNames(text).map(([name]) => packageType.parse(name)!.value);

/** The codes that an ordering table's row explains: "SOIC (D)", "SOIC | D", "NV123D | SOIC (8)", "SO16 | SOT109-1". */
function codesInRow(texts: readonly string[]): [code: string, name: string][] {
  const named = texts.flatMap((text) => findPackageNames(text).map((found) => ({ text, found })));
  const isOutline = (name: string): boolean => /^SOT-?\d{3,4}-\d$/.test(name);
  const first = named.find(({ found }) => !isOutline(found[0]));
  if (!first) return [];
  const after = CODE_AFTER_NAME.exec(first.text.slice(first.found.index + first.found[0].length));
  const next = texts[texts.indexOf(first.text) + 1] ?? '';
  const ending = /^\w*\d([A-Z]{1,3})$/.exec(texts[0]!)?.[1];
  const code =
    after?.[1] ??
    after?.[2] ??
    (texts[1] === first.text && /\(\d+\)$/.test(first.text) ? ending : undefined) ??
    (first.text === first.found[0] && /^[A-Z]{1,3}$/.test(next) ? next : []);
  return [code, ...texts.filter(isOutline)]
    .flat()
    .map((each) => [folded(each), packageType.parse(first.found[0])!.value]);
}

/** Tells which parts and packages a header, a heading or a title means. */
export class ScopeReader {
  private codes?: Map<string, string>;

  constructor(
    private readonly tables: readonly LaidOutTable[],
    private readonly models: readonly string[],
  ) {}

  /** With `byCode`, unknown words count as packages too. Use it for the header of one of several columns of numbers. */
  of(printed: string, byCode = false): PinScope {
    const text = withPlainDashes(printed);
    const { parts, rest } = scopeIn(text, this.models.length ? this.models : undefined);
    const standard = standardNames(text);
    const coded = byCode ? rest : (CODES_IN_TITLE.exec(rest)?.[0] ?? '');
    const words = standard.length ? [] : coded.replace(FILLER, ' ').split(/[^\p{Script=Latin}µμ\d-]+/u);
    const packages = [
      ...standard,
      ...words.filter((word) => CODE.test(word) || standardNames(word.toUpperCase()).length),
    ];
    return { parts, packages: [...new Set(packages.map((name) => this.knownCodes().get(folded(name)) ?? name))] };
  }

  /** Maps makers' codes to standard names: users search for SOIC, not D. Codes that share a name are left out. */
  private knownCodes(): Map<string, string> {
    if (this.codes) return this.codes;
    const pairs = this.tables
      .filter(({ cells }) => cells.some(({ row, text }) => row < 3 && /package|pkg/i.test(text)))
      .flatMap(({ cells }) => groupsOf(cells, ({ row }) => row))
      .flatMap((cells) => codesInRow(cells.map((cell) => withPlainDashes(cellText(cell)))));
    const byName = groupsOf([...new Map(pairs.toReversed())], ([, name]) => folded(name));
    return (this.codes = new Map(byName.flatMap((same) => (same.length === 1 ? same : []))));
  }
}

/** Takes the packages from the first scope that names any, and likewise the parts. */
export const narrowest = (...scopes: readonly PinScope[]): PinScope => ({
  packages: scopes.find(({ packages }) => packages.length)?.packages ?? [],
  parts: scopes.find(({ parts }) => parts.length)?.parts ?? [],
});

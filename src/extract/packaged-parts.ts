import type { Fact } from '../domain/fact.js';
import { firstUnderEach } from '../domain/headed-columns.js';
import type { Cell, Line, Page } from '../domain/page.js';
import { onOneRow } from '../domain/placement.js';
import { findPackageNames, packageKey } from '../values/package.js';
import { partKey } from '../values/part-number.js';
import { findPartNames, partNamesIn } from './candidates/datasheet/part-names.js';

/** A printed part number, and the key of the package that is printed with it. */
interface Pairing {
  part: string;
  packageKey: string;
}

/** A drawing's package is named within this many points under its part number. */
const DRAWING_HEIGHT = 150;
/** A longer text is a sentence, not a label or a table's cell. */
const MAX_WORDS = 6;

const packagesIn = ({ text }: Line): string[] => [...new Set(findPackageNames(text).map(([name]) => packageKey(name)))];

/** "BAS16 (SOT-23), BAS16W (SOT-323)", or the other way round: each package takes the parts on the same side of it. */
function pairedInText({ text }: Cell): Pairing[] {
  const [packages, parts] = [findPackageNames(text), findPartNames(text)];
  if (!packages.length) return [];
  return parts.flatMap(({ name, start }) => {
    const own =
      parts[0]!.start < packages[0]!.index
        ? packages.find(({ index }) => index > start)
        : packages.findLast(({ index }) => index < start);
    return own ? { part: name, packageKey: packageKey(own[0]) } : [];
  });
}

/** A row of an ordering table starts with its part. Parts further along are markings and complements. */
function pairedInRow(cell: Cell): Pairing[] {
  const keys = packagesIn(cell);
  if (keys.length !== 1 || partNamesIn(cell.text).length) return [];
  const head = cell.before.find((line) => onOneRow(line, cell) && findPartNames(line.text)[0]?.start === 0);
  return head && head.words.length <= MAX_WORDS
    ? partNamesIn(head.text).map((part) => ({ part, packageKey: keys[0]! }))
    : [];
}

/** Parts side by side, each over its own drawing or column. It counts only where every one of them has a package. */
function pairedInColumns({ cells }: Page): Pairing[] {
  const short = cells.filter(({ words }) => words.length <= MAX_WORDS);
  const heads = short.filter((cell) => findPartNames(cell.text)[0]?.start === 0 && !packagesIn(cell).length);
  const labels = short.filter((cell) => packagesIn(cell).length === 1 && !partNamesIn(cell.text).length);
  return heads.flatMap((head) => {
    const row = heads.filter((other) => onOneRow(other, head));
    if (row.length < 2) return [];
    const under = firstUnderEach(row, labels, DRAWING_HEIGHT);
    if (!under.every(Boolean)) return [];
    const key = packagesIn(under[row.indexOf(head)]!)[0]!;
    return partNamesIn(head.text).map((part) => ({ part, packageKey: key }));
  });
}

/** A part's packages: those printed with its own number, or else with ordering codes that start with it. */
function packagesOf(part: string, all: readonly string[], pairings: readonly Pairing[]): string[] {
  const key = partKey(part);
  const longer = all.map(partKey).filter((other) => other.length > key.length);
  const codes = pairings.filter(
    ({ part: code }) => partKey(code).startsWith(key) && !longer.some((other) => partKey(code).startsWith(other)),
  );
  const exact = codes.filter(({ part: code }) => partKey(code) === key);
  return (exact.length ? exact : codes).map((pairing) => pairing.packageKey);
}

/**
 * Adds `parts` to the package facts, if the datasheet says which part comes in which package. A single pairing may be a
 * coincidence, such as a title beside a drawing, so at least two packages must have different parts.
 */
export function withPackagedParts(facts: Fact[], pages: readonly Page[]): Fact[] {
  const accepted = facts.filter(({ status }) => status === 'accepted');
  const packages = accepted.filter(({ entityType }) => entityType === 'Package');
  const parts = [
    ...new Set(accepted.flatMap((fact) => (fact.entityType === 'Part' ? fact.value : (fact.parts ?? [])))),
  ];
  if (packages.length < 2 || parts.length < 2) return facts;

  const written = pages.flatMap(({ cells }) => cells.flatMap((cell) => [...pairedInText(cell), ...pairedInRow(cell)]));
  const drawn = pages.flatMap(pairedInColumns);
  const keys = parts.map((part) => {
    const stated = packagesOf(part, parts, written);
    return stated.length ? stated : packagesOf(part, parts, drawn);
  });
  const packaged = new Map(
    packages
      .map((fact) => [fact, parts.filter((_, i) => keys[i]!.includes(packageKey(fact.value)))] as const)
      .filter(([, own]) => own.length),
  );
  if (new Set([...packaged.values()].map((own) => own.join())).size < 2) return facts;
  return facts.map((fact) => (packaged.has(fact) ? { ...fact, parts: packaged.get(fact) } : fact));
}

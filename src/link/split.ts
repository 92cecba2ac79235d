import type { DocumentLinks } from '../domain/document-graph.js';
import type { Entity, StoredSpelling } from '../domain/entity.js';
import { badInput } from '../domain/errors.js';
import { groupedBy } from '../domain/grouped-by.js';
import { folded } from '../values/folding.js';
import { anchorOf, printedAmong, RULES } from './spelling.js';

/** Adds the texts that differ only in case, accents or punctuation, unless that would take the whole entity. */
function withVariants(texts: string[], spellings: StoredSpelling[]): string[] {
  const keys = new Set(texts.map(folded));
  const variants = spellings.map(({ text }) => text).filter((text) => keys.has(folded(text)));
  return variants.length < spellings.length ? variants : texts;
}

/** How many of these documents refer to each spelling. */
function mentionCounts(documents: readonly DocumentLinks[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const { spelling, facts, describes } of documents.flatMap(({ mentions }) => mentions)) {
    if (facts.length > 0 || describes) counts.set(spelling, (counts.get(spelling) ?? 0) + 1);
  }
  return counts;
}

/** Divides an entity's spellings for a split: those with the given texts or in the given documents, and the rest. */
export function splitSpellings(
  { name, type }: Entity,
  spellings: StoredSpelling[],
  part: { texts: readonly string[]; documents: readonly DocumentLinks[] },
): [leaving: StoredSpelling[], staying: StoredSpelling[]] {
  const named = part.texts.map(RULES[type].normalize);
  const unknown = named.find((text) => !spellings.some((spelling) => spelling.text === text));
  if (unknown !== undefined)
    throw badInput(`"${unknown}" is no spelling of ${name}. Its field "spellings" lists them.`);

  const [texts, mentions] = [withVariants(named, spellings), mentionCounts(part.documents)];
  const printed = new Map(printedAmong(spellings).map(({ id, documents }) => [id, documents]));
  const byAnchor = groupedBy(spellings, (spelling) => anchorOf(spelling)?.id);
  // An anchor that no document prints leaves exactly when all the spellings that use it leave.
  const leaves = ({ id, text }: StoredSpelling): boolean =>
    printed.has(id) ? texts.includes(text) || mentions.has(id) : byAnchor.get(id)!.every(leaves);
  const [leaving, staying] = [spellings.filter(leaves), spellings.filter((spelling) => !leaves(spelling))];

  const shared = leaving.find(
    ({ id, text }) => !texts.includes(text) && (printed.get(id) ?? 0) > (mentions.get(id) ?? 0),
  );
  if (shared) {
    throw badInput(
      `Other documents name "${shared.text}" in just the same way, and cannot be told apart from these. List them all, or split by spelling.`,
    );
  }
  if (![leaving, staying].every((half) => half.some(({ id }) => printed.has(id))))
    throw badInput(`A split needs some of the spellings or documents of ${name}, but not all.`);
  return [leaving, staying];
}

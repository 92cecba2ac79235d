import type { Label } from '../../domain/document-class.js';
import type { Resemblance, Resemblances } from '../alias-index.js';
import { stepCues } from './cues.js';

// These features contain no label name and no word, so what is learned about them holds for any issuer and language.

const LIKENESS_STEPS = [0.7, 0.8, 0.88, 1];

const strengthOf = (resemblance: Resemblance | undefined): number => resemblance?.strength ?? 0;

/** How strongly a phrase names a label: 0 unless that outweighs the label's look-alikes. */
export function namingStrength({ aliases, unlike }: Resemblances, label: number): number {
  const own = aliases[label];
  return own && own.likeness >= 0.8 && own.strength > strengthOf(unlike[label]) ? own.strength : 0;
}

/** Whether a phrase resembles this label's aliases, its look-alikes or another label's aliases, and which most. */
export function aliasFeatures(slot: string, { aliases, unlike }: Resemblances, label: number): string[] {
  const [own, lookAlike] = [aliases[label], unlike[label]];
  const rival = aliases.reduce(
    (best, other, i) => (i !== label && strengthOf(other) > strengthOf(best) ? other : best),
    undefined,
  );
  const strongest = Math.max(strengthOf(own), strengthOf(lookAlike), strengthOf(rival));
  if (!strongest) return [`${slot} names nothing`];
  const winner = strongest === strengthOf(lookAlike) ? 'look-alike' : strongest === strengthOf(own) ? 'own' : 'rival';
  return [
    `${slot} names ${winner}`,
    `${slot} names ${winner} ${Boolean(own)} ${Boolean(lookAlike)} ${Boolean(rival)}`,
    ...stepCues(`${slot} own`, own?.likeness ?? 0, LIKENESS_STEPS),
    ...stepCues(`${slot} own strength`, strengthOf(own), [4, 8, 14]),
    ...stepCues(`${slot} own coverage`, own?.coverage ?? 0, [0.25, 0.5, 0.85]),
    ...stepCues(`${slot} look-alike`, lookAlike?.likeness ?? 0, LIKENESS_STEPS),
    ...stepCues(`${slot} rival`, rival?.likeness ?? 0, [0.8, 1]),
  ];
}

/** How a candidate's code relates to a label. `present` has the codes of all the label's candidates. */
export function codeFeatures(
  code: string | undefined,
  label: Label,
  labels: readonly Label[],
  present: Set<string | undefined>,
): string[] {
  const firstPresent = label.codes.find((own) => present.has(own));
  const elsewhere = `elsewhere ${firstPresent !== undefined}`;
  if (code === undefined) return ['none', `none ${elsewhere}`];
  if (label.codes.includes(code)) return ['own', `own, first present ${code === firstPresent}`, `is ${code}`];
  const whose = labels.some((other) => other.codes.includes(code)) ? 'rival' : 'unknown';
  return [whose, `${whose} ${elsewhere}`, `is ${code}`];
}

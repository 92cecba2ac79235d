/** One cue for each step that the measure reaches, such as "size>=1.4", so that close values share most cues. */
export function stepCues(name: string, measure: number, steps: readonly number[]): string[] {
  const features: string[] = [];
  for (const step of steps) if (measure >= step) features.push(`${name}>=${step}`);
  return features;
}

/** Caps a count for use in a cue, so that all large counts give the same one. */
export const upTo = (count: number, most: number): number => Math.min(count, most);

/** The keys whose values are truthy, as cues. Renaming a key changes a feature that models were trained on. */
export const flagCues = (observations: Record<string, unknown>): string[] =>
  Object.keys(observations).filter((name) => observations[name]);

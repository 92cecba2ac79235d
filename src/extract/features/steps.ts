/** One feature for each of the rising steps that a measure reaches, so that near values share most of their features. */
export function reached(name: string, measure: number, steps: readonly number[]): string[] {
  const features: string[] = [];
  for (const step of steps) if (measure >= step) features.push(`${name}>=${step}`);
  return features;
}

/** A count as a cue: beyond `most`, all counts are alike. */
export const upTo = (count: number, most: number): number => Math.min(count, most);

/** The names of the observations that hold. */
export const observed = (observations: Record<string, unknown>): string[] =>
  Object.keys(observations).filter((name) => observations[name]);

/** One feature for each step that a measure reaches, so that near values share most of their features. */
export const reached = (name: string, measure: number, steps: readonly number[]): string[] =>
  steps.filter((step) => measure >= step).map((step) => `${name}>=${step}`);

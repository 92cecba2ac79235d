/** Batch normalisation adds this to a variance before it takes the root. */
export const VARIANCE_EPSILON = 1e-5;
/** The weight of one batch in the running mean and variance. */
export const RUNNING_WEIGHT = 0.05;

/** Adam's decay rates. The second is short, so that a run of a few thousand steps adapts in time. */
export const [MEAN_DECAY, SQUARE_DECAY] = [0.9, 0.99];
export const ADAM_EPSILON = 1e-8;

/** A row of the CTC table is a word's first frame, its number of frames and of letters, and then its letters. */
export const CTC_HEAD = 3;
export const MAX_LETTERS = 29;
export const CTC_ROW = CTC_HEAD + MAX_LETTERS;

/** Added to a variance before its root is taken. */
export const VARIANCE_FLOOR = 1e-5;
/** The share that one batch has in the running moments. */
export const RUNNING_SHARE = 0.05;

/** Adam's decay rates. The second is short, so that a run of a few thousand steps adapts in time. */
export const [MEAN_DECAY, SQUARE_DECAY] = [0.9, 0.99];
export const ADAM_FLOOR = 1e-8;

/** A row of the CTC table is a word's first frame, its number of frames and of letters, and then its letters. */
export const CTC_HEAD = 3;
export const MAX_LETTERS = 29;
export const CTC_ROW = CTC_HEAD + MAX_LETTERS;

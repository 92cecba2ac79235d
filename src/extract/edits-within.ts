/** The edit-distance table is computed this many rows at a time, with one bit for each row. */
const BLOCK = 32;

/** For each character, the rows of the current block that have it. All are zero between calls. */
const rowsWith = new Int32Array(0x10000);

/** The fewest edits that turn `pattern` into some part of `text`, by the bit vectors of Myers (1999). */
export function editsWithin(pattern: string, text: string): number {
  // For each column, how much the previous block's last row changes from the column before: -1, 0 or 1.
  const steps: number[] = new Array<number>(text.length).fill(0);
  for (let first = 0; first < pattern.length; first += BLOCK) {
    const rows = Math.min(BLOCK, pattern.length - first);
    for (let row = 0; row < rows; row++) rowsWith[pattern.charCodeAt(first + row)]! |= 1 << row;
    // The rows that have one edit more than the row above, and one fewer.
    let more = -1;
    let fewer = 0;
    for (let column = 0; column < text.length; column++) {
      const rose = steps[column]! > 0 ? 1 : 0;
      const fell = steps[column]! < 0 ? 1 : 0;
      const equal = rowsWith[text.charCodeAt(column)]!;
      const down = equal | fewer;
      const across = ((((equal | fell) & more) + more) ^ more) | equal | fell;
      const rising = fewer | ~(across | more);
      const falling = more & across;
      steps[column] = ((rising >>> (rows - 1)) & 1) - ((falling >>> (rows - 1)) & 1);
      more = (falling << 1) | fell | ~(down | (rising << 1) | rose);
      fewer = ((rising << 1) | rose) & down;
    }
    for (let row = 0; row < rows; row++) rowsWith[pattern.charCodeAt(first + row)] = 0;
  }
  let fewest = pattern.length;
  for (let column = 0, edits = fewest; column < text.length; column++)
    fewest = Math.min(fewest, (edits += steps[column]!));
  return fewest;
}

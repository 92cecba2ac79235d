export type Row = readonly (string | number)[];

export function markdownTable(head: Row, rows: readonly Row[]): string {
  const cells = [head, ...rows].map((row) => row.map(String));
  const widths = head.map((_, column) => Math.max(...cells.map((row) => row[column]!.length)));
  return cells
    .toSpliced(
      1,
      0,
      widths.map((width) => '-'.repeat(width)),
    )
    .map((row) => `| ${row.map((cell, column) => cell.padEnd(widths[column]!)).join(' | ')} |`)
    .join('\n');
}

export const printTable = (head: Row, rows: readonly Row[]) => console.log(markdownTable(head, rows));

/** Marks a result that misses its target, and makes the program exit with 1. */
export function againstTarget(isMet: boolean, result: string): string {
  if (!isMet) process.exitCode = 1;
  return isMet ? result : `${result} (missed)`;
}

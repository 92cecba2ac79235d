import { bottom, type Box, enclosing } from '../../domain/box.js';
import { displayBox, type Line, type RawPage } from '../../domain/page.js';
import type { LaidOutTable } from '../../domain/table.js';
import { flattened } from '../flattened.js';
import { withoutCaptionRows } from './caption-rows.js';
import { laidOutCell } from './cell-text.js';
import { contentsOf, type TableContents } from './cuts.js';
import { footnotesOf, MAX_NOTE_LINES } from './footnotes.js';
import { findGrid, type Grid } from './grid.js';
import { countHeaderRows } from './header.js';
import { type Classifier, shippedClassifier } from './classifier.js';
import { follows, linesBeside, mergePhrases } from './lines-beside.js';
import { findRegions } from './regions.js';
import { geometryOf, type PageGeometry, type PhraseNode } from './page-geometry.js';
import { isRunningHead, MAX_TITLE_LINES, titlesOf } from './title.js';

interface FoundGrid {
  contents: TableContents;
  grid: Grid;
  /** The box around its cells' text. */
  area: Box;
}

function tableOf(
  { contents, grid, area }: FoundGrid,
  page: RawPage,
  geometry: PageGeometry,
  taken: Set<PhraseNode>,
  classify: Classifier,
): LaidOutTable {
  const { size } = contents;
  const span = { x: grid.box.x, y: area.y, width: grid.box.width, height: area.height };
  const footnotes = footnotesOf(linesBeside(span, 1, MAX_NOTE_LINES, geometry, taken), span, size);
  const lines = linesBeside(span, -1, MAX_TITLE_LINES, geometry, taken).map(mergePhrases);
  // A part's name directly over the title is that table's, even at the top of a page.
  const above = lines.filter(
    (line, i) => !isRunningHead(line, grid.box.y, geometry) || (i > 0 && follows(line, lines[i - 1]!)),
  );
  const titleLines = above.filter((line) => !isRunningHead(line, grid.box.y, geometry));
  const titles = titlesOf(titleLines, size);
  const caption = `${titles.title ?? ''} ${titles.subtitle ?? ''}`;
  const origin = { x: grid.box.x, y: grid.box.y, size };
  return {
    page: page.number,
    box: displayBox(page, grid.box),
    headerRows: countHeaderRows(grid, contents, classify),
    ...titles,
    ...(footnotes.length > 0 && { footnotes }),
    cells: grid.cells.map((cell) => laidOutCell(cell, page, origin)),
    linesAbove: above.flatMap(({ text }) => (caption.includes(text) ? [] : text)),
  };
}

/** The tables among a page's lines, from the top. */
export function findTables(
  page: RawPage,
  lines: readonly Line[],
  classify: Classifier = shippedClassifier,
): LaidOutTable[] {
  const geometry = geometryOf(page, lines);
  const found = findRegions(geometry, classify).flatMap((region): FoundGrid[] => {
    const contents = contentsOf(region, geometry);
    const whole = findGrid(contents, classify);
    const grid = whole && withoutCaptionRows(whole, contents.size);
    if (!grid) return [];
    const area = enclosing(flattened(grid.cells.map(({ fragments }) => fragments)).map(({ phrase }) => phrase));
    return [{ contents, grid, area }];
  });
  const inTables = found.map(({ contents, area }) =>
    contents.region.nodes.filter(({ y }) => y > area.y && y < bottom(area)),
  );
  const taken = new Set(flattened(inTables));
  return found.map((one) => tableOf(one, page, geometry, taken, classify));
}

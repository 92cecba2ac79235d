import { type Box, bottom, enclosing } from '../../domain/box.js';
import { displayBox, type Line, type RawPage } from '../../domain/page.js';
import type { LaidOutTable } from '../../domain/table.js';
import { flattened } from '../flattened.js';
import { withoutCaptionRows } from './caption-rows.js';
import { laidOutCell } from './cell-text.js';
import { type Contents, contentsOf } from './cuts.js';
import { footnotesOf, MOST_NOTE_LINES } from './footnotes.js';
import { findGrid, type Grid } from './grid.js';
import { countHeaderRows } from './header.js';
import { type Judge, shippedJudge } from './judge.js';
import { asOne, follows, linesBeside } from './lines-beside.js';
import { findRegions } from './regions.js';
import { type Site, type Survey, surveyOf } from './survey.js';
import { isRunningHead, MOST_TITLE_LINES, titlesOf } from './title.js';

interface Found {
  contents: Contents;
  grid: Grid;
  /** The box around its cells' text. */
  area: Box;
}

function tableOf(
  { contents, grid, area }: Found,
  page: RawPage,
  survey: Survey,
  taken: Set<Site>,
  judge: Judge,
): LaidOutTable {
  const { size } = contents;
  const span = { x: grid.box.x, y: area.y, width: grid.box.width, height: area.height };
  const footnotes = footnotesOf(linesBeside(span, 1, MOST_NOTE_LINES, survey, taken), span, size);
  const lines = linesBeside(span, -1, MOST_TITLE_LINES, survey, taken).map(asOne);
  // A part's name directly over the title is that table's, even at the top of a page.
  const above = lines.filter(
    (line, i) => !isRunningHead(line, grid.box.y, survey) || (i > 0 && follows(line, lines[i - 1]!)),
  );
  const titles = titlesOf(
    above.filter((line) => !isRunningHead(line, grid.box.y, survey)),
    size,
  );
  const caption = `${titles.title ?? ''} ${titles.subtitle ?? ''}`;
  const origin = { x: grid.box.x, y: grid.box.y, size };
  return {
    page: page.number,
    box: displayBox(page, grid.box),
    headerRows: countHeaderRows(grid, contents, judge),
    ...titles,
    ...(footnotes.length > 0 && { footnotes }),
    cells: grid.cells.map((cell) => laidOutCell(cell, page, origin)),
    linesAbove: above.flatMap(({ text }) => (caption.includes(text) ? [] : text)),
  };
}

/** The tables among a page's lines, from the top. */
export function findTables(page: RawPage, lines: readonly Line[], judge: Judge = shippedJudge): LaidOutTable[] {
  const survey = surveyOf(page, lines);
  const found = findRegions(survey, judge).flatMap((region): Found[] => {
    const contents = contentsOf(region, survey);
    const whole = findGrid(contents, judge);
    const grid = whole && withoutCaptionRows(whole, contents.size);
    return grid
      ? [
          {
            contents,
            grid,
            area: enclosing(flattened(grid.cells.map(({ pieces }) => pieces)).map(({ phrase }) => phrase)),
          },
        ]
      : [];
  });
  const taken = new Set(
    flattened(
      found.map(({ contents, area }) => contents.region.sites.filter(({ y }) => y > area.y && y < bottom(area))),
    ),
  );
  return found.map((one) => tableOf(one, page, survey, taken, judge));
}

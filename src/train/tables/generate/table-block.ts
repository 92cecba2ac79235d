import type { Random } from '../../../domain/random.js';
import { oneOf, repeated, times } from '../../generate/wording.js';
import { parameterTable, pinTable, ratingList } from './datasheet-table.js';
import { type TableDraft, emptyDraft } from './draft.js';
import { fitTable } from './fit-table.js';
import { reportTable } from './report-table.js';
import { setTable } from './set-table.js';
import type { Block, PageBuilder, Space } from './page-builder.js';
import { styleFor, type TableStyle } from './table-style.js';
import { setText } from './text-blocks.js';
import { conditions, names, sentence, words } from './texts.js';

type Kind = (random: Random, mostColumns: number, mostRows: number) => TableDraft;

const KINDS: Kind[] = [...times(9, reportTable), ...times(7, parameterTable), pinTable, ...times(2, ratingList)];
/** The smallest average width of a column, as a multiple of the type size. */
const NARROWEST_COLUMN = 4.5;
const ATTEMPTS = 4;

function notes({ random }: PageBuilder): string[] {
  const mark = oneOf(random, '#.|(#)|Note #:|*|#)|#');
  const numbered = repeated(
    random.integer(1, 4),
    (i) => `${mark.replace('#', `${i + 1}`)} ${sentence(random, random.integer(3, 30))}`,
  );
  return random.pick([
    [],
    [],
    numbered,
    ['Notes:', ...numbered],
    [`Source: ${words(random, random.integer(1, 9))}`],
    [`Note: ${sentence(random)}`],
    [conditions(random, 3)],
  ]);
}

/**
 * Sets a table with its caption and notes, in the style `house` if given. Returns the y below it, which is `space.y` if
 * no table fits.
 */
function setCaptioned(page: PageBuilder, space: Space, kind: Kind, size: number, house?: TableStyle): number {
  const { random } = page;
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const room = space.bottom - space.y - 7 * page.size;
    const draft = kind(random, Math.max(2, Math.floor(space.width / size / NARROWEST_COLUMN) - attempt), room / size);
    const style = house && (draft.headerRows || house.horizontals === 'none') ? house : styleFor(draft, random);
    const fitted = fitTable(page, draft, style, size, space.width, room);
    if (!fitted) continue;
    const [width, height] = [fitted.xs.at(-1)!, fitted.ys.at(-1)!];
    const left = space.x + (space.width - width) * random.pick([0, 0.5]);
    // Some tables have their caption and notes inside their frame.
    const framed = style.sides && random.chance(0.15);
    const around = framed || random.chance(0.5) ? { x: left + 2, width: width - 4 } : space;
    let y = space.y + (framed ? 2 : 0);
    const bottom = y + 6 * page.size;
    if (random.chance(house ? 0.65 : 0.85)) {
      const label = random.chance(0.5)
        ? `${oneOf(random, 'Table|Table|TABLE|Exhibit')} ${random.integer(1, 20)}${oneOf(random, '.|:|.1|')}`
        : '';
      const title =
        names(random, random.pick([3, 5, label ? 20 : 5]))(random) +
        (random.chance(0.2) ? ` (${conditions(random, 2)})` : '');
      const type = { size: page.size * random.pick([1, 1, 1.15, 1.4]), bold: random.chance(0.75) };
      if (label && random.chance(0.3) && around.width > 25 * size) {
        const tab = page.place(label, around.x, y, type).width + random.between(1, 3) * size;
        y = setText(page, title, { x: around.x + tab, y, width: around.width - tab, bottom }, type);
      } else {
        const align = random.pick(['left', 'left', 'centre'] as const);
        y = setText(page, `${label} ${title}`.trim(), { ...around, y, bottom }, { ...type, align });
      }
      if (random.chance(0.3)) {
        const subtitle = random.pick([
          `${conditions(random, 4)} unless otherwise noted`,
          `(${words(random, 3)})`,
          sentence(random),
        ]);
        const align = random.pick(['left', 'left', 'centre', 'right'] as const);
        y = setText(page, subtitle, { ...around, y, bottom }, { size, align });
      }
      y += random.pick([0.1, 0.3, 0.6, 1]) * size;
    }
    // Leave a gap between tables even where no caption separates them.
    y += framed ? 0 : 0.5 * size * Number(y === space.y);
    setTable(page, draft, style, fitted, size, left, y);
    y += height + random.pick([0.2, 0.4, 1]) * size;
    const [small, tab] = [size * random.pick([0.8, 0.9, 1]), random.pick([0, 0, 2.5, 5]) * size];
    for (const note of notes(page)) {
      const [, mark, text] = /^(Note \d:|\S+) ?(.*)$/.exec(note)!;
      if (y + 2 * small > space.bottom) break;
      const inset = tab && text ? Math.max(tab, page.place(mark!, around.x, y, { size: small }).width + size) : 0;
      const rest = { x: around.x + inset, y, width: around.width - inset, bottom: space.bottom };
      y = setText(page, inset ? text! : note, rest, { size: small });
    }
    if (framed) page.frame(left, space.y, width, y - space.y);
    return y;
  }
  return space.y;
}

/** One table, or a few in one style: close under one another, or side by side. */
export const tableBlock: Block = (page, space) => {
  const { random } = page;
  const [kind, size] = [random.pick(KINDS), page.size * random.pick([1, 1, 0.9, 0.8])];
  if (random.chance(kind === ratingList ? 0.55 : 0.7)) return setCaptioned(page, space, kind, size);
  const house = { ...styleFor({ ...emptyDraft([]), headerRows: Number(kind !== ratingList) }, random), stretch: 1 };
  const count = kind === ratingList ? 2 : random.integer(2, 3);
  const gap = random.between(house.sides ? 0.6 : 1.5, 3) * size;
  const width = (space.width - (count - 1) * gap) / count;
  // Tables side by side need ruling lines, or nobody could tell them from one table.
  if ((house.top || kind === ratingList) && width > 12 * size && random.chance(kind === ratingList ? 0.8 : 0.4))
    return Math.max(
      ...repeated(count, (i) =>
        setCaptioned(page, { ...space, x: space.x + i * (width + gap), width }, kind, size, house),
      ),
    );
  const short: Kind = (source, columns, rows) => kind(source, columns, Math.min(rows, 8));
  let { y } = space;
  for (let left = count; left > 0; left--) y = setCaptioned(page, { ...space, y }, short, size, house) + gap / 2;
  return Math.min(y, space.bottom);
};

import type { Random } from '../../../domain/random.js';
import type { Align, TableDraft } from './draft.js';
import { times } from '../../generate/wording.js';

type VerticalAlign = 'top' | 'middle' | 'bottom';

/** How a table is set. Lengths are multiples of its type size. */
export interface TableStyle {
  /** Its horizontal rules: between all rows, between groups of rows, around the header, or none. */
  horizontals: 'all' | 'groups' | 'header' | 'none';
  /** Its vertical rules: between all columns, in the header only, after the first column, or none. */
  verticals: 'all' | 'header' | 'first' | 'none';
  /** Whether it has rules at its sides, its top and its foot. */
  sides: boolean;
  top: boolean;
  foot: boolean;
  /** A heading over several columns has a short rule under it. */
  spanners: boolean;
  /** Vertical rules run through the headings within the body, where those are short. */
  ruledSections: boolean;
  /** No rule runs past those headings, so that each section is a box of its own. */
  openSections: boolean;
  paddingX: number;
  paddingY: number;
  /** More room above each group of rows. */
  groupGap: number;
  leading: number;
  /** How much further in the later lines of a name start. */
  hanging: number;
  justified: boolean;
  boldHeader: boolean;
  /** Absent where each heading is aligned as its column is. */
  headerAlign: Align | undefined;
  headerPlace: VerticalAlign;
  /** Where a cell stands in a taller row, and in several rows. */
  cellPlace: VerticalAlign;
  mergedPlace: VerticalAlign;
  /** The share of the spare width that it takes. */
  stretch: number;
}

export function styleFor(draft: TableDraft, random: Random): TableStyle {
  const bare = !draft.headerRows && (draft.leaders || random.chance(0.6));
  const [horizontals, verticals] = (
    bare
      ? 'none none'
      : random.pick([
          ...times(7, 'all all'),
          ...times(3, 'groups all'),
          ...times(2, 'header all'),
          ...times(2, 'all none'),
          ...times(2, 'groups none'),
          ...times(3, 'header none'),
          ...times(2, 'none none'),
          random.pick(['header header', 'all first', 'header first', 'none all', 'all header']),
        ])
  ).split(' ') as [TableStyle['horizontals'], TableStyle['verticals']];
  const cellPlace = random.pick<VerticalAlign>(
    horizontals === 'all'
      ? ['top', 'top', 'middle', 'middle', 'bottom']
      : ['top', 'top', 'top', 'middle', 'bottom', 'bottom'],
  );
  const boxed = horizontals === 'none' && random.chance(0.15);
  const justified = horizontals === 'all' && verticals === 'all' && random.chance(0.2);
  return {
    horizontals,
    verticals,
    sides: boxed || (horizontals !== 'none' && random.chance(verticals === 'all' ? 0.8 : 0.15)),
    top: boxed || (horizontals !== 'none' && random.chance(0.88)),
    foot: boxed || (horizontals !== 'none' && random.chance(0.88)),
    spanners: random.chance(horizontals === 'none' ? 0.1 : 0.75),
    ruledSections: random.chance(0.3),
    openSections: verticals === 'all' && horizontals !== 'header' && random.chance(0.2),
    paddingX: verticals === 'all' ? random.between(0.15, 0.8) : random.pick([0.2, 0.32, 0.32, 0.5, 0.7, 1, 1.5]),
    paddingY:
      horizontals === 'all'
        ? random.pick([0.05, 0.1, 0.2, 0.3, 0.5, 0.8])
        : random.pick([0, 0, 0.05, 0.1, 0.2, 0.3, 0.6, 0.9]),
    groupGap: horizontals === 'all' ? 0 : random.pick([0, 0, 0, 0.3, 0.6, 1.2]),
    leading: random.chance(0.9) ? random.between(1.05, 1.35) : random.between(1.35, 1.9),
    hanging: random.pick([0, 0, 0, 0.5, 1]),
    justified,
    boldHeader: random.chance(0.6),
    headerAlign: justified
      ? 'left'
      : random.pick([undefined, undefined, 'centre', 'centre', 'centre', verticals === 'all' ? 'left' : undefined]),
    headerPlace: random.pick(['top', 'middle', 'middle', 'bottom', 'bottom']),
    cellPlace,
    mergedPlace: cellPlace === 'middle' || random.chance(horizontals === 'all' ? 0.4 : 0.1) ? 'middle' : 'top',
    stretch: random.pick([0, 0.2, 0.5, 1, 1, 1]),
  };
}

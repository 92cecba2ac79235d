import type { AliasIndex } from '../alias-index.js';
import { aliasFeatures, namingStrength } from '../features/alias-features.js';
import type { PhraseBagWriter } from '../features/phrase-bags.js';
import type { Grid } from './grid.js';

/** A text that may say what section some rows are in, and where it stands. */
interface Caption {
  slot: string;
  text: string;
}

/** This many rows of a group are sampled. */
const SAMPLE = 4;
/** A longer line above a table is prose, which mentions sections without opening one. */
const LONGEST_HEADING = 110;

/** The headings under which a grid has figures: those across it, those over its columns, and none. */
const groupsIn = ({ rows, banners }: Grid): (string | undefined)[] => [
  ...new Set([...rows.map(({ group }) => group), ...banners.filter(Boolean)]),
];

/** The nearest first. */
function captionsOf(grid: Grid, group: string | undefined): Caption[] {
  const groups = grid.banners.includes(group) ? [] : groupsIn(grid);
  const earlier = groups.slice(0, Math.max(0, groups.indexOf(group))).reverse();
  const above = grid.above.filter((text) => text.length < LONGEST_HEADING && /^\P{Ll}/u.test(text));
  return [
    { slot: 'group', text: group ?? '' },
    ...earlier.map((text = '') => ({ slot: 'earlier group', text })),
    // A numbered subtitle, such as "6.1 Absolute maximum ratings", is a part of what its title heads.
    ...(/^\(?\d/.test(grid.subtitle) ? [{ slot: 'title', text: grid.subtitle }] : []),
    { slot: 'title', text: grid.title },
    { slot: 'header', text: grid.headers.flat().find((text) => /\S \S/.test(text)) ?? '' },
    ...above.slice(0, 1).map((text) => ({ slot: 'above', text: `${text} ${grid.title}` })),
    { slot: 'subtitle', text: grid.subtitle },
    ...above.slice(1).map((text) => ({ slot: 'further above', text })),
  ];
}

/** Per grid, per group and per section, the features of (section, is, group). */
export function sectionFeatures(
  writer: PhraseBagWriter,
  grids: readonly Grid[],
  aliases: AliasIndex,
  count: number,
): Map<string | undefined, number[][]>[] {
  const sections = Array.from({ length: count }, (_, section) => section);
  const namesOne = ({ text }: Caption): boolean =>
    sections.some((each) => namingStrength(aliases.resemblances(text), each));
  let before: Caption | undefined;
  return grids.map((grid, i) => {
    const inherited = grid.table.page - (grids[i - 1]?.table.page ?? 0) <= 1 ? before : undefined;
    const ofGroup = (group: string | undefined): number[][] => {
      const nearest = captionsOf(grid, group).find(namesOne) ?? (inherited && { ...inherited, slot: 'before' });
      before = nearest;
      const rows = grid.rows.filter((row) => row.group === group).slice(0, SAMPLE);
      const shared = [
        writer.words('ownWords', 'section title', grid.title),
        writer.words('ownWords', 'section group', group ?? ''),
        writer.words('neighbourWords', 'section header', grid.headers.flat().join(' ')),
        ...rows.map(({ cells: [first, second] }) =>
          writer.words('neighbourWords', 'section row', `${first?.text ?? ''} ${second?.text ?? ''}`),
        ),
      ];
      const ofNearest = aliases.resemblances(nearest?.text ?? '');
      const slots = Object.entries({
        'section title': aliases.resemblances(grid.title),
        'section group': aliases.resemblances(group ?? ''),
        'section nearest': ofNearest,
        'section before': aliases.resemblances(inherited?.text ?? ''),
      });
      return sections.map((section) => [
        ...shared,
        writer.bagOf('alias', [`nearest in ${nearest?.slot}, ${aliasFeatures('', ofNearest, section)[0]}`]),
        ...slots.map(([slot, resemblances]) => writer.naming(slot, resemblances, section)),
      ]);
    };
    return new Map(groupsIn(grid).map((group) => [group, ofGroup(group)]));
  });
}

import type { RecordKind } from '../../domain/document-class.js';
import { AliasIndex } from '../alias-index.js';
import { namingStrength } from '../features/alias-features.js';
import type { Roles } from './figure-rows.js';
import { cellsOf, type Grid } from './grid.js';
import { contentOf } from './line-content.js';
import { scopeIn } from './parameter-wording.js';

const OF_SPECIFICATIONS: Roles = ['min', 'typ', 'max', 'unit'];
const MIN_QUANTITIES = 2;

/** Filters out tables that look like a kind's but are not: a design example has an "Input voltage range" too. */
export class OtherTables {
  private readonly phrases: AliasIndex;

  constructor({ titles, sections = [], unlike = [] }: RecordKind) {
    this.phrases = new AliasIndex([{ aliases: [...titles, ...sections.flatMap((each) => each.titles)], unlike }]);
  }

  /** Whether the title or a header has one of the kind's `unlike` phrases, and the title does not name the kind. */
  isUnlike({ title, headers }: Grid): boolean {
    const isOther = (text: string): boolean => this.phrases.resemblances(text).unlike[0]?.likeness === 1;
    return !this.namesOwn(title) && [title, ...headers.flat()].some(isOther);
  }

  /**
   * The tables that may specify a part: those with limits or a column of units, those on a page where a section is
   * named, and those of the datasheet's own parts. The rest are the component values and readings of its application
   * notes.
   */
  specifications<T extends { grid: Grid; roles: Roles }>(tables: readonly T[], models: readonly string[]): T[] {
    const isCaptioned = ({ title, subtitle, above, rows, banners }: Grid): boolean =>
      [title, subtitle, ...above, ...banners, rows[0]!.group].some((text) => text && this.namesOwn(text));
    const pages = new Set(tables.flatMap(({ grid }) => (isCaptioned(grid) ? grid.table.page : [])));
    const namesModel = (grid: Grid, column: number): boolean =>
      cellsOf(grid, column).some(({ text }) => !models.length || scopeIn(text, models).parts.length);
    return tables.filter(
      ({ grid, roles }) =>
        pages.has(grid.table.page) ||
        roles.some((role, column) => OF_SPECIFICATIONS.includes(role) || (role === 'part' && namesModel(grid, column))),
    );
  }

  /**
   * Gives the role `name` to the first column of a list of ratings without headers, whose rows may name only pins or
   * packages. The list is recognised by its title or, if it has none, by a few rows that name a quantity.
   */
  withListNames(grid: Grid, roles: Roles): Roles {
    if (roles.length !== 2 || roles[0] || roles[1] !== 'value' || grid.headers.flat().length > 0) return roles;
    const quantities = cellsOf(grid, 0).filter(({ text }) => contentOf(text).kind === 'quantity');
    const isRatings = grid.title ? this.namesOwn(grid.title) : quantities.length >= MIN_QUANTITIES;
    return isRatings ? ['name', 'value'] : roles;
  }

  private namesOwn(text: string): boolean {
    return namingStrength(this.phrases.resemblances(text), 0) > 0;
  }
}

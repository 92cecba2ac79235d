import type { Random } from '../../../domain/random.js';
import { oneOf, repeated, times } from '../../generate/wording.js';
import { addSection, type Align, type TableDraft, type DraftCell, emptyDraft } from './draft.js';
import { code, condition, conditions, names, number, prose, sentence, signal, symbol, unit, words } from './texts.js';

type Role = 'name' | 'symbol' | 'conditions' | 'variant' | 'figure' | 'unit' | 'note';

const HEADINGS: Record<Role, string> = {
  name: 'Parameter|Parameter|Characteristic|Rating|Description|Item|Type Number',
  symbol: 'Symbol|Symbol|Sym',
  conditions: 'Conditions|Test Conditions|Test Condition|Comments',
  variant: '',
  figure: 'Value|Rating|Limit|Ratings',
  unit: 'Unit|Units',
  note: 'Notes|Fig.',
};

function rolesOf(random: Random, figures: number): Role[] {
  const values = repeated(figures, (): Role => 'figure');
  const start = random.pick<Role[]>([['name', 'symbol'], ['name', 'symbol'], ['symbol', 'name'], ['name']]);
  const units = random.chance(0.92) ? ['unit' as const] : [];
  const tests = random.pick<Role[]>([[], [], ...times<Role[]>(3, ['conditions']), ['conditions', 'variant']]);
  if (!tests.length && start.at(-1) === 'name' && random.chance(0.3)) start.push('variant');
  else if (!tests.length && start[1] === 'symbol' && random.chance(0.3)) start.splice(1, 0, 'variant');
  const notes = random.chance(0.1) ? ['note' as const] : [];
  return random.chance(0.75)
    ? [...start, ...tests, ...values, ...units, ...notes]
    : [...start, ...values, ...units, ...tests];
}

function addHeader(draft: TableDraft, roles: Role[], limits: string[], parts: number, random: Random): void {
  const cased = random.chance(0.4) ? (text: string): string => text.toUpperCase() : String;
  const levels = limits.length > 1 && (parts > 1 || random.chance(0.15)) ? 2 : 1;
  const first = roles.indexOf('figure');
  const over = random.pick([code, code, condition, () => `${code(random)}\n${code(random)}`]);
  for (const [column, role] of roles.entries()) {
    const columnSpan = roles[column + 1] === 'variant' ? 2 : 1;
    if (role === 'variant') continue;
    if (role !== 'figure') {
      if (random.chance(0.95))
        draft.cells.push({ row: 0, column, rowSpan: levels, columnSpan, text: cased(oneOf(random, HEADINGS[role])) });
      continue;
    }
    const limit = (column - first) % limits.length;
    if (levels > 1 && limit === 0) {
      const text = parts > 1 ? over(random) : cased('Limits');
      draft.cells.push({ row: 0, column, columnSpan: limits.length, align: 'centre', text });
    }
    const text = limits.length === 1 && parts > 1 ? over(random) : cased(limits[limit]!);
    draft.cells.push({ row: levels - 1, column, text });
  }
  draft.rows = draft.headerRows = levels;
}

function figureText(random: Random, lone: boolean): string {
  if (random.chance(lone ? 0.2 : 0.01)) return `−${number(random)} ${oneOf(random, 'to|to|~|...')} +${number(random)}`;
  if (random.chance(0.03)) return `${symbol(random)} ${oneOf(random, '+|–')} 0.${random.integer(1, 9)}`;
  return oneOf(random, '|||||||–|±') + number(random) + (random.chance(0.02) ? '^(1)' : '');
}

/** Ratings or characteristics: each parameter has one or more rows, which share its name, symbol and unit. */
export function parameterTable(random: Random, mostColumns: number, mostRows: number): TableDraft {
  const dot = oneOf(random, '||.');
  let limits = oneOf(random, 'Min Typ Max|Min Typ Max|Min Typ Max|Min Max|Typ Max|Value|Rating')
    .split(' ')
    .map((limit) => limit + dot);
  if (mostColumns < 7) limits = ['Value'];
  const wanted = random.pick(limits.length > 1 ? [1, 1, 1, 2, 3] : [1, 1, 2, 4, 7]);
  const parts = Math.max(1, Math.min(Math.floor((mostColumns - 4) / limits.length), wanted));
  const roles = rolesOf(random, parts * limits.length);
  const figureAlign = random.pick<Align>(['centre', 'centre', 'right', 'left']);
  const shortAlign = random.pick<Align>(['centre', 'centre', 'left']);
  const draft = emptyDraft(
    roles.map((role) =>
      role === 'figure' ? figureAlign : role === 'name' || role === 'conditions' ? 'left' : shortAlign,
    ),
  );
  const first = roles.indexOf('figure');
  if (random.chance(0.35))
    for (let i = 0; i < parts * limits.length; i++) if (i % limits.length) draft.unruled.add(first + i);
  if (roles.includes('variant') && random.chance(0.35)) draft.unruled.add(roles.indexOf('variant'));
  if (random.chance(0.95)) addHeader(draft, roles, limits, parts, random);

  const rows = draft.rows + Math.max(2, Math.min(mostRows, random.pick([2, 3, 5, 7, 10, 14, 20, 30])));
  const [name, placeholder] = [names(random, random.pick([3, 4, 6, 9])), oneOf(random, '|||–|-|—')];
  const [sectioned, bold, indent] = [random.chance(0.35), random.chance(0.7), random.pick([0, 0, 1])];
  const used = limits.map(() => random.pick([0.15, 0.5, 0.7, 0.9]));
  // Some makers print the conditions under the name, so that a parameter's first line has no figures.
  const underName = !roles.includes('conditions') && random.chance(0.4);
  const nests = random.chance(0.2);
  const [sharesUnit, several] = [random.chance(0.6), random.pick([0.1, 0.3, 0.6])];
  const section = random.chance(0.4) ? () => words(random, random.integer(1, 4)).toUpperCase() : names(random, 4);
  while (draft.rows < rows) {
    if (sectioned && (draft.rows === draft.headerRows || random.chance(0.2)))
      addSection(draft, { text: section(random), bold, align: 'left' });
    const [top, count] = [draft.rows, random.chance(several) ? random.pick([2, 2, 2, 3, 3, 4, 6]) : 1];
    const kinds = count > 1 && random.chance(0.25);
    const lead = Number(count > 1 && !kinds && random.chance(underName || nests ? 0.9 : 0.08));
    const add = (cell: Omit<DraftCell, 'row'>, line: number): number => draft.cells.push({ ...cell, row: top + line });
    const lines = repeated(count, (line) => line + lead);
    const filled = used.map((share) => random.chance(share));
    filled[random.integer(0, filled.length - 1)] = true;
    const varied = count > 1 && !lead && random.chance(0.7);
    for (const [column, role] of roles.entries()) {
      const columnSpan = roles[column + 1] === 'variant' && !varied ? 2 : 1;
      const shared = (text: string): number =>
        add({ column, columnSpan, rowSpan: count + lead, text, indent: role === 'name' && sectioned ? indent : 0 }, 0);
      const each = (make: () => string, inset = 0): void =>
        lines.forEach((line) => add({ column, columnSpan, text: make(), indent: inset }, line));
      if (role === 'name' && lead) {
        add({ column, columnSpan, text: name(random), indent: sectioned ? indent : 0 }, 0);
        each(
          () => (underName ? `(${conditions(random, 2)})` : random.pick([code, name])(random)),
          1 + (sectioned ? indent : 0),
        );
      } else if (role === 'name' && kinds) each(() => name(random));
      else if (role === 'name')
        shared(
          name(random) +
            (underName && random.chance(0.7) ? `${oneOf(random, '\n|\n| ')}(${conditions(random, 3)})` : ''),
        );
      else if (role === 'symbol' && kinds) each(() => symbol(random));
      else if (role === 'symbol' && random.chance(0.93)) shared(symbol(random));
      else if (role === 'variant' && varied) each(() => random.pick([code, condition])(random));
      else if (role === 'conditions' && count > 1 && !kinds && !(varied && roles.includes('variant')))
        each(() => conditions(random, 2));
      else if (role === 'conditions' && random.chance(0.75))
        shared(random.chance(0.8) ? conditions(random, 4) : sentence(random, random.integer(2, 10)));
      else if (role === 'unit' && sharesUnit) shared(unit(random));
      else if (role === 'unit') {
        const text = unit(random);
        each(() => text);
      } else if (role === 'note' && random.chance(0.3)) shared(`${random.integer(1, 9)}`);
    }
    for (const line of lines) {
      // A figure that several parts share is printed once.
      for (let part = 0, span; part < parts; part += span) {
        span = limits.length > 1 ? 1 : random.pick([1, parts - part, parts - part, random.integer(1, parts - part)]);
        if (top === draft.headerRows) span = 1;
        for (const [limit, has] of filled.entries()) {
          const text =
            has !== random.chance(0.05) || limits.length === 1 ? figureText(random, limits.length === 1) : placeholder;
          const column = first + part * limits.length + limit;
          if (text) add({ column, columnSpan: span, text, ...(span > 1 && { align: 'centre' }) }, line);
        }
      }
    }
    draft.groups.add(top);
    draft.rows += count + lead;
  }
  return draft;
}

export function pinTable(random: Random, mostColumns: number, mostRows: number): TableDraft {
  let pin = 0;
  const long = random.pick([0.1, 0.5]);
  const columns: [string, () => string][] = [
    ['Pin|No.|Pin No.|PIN', () => (random.chance(0.9) ? `${++pin}` : `${++pin}, ${++pin}`)],
    ['Name|Symbol|Mnemonic|NAME', () => signal(random)],
  ];
  if (random.chance(0.3)) columns.reverse();
  if (mostColumns > 4 && random.chance(0.5)) columns.push(['I/O|Type', () => oneOf(random, 'I|O|I/O|—|Power')]);
  const name = names(random, 5);
  columns.push([
    'Description|Function|DESCRIPTION',
    () => (random.chance(long) ? prose(random, random.integer(1, 3)) : name(random)),
  ]);
  const align = random.pick<Align>(['left', 'centre']);
  const draft = emptyDraft(columns.map((_, column) => (column < columns.length - 1 ? align : 'left')));
  draft.headerRows = 1;
  for (const rows = 1 + Math.max(2, Math.min(mostRows, random.integer(3, 20))); draft.rows < rows; draft.rows++) {
    const row = draft.rows;
    draft.groups.add(row);
    for (const [column, [heading, make]] of columns.entries())
      draft.cells.push({ row, column, text: row ? make() : oneOf(random, heading) });
  }
  return draft;
}

/** Ratings as a list with no header: a name, perhaps a symbol or a leader, and a figure with its unit. */
export function ratingList(random: Random, mostColumns: number, mostRows: number): TableDraft {
  const leaders = random.chance(0.6);
  const symbols = !leaders && mostColumns > 3 && random.chance(0.3);
  const draft = emptyDraft(symbols ? ['left', 'left', 'right'] : ['left', random.pick(['right', 'right', 'left'])]);
  const [plain, space] = [names(random, random.pick([2, 3, 5, 8])), oneOf(random, '| ')];
  const name = (): string =>
    plain(random) + random.pick(['', '', '', `, ${symbol(random)}`, ' (Note 2)', ` (${condition(random)})`]);
  const amount = (): string => `${oneOf(random, '|||–|+')}${number(random)}${space}${unit(random)}`;
  for (const rows = Math.max(3, Math.min(mostRows, random.integer(3, 14))); draft.rows < rows;) {
    const nested = random.chance(0.18);
    if (nested) addSection(draft, { text: name(), align: 'left' });
    for (let left = nested ? random.integer(2, 3) : 1; left > 0; left--) {
      const texts = [
        name(),
        ...(symbols ? [symbol(random)] : []),
        random.pick([
          amount(),
          amount(),
          amount(),
          `${amount()} to ${amount()}`,
          `${amount()} to ${amount()}`,
          `${amount()} to ${symbol(random)} + ${amount()}`,
          random.pick([symbol, name])(random),
        ]),
      ];
      for (const [column, text] of texts.entries())
        draft.cells.push({ row: draft.rows, column, text, indent: Number(nested && !column) });
      draft.rows++;
    }
  }
  return { ...draft, leaders };
}

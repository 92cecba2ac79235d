import { parse } from 'yaml';
import type { Spelling } from '../domain/entity.js';
import { FactloomError } from '../domain/errors.js';
import { ENTITY_TYPES, type EntityType } from '../domain/fact.js';
import { isSuccessionDate, SUCCESSION_DATE_FORM, SUCCESSION_KINDS, type SuccessionKind } from '../domain/ownership.js';
import { Aliases, type AliasGroup } from './aliases.js';
import { isShipped, type SuccessionEntries } from './listed-successions.js';
import { Ownership } from './ownership.js';
import { normalizeSpaces } from './rules/rules.js';
import { spellingOf } from './spelling.js';

const SUCCESSOR_KEYS = { renamed: 'to', acquired: 'by' } as const;
const isOff = (value: unknown): boolean => typeof value === 'string' && /^(?:off|no|false)$/i.test(value);

/** Adds what stands under the heading "Renamed" or "Acquired" of an aliases file. */
function readSuccessions(
  entries: SuccessionEntries,
  kind: SuccessionKind,
  content: unknown,
  refuse: (problem: string) => never,
): void {
  const key = SUCCESSOR_KEYS[kind];
  const form = `Write it as "Company: { ${key}: Other company, date: 2016-09-19 }", and quote a name that has a comma.`;
  const fieldsOf = (value: unknown, problem: string): [string, unknown][] =>
    value && typeof value === 'object' && !Array.isArray(value) ? Object.entries(value) : refuse(`${problem} ${form}`);
  if (isOff(content)) return void entries.off.push({ kind });

  for (const [name, value] of content ? fieldsOf(content, `an entry under ${kind} companies is malformed.`) : []) {
    const malformed = `the entry "${name}" is malformed.`;
    const predecessor = spellingOf('Organization', name) ?? refuse(`${malformed} ${form}`);
    if (isOff(value)) {
      if (!isShipped(kind, predecessor))
        refuse(`no shipped case says that "${name}" was ${kind}, so none can be off. docs/linking.md lists them.`);
      entries.off.push({ kind, company: predecessor });
      continue;
    }
    const fields = Object.fromEntries(fieldsOf(value, malformed).map(([field, text]) => [field.toLowerCase(), text]));
    const { [key]: other, date, source = '', ...unknown } = fields;
    const successor = typeof other === 'string' ? spellingOf('Organization', other) : undefined;
    if (!successor || typeof source !== 'string' || Object.keys(unknown).length > 0)
      return refuse(`${malformed} ${form}`);
    if (typeof date !== 'string' || !isSuccessionDate(date))
      return refuse(`the entry "${name}" needs a date. ${SUCCESSION_DATE_FORM}`);
    entries.listed.push({ predecessor, kind, successor, date, source, origin: 'aliases' });
  }
}

/** The company whose entry closes a cycle. The shipped cases are applied first, so that a user's entry is named. */
function circularEntry({ successions: { listed, names } }: Aliases): string | undefined {
  const company = (name: Spelling) => ({ keys: [names.of(name)], entities: [], name: name.text });
  const steps = listed.map((entry) => ({
    ...entry,
    predecessor: company(entry.predecessor),
    successor: company(entry.successor),
  }));
  return new Ownership(steps.toReversed()).circular[0]?.predecessor.name;
}

const ENTRY_FORM = 'Write it as "Name: [other name, another name]".';

/** Reads YAML of the form `Organization: { Name to show: [other name, …] }`, and the headings `Renamed` and `Acquired`. */
export function parseAliases(yaml: string, file: string): Aliases {
  const refuse = (problem: string): never => {
    throw new FactloomError('BAD_INPUT', `${file}: ${problem}`);
  };
  // YAML forbids indenting with tabs, which editors insert unseen.
  const spaced = yaml.replace(/^[ \t]+/gm, (indent) => indent.replaceAll('\t', '  '));
  let content: unknown;
  try {
    // Every scalar is text: a part such as 1E10 or 0402 is no number.
    content = parse(spaced, { schema: 'failsafe', logLevel: 'error' });
  } catch (error) {
    refuse(`${(error as Error).message}\nCorrect the YAML.`);
  }
  const isEmpty = (value: unknown): boolean => value === null || value === '';
  const entries = (value: unknown, expected: string): [string, unknown][] => {
    if (isEmpty(value)) return [];
    return typeof value === 'object' && !Array.isArray(value) ? Object.entries(value!) : refuse(expected);
  };
  const groupOf = (type: EntityType, shown: string, others: unknown): AliasGroup =>
    [shown, ...[others].flat().filter((name) => !isEmpty(name))].map((name) => {
      const spelling = typeof name === 'string' ? spellingOf(type, name) : undefined;
      if (!spelling) return refuse(`the entry "${shown}" has something that is not a name. ${ENTRY_FORM}`);
      const written = normalizeSpaces(name as string);
      return written.includes(';')
        ? refuse(`the entry "${shown}" has a semicolon. ${ENTRY_FORM}`)
        : { ...spelling, written };
    });

  const successions: SuccessionEntries = { listed: [], off: [] };
  const groups = entries(content, 'begin with an entity type, such as "Organization:".').flatMap(([heading, names]) => {
    const kind = SUCCESSION_KINDS.find((name) => name === heading.toLowerCase());
    if (kind) {
      readSuccessions(successions, kind, names, refuse);
      return [];
    }
    const type: EntityType =
      ENTITY_TYPES.find((name) => name.toLowerCase() === heading.toLowerCase()) ??
      refuse(
        `"${heading}" is no entity type. Use one of ${ENTITY_TYPES.join(', ')}, or Renamed or Acquired, and indent the entries under it.`,
      );
    return entries(names, `an entry under ${heading} is malformed. ${ENTRY_FORM}`).map(([shown, others]) =>
      groupOf(type, shown, others),
    );
  });
  const aliases = new Aliases(groups, successions);
  const circular = successions.listed.length > 0 && circularEntry(aliases);
  return circular
    ? refuse(
        `with the entry "${circular}", a company would succeed itself. Take an entry out, or switch a shipped case off.`,
      )
    : aliases;
}

import { badInput } from '../domain/errors.js';

const LEVELS = /^([A-HY])(?:(\d\d)(?:([A-Z])(?:0*(\d{1,4})(?:\/(\d{2,6})?)?)?)?)?$/;

/** The prefix of the IPC or CPC symbols at or below this one. A main group, /00 or bare, covers its subgroups. */
export function symbolPrefix(symbol: string | null | undefined): string | undefined {
  if (typeof symbol !== 'string') return undefined;
  const [, section, digits = '', letter = '', group, subgroup = ''] =
    LEVELS.exec(symbol.replace(/\s/g, '').toUpperCase()) ?? [];
  if (!section)
    throw badInput(`"${symbol}" is no IPC or CPC symbol. Give one such as "H01", "H01L", "H01L 29" or "H01L 29/06".`);
  return section + digits + letter + (group ? ` ${group}/${subgroup === '00' ? '' : subgroup}` : '');
}

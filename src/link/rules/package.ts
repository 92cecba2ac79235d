import { findPackageNames, packageKey, packageName } from '../../values/package.js';
import type { EntityRules } from './rules.js';

/** A package's name without what is printed around it: a second standard name, or the word "package". */
function bareName(value: string): string {
  const text = value.trim().replace(/^JEDEC |(?<=\S) (?:package|case)$/gi, '');
  const names = findPackageNames(text).map(([name]) => name);
  const rest = names.reduce((left, name) => left.replace(name, ''), text);
  return new Set(names.map(packageKey)).size === 1 && !packageKey(rest) ? names[0]! : text;
}

/** A package is identified by the usual one of its standard names: TO-236AB is SOT-23. */
export const packageRules: EntityRules = {
  normalize: (value) => (packageKey(value) ? packageName(bareName(value)) : ''),
  anchor: ({ text }) => packageKey(text).toUpperCase(),
  nameScore: (text) => text.length + (/\p{Ll}/u.test(text) ? 0.5 : 0),
};

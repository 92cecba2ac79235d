import { packageName, splitPackage } from '../values/package.js';

/** JEDEC suffixes that keep the footprint, as in TO-220AB and DO-201AD. F and FP mean a different body. */
const VARIANT = /^A[A-Z]?$/;
/** Some makers count the SOT-223's tab as a pin, and some do not. */
const WITH_TAB = /^SOT-223-[34]$/;

const usualName = (name: string): string => packageName(name).toUpperCase();

/** Whether a name adds a pin count to a family, as SOIC-8 does to SOIC. SOT-23-5 is not a SOT-23. */
export function countsPinsOf(name: string, family: string): boolean {
  const [own, other] = [splitPackage(usualName(name)), splitPackage(usualName(family))];
  return Boolean(own.pins) && !other.pins && own.family === other.family && !/\d/.test(other.family);
}

/** Whether a package is a more exact form of another, so that a search for the other should find it. */
export function isFormOf(name: string, asked: string): boolean {
  const [own, other] = [usualName(name), usualName(asked)];
  const isVariant = /\d$/.test(other) && own.startsWith(other) && VARIANT.test(own.slice(other.length));
  return isVariant || (WITH_TAB.test(own) && other === 'SOT-223') || countsPinsOf(name, asked);
}

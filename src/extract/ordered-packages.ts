import type { DocumentClass } from '../domain/document-class.js';
import type { Fact } from '../domain/fact.js';
import { groupsOf } from '../domain/grouped-by.js';
import { type Orderable, ORDERABLES } from '../domain/orderable.js';
import type { DocumentRecord } from '../domain/record.js';
import { findPackageNames, nameWithPins, packageKey, packageType, splitPackage } from '../values/package.js';

/** Only rows under the usual headings of an ordering table reach this confidence. */
const SURE_ROW = 0.8;

/** A package with a standard name, from a row of an ordering table. */
interface OrderedPackage {
  name: string;
  pins?: number;
  row: DocumentRecord;
}

function orderedIn(row: DocumentRecord): OrderedPackage | [] {
  const { package: printed = '', pins } = row.columns as Partial<Orderable>;
  const [name] = (row.kind === ORDERABLES && row.confidence >= SURE_ROW && findPackageNames(printed)[0]) || [];
  return name ? { name: packageType.parse(name)!.value, pins: splitPackage(name).pins ?? pins, row } : [];
}

/** Whether the two name the same package. Either may leave out the pin count. */
function isSame(fact: Fact, { name, pins }: OrderedPackage): boolean {
  const own = splitPackage(nameWithPins(fact));
  const isOfFamily = own.family === splitPackage(name).family && (!own.pins || !pins || own.pins === pins);
  return isOfFamily || packageKey(fact.value) === packageKey(name);
}

/** Whether one is a variant of the other, as TSOP(II) is of TSOP, and TO-220AB of TO-220. */
function isVariant({ value }: Fact, { name }: OrderedPackage): boolean {
  const [longer, shorter] = [value, name].map((each) => splitPackage(each).family).sort((a, b) => b.length - a.length);
  return longer !== shorter && longer!.startsWith(shorter!) && !/\d/.test(longer!.charAt(shorter!.length));
}

/** If the name has no pin count, the count becomes a condition, or a suffix where it tells two packages apart. */
function factOf(label: string, { name, pins, row }: OrderedPackage, families: readonly string[]): Fact {
  const { score, confidence, page, box } = row;
  const isOneOfSeveral = families.filter((each) => each === splitPackage(name).family).length > 1;
  const counted = isOneOfSeveral ? { value: `${name}-${pins}` } : { qualifiers: { condition: `${pins} pins` } };
  const found = { label, value: name, text: name, score, confidence, rank: 0, status: 'accepted' as const, page, box };
  return { ...found, entityType: 'Package', ...(pins && !/\d/.test(name) && counted) };
}

/** Accepts every package in the datasheet's ordering table, whatever score the network gave its name. */
export function withOrderedPackages({ labels }: DocumentClass, facts: Fact[], rows: readonly DocumentRecord[]): Fact[] {
  const label = labels.find(({ entity }) => entity === 'Package')?.name;
  const ordered = groupsOf(rows.flatMap(orderedIn), ({ name }) => packageKey(name)).flatMap((same) =>
    groupsOf(same, ({ pins }) => String(pins)).map(([first]) => first!),
  );
  if (!label || !ordered.length) return facts;
  const own = facts.filter((fact) => fact.label === label);
  const accepted = own
    .filter(({ status }) => status === 'accepted')
    .map((fact) => {
      const confirming = ordered.filter((each) => isSame(fact, each)).map(({ row }) => row.confidence);
      return { ...fact, confidence: Math.max(fact.confidence, ...confirming) };
    });
  const names = [...accepted.map(({ value }) => value), ...ordered.map(({ name }) => name)];
  const families = names.map((name) => splitPackage(name).family);
  for (const each of ordered)
    if (!accepted.some((fact) => isSame(fact, each) || isVariant(fact, each)))
      accepted.push(factOf(label, each, families));
  const others = own.filter(({ value }) => !accepted.some((fact) => fact.value === value));
  const ranked = [...accepted, ...others].map((fact, i) => ({ ...fact, rank: i + 1 }));
  return labels.flatMap(({ name }) => (name === label ? ranked : facts.filter((fact) => fact.label === name)));
}

import type { DocumentClass, Label } from '../../domain/document-class.js';
import type { Random } from '../../domain/random.js';
import type { Fields, GeneratedDocument } from '../truth.js';
import { setBill } from './business/bill.js';
import { FormBuilder, type Entry } from './business/form-builder.js';
import { inventedRole, setForm, setLetter } from './business/form.js';
import { BUYER, ISSUER, RECIPIENT, type Role, ROLES } from './business/roles.js';
import { variant } from './wording.js';

const MAX_LABELS = 8;
/** The probability that a label's aliases include the exact caption that the document prints. */
const KNOWN_CAPTION = 0.85;

const isParty = (role: Role): boolean =>
  [ISSUER, RECIPIENT].some(({ name, address }) => role === name || role === address);

/** A label as somebody might define it, with only some of the captions in use. */
function labelFor(role: Role, entry: Entry | undefined, others: readonly Role[], random: Random): Label {
  const some = (captions: string, share: number): string[] => captions.split(' | ').filter(() => random.chance(share));
  const known = entry?.caption && random.chance(KNOWN_CAPTION) ? [entry.caption] : [];
  const aliases = [...new Set([...some(role.captions, random.between(0.1, 0.7)), ...known])];
  const warned = random.chance(0.35) ? others.filter(({ type }) => type === role.type) : [];
  const patterned = role.type === 'identifier' && entry?.truth && random.chance(0.15);
  return {
    name: variant(random, role.names),
    description: role.descriptions && random.chance(0.6) ? variant(random, role.descriptions) : undefined,
    type: patterned
      ? 'pattern'
      : role.type === 'text' && entry?.lines.length === 1 && random.chance(0.3)
        ? 'line'
        : role.type,
    ...(patterned && { pattern: entry.truth.replace('+', '\\+').replace(/\d/g, '\\d').replace(/[A-Z]/g, '[A-Z]') }),
    cardinality: random.chance(0.1) ? 'many' : 'one',
    aliases,
    unlike: warned.flatMap(({ captions }) => some(captions, 0.6)).filter((caption) => !aliases.includes(caption)),
    codes: [],
    entity: random.chance(0.7) ? role.entity : undefined,
  };
}

/** A made-up bill, form or letter, with a class made up for it alone. Some of the class's fields are not on the page. */
export function generateBusinessDocument(random: Random): GeneratedDocument & { documentClass: DocumentClass } {
  const form = new FormBuilder(random);
  random.pick([setBill, setBill, setBill, setForm, setForm, setLetter])(form);
  const printed = form.entries.map(({ role }) => role);
  const absent = [...Object.values(ROLES), inventedRole(form), inventedRole(form)].filter(
    (role) => !printed.includes(role) && !(printed.includes(BUYER.name) && isParty(role)) && random.chance(0.2),
  );
  // Most classes want these, whatever else they leave out.
  const usual = [ROLES.issuer, ROLES.issuerAddress, BUYER.name, ROLES.issued, ROLES.total].filter(
    (role) => printed.includes(role) && random.chance(0.6),
  );
  const ranked = new Set([...usual, ...random.shuffled([...printed, ...absent])]);
  const roles = [...ranked].slice(0, random.integer(3, MAX_LABELS));
  const labels = new Map<string, Label>();
  const fields: Fields = {};
  for (const role of roles) {
    const entry = form.entries.find((each) => each.role === role);
    const others = printed.filter((other) => other !== role);
    const label = labelFor(role, entry, others, random);
    labels.set(label.name, label);
    fields[label.name] = entry?.truth ? [entry.truth] : [];
  }
  return {
    documentClass: { name: 'business', signs: [], pages: 1, labels: [...labels.values()] },
    pages: [form.setter.page(1)],
    truth: { fields },
  };
}

import { repeated, sometimesBy, variant } from '../wording.js';
import { ARRANGEMENTS, type FormBuilder, type Entry } from './form-builder.js';
import { setAddressee, setLetterhead } from './parties.js';
import { BUYER, GOODS, ISSUER, RECIPIENT, REMARKS, type Role, ROLES, SUPPLIER, TITLES } from './roles.js';

/** The numbers and dates at the head of a bill or a letter. */
export function references(form: FormBuilder): Entry[] {
  const { random, style } = form;
  const day = random.integer(11_000, 21_000);
  const sometimes = sometimesBy(random);
  const entries = [
    ...sometimes(0.9, () => form.state(ROLES.number, style.code())),
    ...sometimes(0.95, () => form.state(ROLES.issued, style.date(day), random.chance(0.3))),
    ...sometimes(0.35, () => form.state(ROLES.due, style.date(day + random.integer(7, 60)))),
    ...sometimes(0.2, () => form.state(ROLES.delivered, style.date(day + random.integer(-20, 20)))),
    ...sometimes(0.4, () => form.state(ROLES.order, style.code())),
    ...sometimes(0.3, () => form.state(ROLES.account, style.code())),
    ...sometimes(0.35, () => form.state(ROLES.contact, style.person())),
    ...sometimes(0.2, () => form.state(ROLES.terms, style.any('text'))),
  ];
  return random.chance(0.4) ? random.shuffled(entries) : entries;
}

function setItems(form: FormBuilder, y: number): { y: number; cents: number } {
  const { random, style, whole } = form;
  const signed = random.chance(0.25);
  const row = (cells: string[], bold = false): void => {
    cells
      .slice(1)
      .forEach((cell, i) => form.lines([cell], { x: 300 + 85 * i, width: 80 }, y, { align: 'right', bold }));
    y = form.lines([cells[0]!], whole, y, { bold });
  };
  row(
    [
      'Description | Item | Article',
      'Qty | Quantity | Units',
      'Unit price | Price | Rate',
      'Amount | Total | Line total',
    ].map((heads) => variant(random, heads)),
    true,
  );
  const amounts = repeated(random.pick([1, 1, 2, 3, 4, 7]), () => {
    const count = random.pick([1, 1, 1, 2, 3, 10]);
    const price = random.integer(2, random.pick([200, 3000])) * random.pick([1, 10, 50]);
    const item = `${random.chance(0.3) ? style.code().truth : ''} ${variant(random, GOODS)} ${style.words(0, 2)}`;
    row([item, String(count), ...[price, count * price].map((cents) => style.money(cents, signed).lines[0]!)]);
    return count * price;
  });
  return { y, cents: amounts.reduce((a, b) => a + b) };
}

function setSums(form: FormBuilder, net: number, y: number): number {
  const { random, style, size } = form;
  const column = random.chance(0.75) ? form.halves[1] : form.whole;
  const signed = random.chance(0.4);
  const arrangement = random.pick(['spread', 'spread', 'spread', 'tabbed', 'inline'] as const);
  const sum = (role: Role, cents: number): Entry => form.state(role, style.money(cents, signed));
  const changes = (
    [
      [ROLES.discount, 0.2, -0.1],
      [ROLES.shipping, 0.2, 0.04],
      [ROLES.tax, 0.8, random.pick([0, 0.05, 0.077, 0.19, 0.2])],
    ] as const
  )
    .filter(([, probability]) => random.chance(probability))
    .map(([role, , share]) => ({ role, cents: Math.round(net * share) }));
  const total = changes.reduce((all, { cents }) => all + cents, net);
  const parts = changes.length
    ? [sum(ROLES.subtotal, net), ...changes.map(({ role, cents }) => sum(role, Math.abs(cents)))]
    : [];
  y = form.fields(parts, arrangement, column, y);
  if (random.chance(0.04)) return y;
  const emphasis = { bold: random.chance(0.5), size: size * random.pick([1, 1, 1.3]) };
  y = form.fields([sum(ROLES.total, total)], arrangement, column, y, emphasis);
  const paid = Math.round(total * random.pick([0, 0.3, 0.5, 1]));
  return random.chance(0.35)
    ? form.fields([sum(ROLES.paid, paid), sum(ROLES.balance, total - paid)], arrangement, column, y)
    : y;
}

/** An invoice, an order or a quotation. */
export function setBill(form: FormBuilder): void {
  const { random, whole, halves, step, size } = form;
  const [near, far] = random.chance(0.75) ? halves : [halves[1], halves[0]];
  const title = (column = whole, y = 40): number =>
    form.lines([variant(random, TITLES)], column, y, {
      size: size * random.between(1, 2.2),
      bold: true,
      align: random.pick(['left', 'centre']),
    });
  const [from, to] = random.chance(0.15) ? [BUYER, SUPPLIER] : [ISSUER, RECIPIENT];
  const centred = random.chance(0.45);
  let y = centred
    ? setLetterhead(form, from, whole, 40, 'centre')
    : setLetterhead(form, from, near, 40, random.chance(0.8) ? 'left' : 'right');
  y += step * random.between(0, 2);
  y = centred || random.chance(0.5) ? title(whole, y) : Math.max(y, title(far));
  y += step * random.between(0, 1.5);
  const addressed = to === SUPPLIER || random.chance(0.8) ? setAddressee(form, to, near, y) : y;
  if (random.chance(0.25))
    y = Math.max(addressed, setAddressee(form, { address: ROLES.deliveryAddress }, far, y)) + step;
  const beside = y < addressed;
  y = Math.max(addressed, form.fields(references(form), random.pick(ARRANGEMENTS), beside ? far : whole, y));
  const items = setItems(form, y + step);
  y = setSums(form, items.cents, items.y + step * random.between(0, 1.5));
  form.lines(
    repeated(random.integer(0, 2), () => variant(random, REMARKS)),
    whole,
    y + 2 * step,
  );
}

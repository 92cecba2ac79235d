import { folded } from '../../../values/folding.js';
import { sometimesBy, variant } from '../wording.js';
import type { Column } from '../typesetter.js';
import type { FormBuilder } from './form-builder.js';
import { type Party, REMARKS, type Role, ROLES } from './roles.js';

/** The issuer's name, its address and how to reach it. Returns where the next line would go. */
export function setLetterhead(
  form: FormBuilder,
  issuer: Required<Party>,
  column: Column,
  y: number,
  align: 'left' | 'centre' | 'right',
): number {
  const { random, style, size } = form;
  const sometimes = sometimesBy(random);
  const captioned = (role: Role, value = style.code()): string =>
    `${form.captionOf(form.state(role, value))} ${value.truth}`;
  const name = form.state(issuer.name, style.firm(), !random.chance(0.1));
  const words = name.truth.split(' ');
  const broken = words.length > 3 && random.chance(0.15);
  const lines = broken
    ? [words.slice(0, 2).join(' '), words.slice(2).join(' ')]
    : [name.truth + sometimes(0.12, () => ` (${style.code().truth})`).join('')];
  const logo = sometimes(0.25, () =>
    random.pick([words[0]!, style.words(1, 2), variant(random, REMARKS), style.code().truth]),
  );
  y =
    form.lines(logo, column, y, { align, size: size * random.between(1, 2.4) }) +
    logo.length * size * random.between(0, 2);
  y = form.lines(name.caption ? [form.captionOf(name)] : [], column, y, { align });
  const large = column.width > 300 || name.truth.length < 28 ? random.pick([1, 1, 1.15, 1.4, 1.7]) : 1;
  y = form.lines(lines, column, y, { align, size: size * large, bold: random.chance(0.5) });

  const registration = sometimes(0.55, () =>
    random.chance(0.65) ? captioned(ROLES.taxNumber) : `(${style.code().truth})`,
  );
  const host = `${folded(words[0]!)}.example`;
  const details = [
    ...sometimes(0.1, () => style.words(2, 4)),
    ...registration.splice(0, Number(random.chance(0.5))),
    ...(random.chance(0.92) ? form.state(issuer.address, style.address(), true).lines : []),
    ...random.shuffled([
      ...sometimes(
        0.7,
        () => captioned(ROLES.phone, style.phone()) + sometimes(0.3, () => ` Fax: ${style.phone().truth}`).join(''),
      ),
      ...sometimes(0.3, () => variant(random, `www.${host} | info@${host} | Email: office@${host}`)),
      ...registration,
    ]),
  ];
  const inOneLine = column.width > 300 && details.join(' · ').length < 95 && random.chance(0.3);
  return form.lines(inOneLine ? [details.join(variant(random, ' ·  |  -  | , '))] : details, column, y, { align });
}

/** An address, mostly below its owner's name, under a caption or, as in a window envelope, under none. */
export function setAddressee(
  form: FormBuilder,
  { name: nameRole, address: addressRole }: Party,
  column: Column,
  y: number,
): number {
  const { random, style } = form;
  const value = random.chance(0.7) ? style.firm() : style.person();
  const address = form.state(addressRole, style.address(), nameRole === ROLES.recipient && random.chance(0.45));
  const named = !address.caption || random.chance(nameRole ? 0.85 : 0.5);
  if (nameRole && named) form.state(nameRole, value).caption = address.caption;
  const block = { ...address, lines: [...(named ? value.lines : []), ...address.lines] };
  return form.fields([block], random.pick(['stacked', 'stacked', 'tabbed', 'inline']), column, y);
}

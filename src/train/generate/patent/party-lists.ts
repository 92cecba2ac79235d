import type { Random } from '../../../domain/random.js';
import { ideographs, inventedWord, listed, repeated, variant } from '../wording.js';
import { type Address, company, type Party } from './parties.js';

export type Role = 'applicant' | 'inventor' | 'representative';

/** Prints one document's lists of names in a consistent style, and collects each name as it is printed. */
export class PartyPrinter {
  printed: string[] = [];
  /** One random number for each of the document's style choices, so that all its lists look alike. */
  private readonly choices: number[];

  constructor(readonly random: Random) {
    this.choices = repeated(8, () => random.next());
  }

  uses(which: number, probability: number): boolean {
    return this.choices[which]! < probability;
  }

  note(name: string): string {
    this.printed.push(name);
    return name;
  }

  /** "Hans Meier". */
  direct({ name, given = [], suffix, degree }: Party, capitals = false): string {
    const text = [...given, capitals ? name.toUpperCase() : name].join(' ') + (suffix ? `, ${suffix}` : '');
    return (degree ? `${degree} ` : '') + this.note(text);
  }

  /** "Meier, Hans", with `between` between several given names. */
  inverted({ name, given, degree }: Party, capitals = false, comma = ', ', between = ' '): string {
    const surname = capitals ? name.toUpperCase() : name;
    const text = this.note(given ? surname + comma + given.join(between) : surname);
    return degree ? `${text}${this.uses(7, 0.7) ? ',' : ''} ${degree}` : text;
  }

  /** "8000 Zürich" or "Austin, TX 78701". */
  town({ postcode, city, state, office }: Address): string {
    if (state) return `${city}, ${state[1]} ${postcode}`;
    if (office === 'GB' || office === 'JP') return `${city} ${postcode}`;
    return `${this.uses(0, 0.4) ? `${office}-` : ''}${postcode} ${city}`;
  }

  street({ street, building }: Address, between: string): string {
    return building ? building + between + street : street;
  }
}

/** One office's way to print a list of names and addresses. */
type NameFormat = (print: PartyPrinter, parties: Party[], role: Role) => string;

/** Groups the parties that share an address: an attorney is often followed by a firm. */
const withFirm = (parties: Party[], role: Role): Party[][] =>
  role === 'representative' ? [parties.slice(-2)] : parties.map((party) => [party]);
const etAl = (print: PartyPrinter, party: Party, role: Role): string =>
  role === 'representative' && party.given && print.uses(1, 0.4) ? ' et al' : '';

/** "Ann B. Lee, Austin; Tom Ray, Dallas, both of Tex." */
const american: NameFormat = (print, parties, role) => {
  if (role === 'representative')
    return parties
      .map((party) => print.direct(party) + (party.given && print.uses(1, 0.05) ? ', Esq.' : ''))
      .join('; ');
  const modern = print.uses(2, 0.5);
  const region = ({ state, office, country }: Address): string =>
    modern ? `${state ? `, ${state[1]}` : ''} (${office})` : `, ${state?.[0] ?? country}`;
  const named = (party: Party): string => print.direct(party, modern && print.uses(3, 0.2));
  if (parties.length > 1 && role === 'inventor' && print.uses(4, modern ? 0.2 : 0.8)) {
    const { address } = parties[0]!;
    const all = parties.length > 2 ? 'all of' : 'both of';
    if (print.uses(5, 0.45)) return `${parties.map(named).join('; ')}, ${all} ${address.city}${region(address)}`;
    const each = parties.map((party) => named(party) + (print.random.chance(0.25) ? '' : `, ${party.address.city}`));
    return `${each.join('; ')}, ${all}${region(address).replace(/^,/, '')}`;
  }
  if (role === 'applicant' && modern && print.uses(5, 0.1))
    return parties.map((party) => `${named(party)} (${party.address.office})`).join('; ');
  const full = role === 'inventor' && print.uses(6, 0.25);
  return parties
    .map(
      (party) =>
        `${named(party)}, ${full ? `${party.address.street}, ` : ''}${party.address.city}${region(party.address)}${full ? ` ${party.address.postcode}` : ''}`,
    )
    .join('; ');
};

/** A name, then its address on lines of its own, down to "(DE)". */
const european: NameFormat = (print, parties, role) =>
  withFirm(parties, role)
    .map((group, _, groups) => {
      const { address } = group[0]!;
      const names = group.map(
        (party, i) =>
          print.inverted(party, !i && print.uses(3, 0.4), ', ', print.uses(0, 0.3) ? ', ' : ' ') +
          etAl(print, party, role),
      );
      // A firm with a long name often takes two lines.
      if (role === 'representative' && print.random.chance(0.5))
        names.push(names.pop()!.replace(/ (?=Patentanw|Anwalts)|(?<=.{22}) (?=\p{Lu}.{8})/u, '\n'));
      const street =
        role === 'inventor' && print.uses(4, 0.5) ? [] : [print.street(address, print.uses(5, 0.7) ? '\n' : ', ')];
      const employer =
        role === 'inventor' && print.uses(1, 0.25)
          ? [(print.random.chance(0.7) ? 'c/o ' : '') + company(print.random, address.office).name]
          : [];
      const bullet = groups.length > 1 && print.uses(2, 0.65) ? '• ' : '';
      return (
        bullet +
        [...names, ...employer, ...street, `${print.town(address)} (${address.office})`].join(
          print.uses(6, 0.12) ? ',\n' : '\n',
        )
      );
    })
    .join('\n');

/** "LEE, Ann, B. [US/US]; 1 Elm Road, Austin, TX 78701 (US)." */
const international: NameFormat = (print, parties, role) =>
  withFirm(parties, role)
    .map(([party, firm]) => {
      const { address } = party!;
      const nationality =
        role === 'applicant' || (role === 'inventor' && print.uses(2, 0.6))
          ? ` [${address.office}/${address.office}]`
          : '';
      const name =
        print.inverted({ ...party!, degree: undefined }, true, ', ', print.uses(3, 0.7) ? ', ' : ' ') +
        etAl(print, party!, role).replace('et al', print.uses(5, 0.7) ? 'et al.' : 'usw.');
      // Pages in other scripts give each name in their own, and then in Latin letters.
      const misread = (): string =>
        print.uses(0, 0.65) ? '' : `${inventedWord(print.random).toUpperCase()}, ${inventedWord(print.random)}`;
      const native = (): string =>
        print.uses(0, 0.35) ? ideographs(print.random, print.random.integer(2, 8)) : misread();
      if (print.uses(4, 0.25))
        return `${native()} (${name.replace(/(.*)( et al\.| usw\.)$|$/, '$1)$2')}${nationality}; ${address.postcode} ${native()} ${native()} 12, ${address.city} (${address.office}).`;
      return `${name}${nationality}; ${firm ? `${print.direct(firm)}, ` : ''}${print.street(address, ', ')}, ${print.town(address)} (${address.office}).`;
    })
    .join(' ');

/** "Meier, Hans, Dr., 80331 München, DE; …", running on or one to a line. */
const german: NameFormat = (print, parties, role) =>
  withFirm(parties, role)
    .map((group) => {
      const { address } = group[0]!;
      const names = group.map((party) =>
        role === 'representative' && print.uses(1, 0.5)
          ? print.direct(party)
          : print.inverted(party, print.uses(3, 0.3), print.uses(4, 0.6) ? ', ' : ' '),
      );
      const profession =
        role === 'representative' && group.at(-1)!.given && print.uses(6, 0.6)
          ? [variant(print.random, 'Pat.-Anw. | Patentanwalt | odvetnica | Pat.-Ass.')]
          : [];
      const street = print.uses(5, role === 'inventor' ? 0.2 : 0.5) ? [print.street(address, ', ')] : [];
      return [
        ...names,
        ...profession,
        ...street,
        print.random.chance(0.8) ? print.town(address) : address.city,
        address.office,
      ].join(', ');
    })
    .join(print.uses(2, 0.5) ? '; ' : ';\n');

/** One to a line, with a town and no more: "Meier, Hans, Baden" or "Hans Meier, 5400 Baden (CH)". */
const brief: NameFormat = (print, parties, role) =>
  withFirm(parties, role)
    .map((group) => {
      const { address } = group[0]!;
      const names = group.map((party) =>
        print.uses(2, role === 'inventor' ? 0.5 : 0.2) ? print.inverted(party) : print.direct(party),
      );
      const country =
        address.office !== 'CH' || print.uses(4, 0.4)
          ? ` (${address.state ? `${address.state[1]}, ` : ''}${address.office})`
          : '';
      return `${names.join(print.uses(5, 0.5) ? ', ' : ',\n')}, ${print.uses(3, 0.4) ? print.town(address) : address.city}${country}`;
    })
    .join('\n');

/** "Hans Meier, Seeweg 3" and then "5400 Baden (CH)", with or without a line for the street. */
const postal: NameFormat = (print, parties, role) =>
  withFirm(parties, role)
    .map((group) => {
      const { address } = group[0]!;
      const names = group.map((party) => print.direct(party)).join(print.uses(5, 0.5) ? ', ' : '\n');
      if (role === 'inventor' && print.uses(3, 0.5)) return `${names}, ${print.town(address)} (${address.office})`;
      const country = print.uses(4, 0.8) ? ` (${address.office})` : '';
      return `${names}${print.uses(2, 0.5) ? ', ' : '\n'}${print.street(address, print.uses(6, 0.5) ? '\n' : ', ')}\n${print.town(address)}${country}`;
    })
    .join(print.uses(1, 0.3) ? '\n\n' : '\n');

/** Inventors one to a line with no address; others with a postal address that ends in a country's name. */
const british: NameFormat = (print, parties, role) => {
  if (print.uses(3, 0.25)) {
    // Until 1979, a British specification opened with the applicants' own declaration.
    const names = listed(parties.map((party) => print.direct(inCapitals(party))));
    const { street, city } = parties[0]!.address;
    return role === 'applicant'
      ? `We, ${names}, a British Company, of ${street}, ${city}, do hereby declare the invention to be described in the following statement`
      : names;
  }
  if (role === 'inventor') return parties.map((party) => print.direct(party)).join('\n');
  return withFirm(parties, role)
    .map((group) => {
      const { address } = group[0]!;
      const incorporated =
        role === 'applicant' && !group[0]!.given && print.uses(2, 0.7)
          ? [`(Incorporated in ${address.state ? 'USA - Delaware' : address.country})`]
          : [];
      return [
        ...group.map((party) => print.direct(party)),
        ...incorporated,
        `${print.street(address, ', ')}, ${address.city}, ${address.postcode}, ${address.country}`,
      ].join('\n');
    })
    .join('\n\n');
};

const inCapitals = (party: Party): Party => ({
  ...party,
  name: party.name.toUpperCase(),
  given: party.given?.map((name) => name.toUpperCase()),
  degree: undefined,
});

/** "DUPONT JEAN, MARTIN PAUL et DURAND LUC." */
const french: NameFormat = (print, parties, role) => {
  const names = parties.map((party) => {
    const name = print.inverted(inCapitals(party), false, ' ');
    return role === 'applicant'
      ? `${name}${party.given ? '' : variant(print.random, ' Société anonyme |  Société par actions simplifiée | ')} — ${party.address.office}`
      : name;
  });
  return `${listed(names, ', ', ' et ')}.`;
};

/** "GARCÍA LÓPEZ, Juan; … y …", and applicants with their shares. */
const spanish: NameFormat = (print, parties, role) => {
  const named = (party: Party): string => print.inverted(party, print.uses(2, 0.6));
  if (role !== 'applicant')
    return print.uses(3, 0.6) ? listed(parties.map(named), ';\n', ' y\n') : listed(parties.map(named), '; ', ' y ');
  const share = print.uses(4, 0.6) ? ` (${(100 / parties.length).toFixed(1)}%)` : '';
  const withAddress = (party: Party): string =>
    `${named(party)}${share}\n${party.address.street}\n${print.town(party.address)}, ${party.address.office}`;
  return listed(parties.map(withAddress), ';\n', ' y\n');
};

/** "LEE, ANN B., US;" one to a line, or "Lee, Ann;Ray, Tom" with nothing else. */
const commonwealth: NameFormat = (print, parties, role) =>
  print.uses(2, 0.5)
    ? parties
        .map(
          (party) => print.inverted(inCapitals(party)) + (role === 'representative' ? '' : `, ${party.address.office}`),
        )
        .join(print.uses(3, 0.7) ? ';\n' : '\n')
    : parties
        .map(
          (party) =>
            print.inverted(party, print.uses(4, 0.4)) +
            (role === 'representative' && !party.given
              ? `, ${party.address.street}, ${print.town(party.address)}`
              : ''),
        )
        .join(print.uses(3, 0.5) ? ';' : '; ');

/** "TANAKA TARO", one to a line. */
const bare: NameFormat = (print, parties) =>
  parties.map((party) => print.inverted(print.uses(2, 0.7) ? inCapitals(party) : party, false, ' ')).join('\n');

export const NAME_FORMATS = {
  american,
  european,
  international,
  german,
  brief,
  postal,
  british,
  french,
  spanish,
  commonwealth,
  bare,
};
export type NameFormatId = keyof typeof NAME_FORMATS;

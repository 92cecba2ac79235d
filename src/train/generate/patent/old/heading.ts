import { repeated, variant } from '../../wording.js';
import type { FrontPage } from '../front-page.js';
import { daysAfter, isoOf, printedDate } from '../identifiers.js';
import { type Address, company, type Party, person } from '../parties.js';
import { titleIn } from '../prose.js';

const STATES =
  'N. Y./New York | N.Y./New York | Ill./Illinois | Ohio/Ohio | Pa./Pennsylvania | Mass./Massachusetts | N. J./New Jersey | N.J./New Jersey | Calif./California | Mich./Michigan | Conn./Connecticut | Del./Delaware | D. C./District of Columbia | Mo./Missouri | Wis./Wisconsin | Tex./Texas | Okla./Oklahoma | N. Mex./New Mexico | W. Va./West Virginia | R. I./Rhode Island | S. Dak./South Dakota | Minn./Minnesota';
const ABROAD = 'Germany | England | France | Switzerland | Sweden | Japan | Netherlands | Ontario, Canada | Italy';
/** A military inventor's service is printed in place of a town. */
const SERVICES = 'United States Navy | United States Army | U. S. Navy | of the United States Army';
const OWNERS =
  '@ Company | The @ Company | @ Corporation | @ Manufacturing Company | @ @ Works | @ Electric & Manufacturing Company | @ Telephone Laboratories, Incorporated | @ Corporation of America | @ Mining and Manufacturing Company | A. B. du @ de @ and Company | @ & Co., Inc. | The @ Tire & Rubber Company | @ Brothers | @ Oil Company of California | @ Business Machines Corporation | @, @ & Company | @ Aktiengesellschaft | N. V. @ @ | @ Research and Engineering Company | @ @ Limited | the United States of America as represented by the Secretary of the Navy | the United States of America as represented by the United States Atomic Energy Commission | the firm @ A. G. | @ @ (Research and Development) Limited | @ (Great Britain) Limited | @ Corporation (@ Kabushiki Kaisha) | Board of Regents of the University of @ | @ Research Foundation | Societe Anonyme des Etablissements @';
/** The years in which the USPTO had reached each half million of its numbers, from none. */
const HALF_MILLIONS = [1860, 1893, 1911, 1924, 1935, 1950, 1961, 1970, 1976];

/** The words of the heading of one made-up US patent from before 1971. Each method notes what it states. */
export class Heading {
  readonly filed: Date;
  readonly issued: Date;
  readonly number: string;
  readonly title: string;
  readonly inventors: Party[];
  /** Until 1933 the names are in capitals, with "OF" before a town and with states spelt out. */
  readonly inCapitals: boolean;

  constructor(
    private readonly front: FrontPage,
    readonly year: number,
  ) {
    const { random } = front;
    this.inCapitals = year < 1933;
    this.issued = daysAfter(new Date(`${year}-01-01`), random.integer(0, 364));
    this.filed = daysAfter(this.issued, -random.integer(60, 1800));
    const halves = HALF_MILLIONS.findLastIndex((reached) => reached <= year);
    const serial = (low: number, high: number): string => random.integer(low, high).toLocaleString('en-US');
    this.number =
      year > 1933 && random.chance(0.12)
        ? random.pick([`Des. ${serial(90e3, 219e3)}`, `Re. ${serial(19e3, 27e3)}`, `Plant Pat. ${serial(100, 2999)}`])
        : serial(Math.max(1e4, halves * 5e5), (halves + 1) * 5e5 - 1);
    this.title = titleIn(random, 'en')
      .toUpperCase()
      .replace(/^(.{20,110}) .{20,}$/, '$1');
    this.inventors = repeated(random.pick([1, 1, 1, 1, 2, 2, 3, 4, 5]), () => person(random, 'US'));
    front.state('publication_number', this.number);
    front.state('publication_date', isoOf(this.issued));
    front.state('title', this.title);
  }

  day(date: Date, short = this.year > 1959): string {
    return printedDate(date, short ? 'Mon D, YYYY' : 'Month D, YYYY');
  }

  private named(label: string | undefined, { given = [], name, suffix }: Party): string {
    const text = [...given, name].join(' ') + (suffix ? `, ${suffix}` : '');
    if (label) this.front.state(label, this.inCapitals ? text.toUpperCase() : text);
    return text;
  }

  private town({ city }: Address): string {
    return `, ${this.inCapitals ? 'of ' : ''}${city.replace(/ \d+$/, '')}`;
  }

  private region(): string {
    const { random } = this.front;
    if (random.chance(0.2)) return `, ${variant(random, ABROAD)}`;
    return `, ${variant(random, STATES).split('/')[Number(this.inCapitals)]}`;
  }

  /** Neighbours who share a town or a state name it once, after the last of them. */
  private people(label: string, parties: Party[]): string {
    const { random } = this.front;
    let text = '';
    for (const [i, party] of parties.entries()) {
      const isLast = i === parties.length - 1;
      const [sharesTown, sharesState] = [0.35, 0.7].map((share) => !isLast && random.chance(share));
      const street = this.year > 1958 && !sharesTown && random.chance(0.1) ? `, ${party.address.street}` : '';
      const heir = random.chance(0.015)
        ? `, deceased, late of ${party.address.city}${this.region()}, by ${this.named(undefined, person(random, 'US'))}, ${variant(random, 'executrix | administrator')}`
        : '';
      text += this.named(label, party) + heir;
      const all = isLast && i > 0 && random.chance(0.15) ? `, ${i > 1 ? 'all' : 'both'} of ` : undefined;
      const town = all ? all + party.address.city.replace(/ \d+$/, '') : this.town(party.address);
      if (!sharesTown && random.chance(0.03)) text += `, ${variant(random, SERVICES)}`;
      else if (!sharesTown) text += street + town + (sharesState ? '' : this.region());
      if (i === parties.length - 2) text += sharesTown && (!i || random.chance(0.5)) ? ' and ' : ', and ';
      else if (!isLast) text += sharesTown && random.chance(0.4) ? ' and ' : ', ';
    }
    return text;
  }

  private firm(): string {
    const { random } = this.front;
    const party = company(random, 'US');
    if (random.chance(0.65))
      party.name = variant(random, OWNERS).replace(/@/g, () => person(random, 'DE').name.split(' ')[0]!);
    const name = this.named('applicant', party);
    if (name.includes('represented')) return name;
    const place = variant(
      random,
      this.inCapitals ? 'own | own | own | , of same place | ' : 'own | own | own | own | ',
    );
    const state = variant(random, STATES).split('/')[1];
    const form = variant(random, 'corporation | corporation | corporation | company | copartnership');
    const incorporation = this.year > 1900 && random.chance(0.85) ? `, a ${form} of ${state}` : '';
    return name + (place === 'own' ? this.town(party.address) + this.region() : place) + incorporation;
  }

  /** "Ann Lee, Akron, and Tom Ray, Kent, Ohio, assignors, by mesne assignments, to …" */
  parties(): string {
    const { random } = this.front;
    let text = this.people('inventor', this.inventors);
    if (random.chance(0.8)) {
      const few = (): Party[] => repeated(random.pick([1, 1, 2]), () => person(random, 'US'));
      const someone = (): string => (random.chance(0.7) ? this.people('applicant', few()) : this.firm());
      const share = (): string =>
        variant(random, 'one-half | one-half | one-third | one-fourth | twenty-five per cent');
      const who = this.inventors.length > 1 && random.chance(0.06) ? `; said ${this.inventors[0]!.name}` : ',';
      const mesne = random.chance(0.2) ? `, by ${variant(random, 'mesne | direct and mesne')} assignments,` : '';
      const owners = random.chance(0.15)
        ? `of ${share()} to ${someone()}${random.chance(0.3) ? `${variant(random, ', | ')} and ${share()} to ${someone()}` : ''}`
        : random.chance(this.year < 1900 ? 0.3 : 0)
          ? `to himself and ${someone()}`
          : `to ${this.firm()}${random.chance(0.04) ? `, and ${this.firm()}` : ''}`;
      text += `${who} assignor${this.inventors.length > 1 ? 's' : ''}${mesne} ${owners}`;
    }
    // Worn type loses the tails of its commas, and some commas whole.
    if (random.chance(0.25))
      text = text.replace(/,(?= )/g, (comma) => (random.chance(0.12) ? random.pick(['.', '.', '']) : comma));
    return this.inCapitals ? `${text.toUpperCase()}${this.year < 1928 ? '.' : ''}` : text;
  }

  private serial(label: string): string {
    const number = this.front.random.integer(100, 889_999).toLocaleString('en-US');
    this.front.state(label, number);
    return `${this.year > 1959 ? 'Ser.' : 'Serial'} No. ${number}`;
  }

  private earlierDay(): string {
    return this.day(daysAfter(this.filed, -this.front.random.integer(30, 900)));
  }

  /** This application, after the one that it divides, continues or reissues. None is named until 1873. */
  application(): string {
    const { front, year } = this;
    const { random } = front;
    if (year < 1873) return '';
    const filed = this.day(this.filed);
    front.state('filing_date', isoOf(this.filed));
    if (year < 1882) return `Application filed ${filed}.`;
    const renewed = year < 1941 && random.chance(0.08) ? `. Renewed ${this.day(daysAfter(this.filed, 50))}` : '';
    const serial = this.serial('application_number');
    const own = year < 1915 ? `${filed}${renewed}. ${serial}` : `${filed}, ${serial}${renewed}`;
    const verb = year < 1933 ? 'filed ' : '';
    const parent = (): string => this.serial('parent_application');
    const patent = (): string => {
      const number = random.integer(1.5e6, 3.4e6).toLocaleString('en-US');
      front.state('parent_patent', `US ${number}`);
      return `No. ${number}, dated ${this.earlierDay()}`;
    };
    const forms = [
      () =>
        `Original application ${verb}${this.earlierDay()}, ${parent()}${random.chance(0.4) ? `, now Patent ${patent()}` : ''}. Divided and this application ${verb}${own}`,
      () =>
        `${variant(random, 'Continuation of | Continuation-in-part of | Substitute for abandoned')} application ${parent()}, ${verb}${this.earlierDay()}. This application ${verb}${own}`,
    ];
    const text = this.number.startsWith('Re')
      ? `Original ${patent()}, ${parent()}, ${this.earlierDay()}. Application for reissue ${own}`
      : random.chance(0.18)
        ? random.pick(forms)()
        : `${year > 1959 ? 'Filed' : 'Application'} ${verb}${own}`;
    return (year > 1905 && random.chance(0.15) ? 'No Drawing. ' : '') + text + (year < 1897 ? '. (No model.)' : '');
  }

  /** A foreign filing has its number printed since 1964. */
  priority(): string {
    const { front, year } = this;
    const { random } = front;
    const country = variant(random, 'Germany | Great Britain | France | Japan | Switzerland | Sweden');
    if (year < 1955) return `${year < 1933 ? 'and in' : 'In'} ${country} ${this.earlierDay()}`;
    const claims = repeated(random.pick([1, 1, 2, 3]), () => {
      if (year < 1964) return this.earlierDay();
      const number = variant(random, 'B #,@ | F #,@ | #,@/64 | 40/#,@ | #@,@ | #@/66')
        .replace('#', () => `${random.integer(1, 9)}`)
        .replace(/@/g, () => `${random.integer(100, 999)}`)
        .replace(/(?<=\d{3})\d,/, ',');
      front.state('priority', number);
      return `${this.earlierDay()}, ${number}`;
    });
    return `Claims priority, application ${country}, ${claims.join('; ')}`;
  }
}

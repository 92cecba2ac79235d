import type { Random } from '../../../domain/random.js';
import { addressIn, company, person } from '../patent/parties.js';
import { capitalised, inventedWord, maybe, repeated, variant } from '../wording.js';
import type { Role } from './roles.js';
import { isoOf, printedDate } from '../patent/identifiers.js';

/** A value as it is printed, line by line, and as its truth gives it. */
export interface Printed {
  lines: string[];
  truth: string;
}

const DATE_FORMS =
  'DD/MM/YYYY | DD/MM/YYYY | DD/MM/YY | DD-MM-YYYY | DD-MM-YY | DD.MM.YYYY | YYYY-MM-DD | D Month YYYY | D MMM YYYY | DD-MMM-YY | Month D, YYYY';
const CODE_FORMS =
  '000000 | 0000 | AA-0000-000 | AAA00000 | 0000/000 | A0000000 | AA 000000 | 000000-A | 000000000000 | AA00 0000 0000 00';
const STYLES = [
  { home: 'US', signs: '$ | $ | USD ', thousands: ',', decimal: '.' },
  { home: 'GB', signs: '£ | GBP ', thousands: ',', decimal: '.' },
  { home: 'AU', signs: '$ | AUD | S$', thousands: ',', decimal: '.' },
  { home: 'DE', signs: '€ | EUR ', thousands: '.', decimal: ',' },
  { home: 'CH', signs: 'CHF ', thousands: "'", decimal: '.' },
  { home: 'FR', signs: '€ | EUR ', thousands: ' ', decimal: ',' },
];

const plain = (text: string): Printed => ({ lines: [text], truth: text });

/** How one made-up issuer writes its values. */
export class HouseStyle {
  private readonly country: (typeof STYLES)[number];
  private readonly sign: string;
  private readonly dateForm: string;

  constructor(private readonly random: Random) {
    this.country = random.pick(STYLES);
    this.sign = variant(random, this.country.signs);
    this.dateForm = this.country.home === 'US' && random.chance(0.5) ? 'MM/DD/YYYY' : variant(random, DATE_FORMS);
  }

  words(fewest: number, most: number): string {
    return capitalised(repeated(this.random.integer(fewest, most), () => inventedWord(this.random)).join(' '));
  }

  money(cents: number, signed: boolean): Printed {
    const { thousands, decimal } = this.country;
    const truth = (cents / 100).toFixed(2);
    const amount = truth
      .replace('.', '_')
      .replace(/\B(?=(\d{3})+_)/g, thousands)
      .replace('_', decimal);
    const marked = decimal === ',' ? `${amount} ${this.sign.trim()}` : this.sign + amount;
    return { lines: [signed ? marked : amount], truth };
  }

  /** `day` counts from 1970. */
  date(day: number): Printed {
    const date = new Date(day * 86_400_000);

    const time = this.random.chance(0.12) ? ` ${this.random.integer(7, 19)}:${this.random.integer(10, 59)}` : '';
    return { lines: [printedDate(date, this.dateForm) + time], truth: isoOf(date) };
  }

  code(forms = CODE_FORMS): Printed {
    const { random } = this;
    return plain(
      variant(random, forms).replace(/[A0]/g, (slot) =>
        random.pick([...(slot === 'A' ? 'ABCDEFKMNPRSTVW' : '0123456789')]),
      ),
    );
  }

  phone(): Printed {
    return this.code('+00 000 0000000 | 000-000-0000 | 00000 000000 | 00-0000 0000');
  }

  firm(): Printed {
    return plain(company(this.random, this.country.home).name);
  }

  person(): Printed {
    const { given, name } = person(this.random, this.country.home);
    return plain([...given!, name].join(' '));
  }

  address(): Printed {
    const { random } = this;
    const { building, street, postcode, city, country, office, state } = addressIn(random, this.country.home);
    const town = state
      ? `${city}, ${state[1]} ${postcode}`
      : office === 'GB'
        ? `${city} ${postcode}`
        : `${postcode} ${city}`;

    const parts = [
      ...(building
        ? [building]
        : maybe(random, 0.12, `${variant(random, 'Unit | Level | Suite | Block')} ${random.integer(1, 40)}`)),
      street,
      ...maybe(
        random,
        0.3,
        `${this.words(1, 1)} ${variant(random, 'Industrial Estate | Business Park | District | North | Heights')}`,
      ),
      town,
      ...maybe(random, 0.2, this.words(1, 1)),
      ...maybe(random, 0.3, country),
    ];
    const [joined, comma] = [random.pick([0, 0, 0.4, 0.4, 0.9]), random.chance(0.4) ? ',' : ''];
    const text = parts.reduce((all, part) => all + (random.chance(joined) ? ', ' : `${comma}\n`) + part);
    return { lines: text.split('\n'), truth: parts.join(', ') };
  }

  any(type: Role['type']): Printed {
    const { random } = this;
    if (type === 'money') return this.money(random.integer(100, random.pick([9000, 900_000])), random.chance(0.6));
    if (type === 'date') return this.date(random.integer(8000, 21_000));
    if (type === 'name') return random.chance(0.5) ? this.person() : this.firm();
    if (type !== 'text') return type === 'address' ? this.address() : this.code();
    const lines = random.chance(0.75)
      ? [this.words(1, 4)]
      : repeated(random.integer(2, 3), (i) => (i ? this.words(2, 4).toLowerCase() : this.words(4, 4)));
    return { lines, truth: lines.join(' ') };
  }
}

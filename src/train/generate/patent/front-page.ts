import type { Random } from '../../../domain/random.js';
import type { Fields } from '../../truth.js';
import { repeated, variant } from '../wording.js';
import { daysAfter, ipcSymbols, isoOf, printedDate, printedNumber } from './identifiers.js';
import { type Office, OFFICES } from './offices.js';
import { addressIn, company, lawFirm, type Party, person } from './parties.js';
import { type NameFormatId, NAME_FORMATS, PartyPrinter, type Role } from './party-lists.js';
import { captionFor, type Language } from './captions.js';
import { joinLines } from '../../../values/text.js';

/** One field, before it is placed. In `body`, a newline breaks the line and a tab separates the cells of a row. */
export interface Entry {
  codes: string[];
  caption: string;
  body: string;
  /** A heading is centred over its body, a run-in caption is followed by a dash, and flush text runs under its code. */
  form?: 'heading' | 'run-in' | 'below' | 'flush';
}

const officeWith = (code: string): Office => OFFICES.find((office) => office.code === code)!;

/**
 * The contents of one made-up patent. Each method returns text to print, and adds it to `truth` under the given label.
 */
export class FrontPage {
  readonly truth: Required<Fields> = Object.fromEntries(
    'title applicant inventor representative filing_date application_number publication_date publication_number priority classification abstract_first_line abstract cited_patent parent_application parent_patent international_application international_publication national_entry_date earlier_publication earlier_publication_date cpc_classification'
      .split(' ')
      .map((label) => [label, []]),
  );
  readonly language: Language;
  readonly filed: Date;
  readonly published: Date;
  readonly number: string;
  readonly granted: boolean;
  private readonly datePattern: string;
  private readonly printer: PartyPrinter;
  private readonly nameFormat: NameFormatId;

  constructor(
    readonly random: Random,
    readonly office: Office,
  ) {
    this.language = random.pick(office.languages);
    this.datePattern = variant(random, office.dates);
    this.filed = daysAfter(new Date('1978-06-01'), random.integer(0, 15_000));
    this.published = daysAfter(this.filed, random.integer(180, 1800));
    this.number = printedNumber(random, office.publication, this.published);
    this.granted =
      office.code !== 'WO' &&
      !/ A[12]?( |$)|^[12]0-\d{4}-/.test(this.number) &&
      (/US|CN|KR/.test(office.code) || random.chance(office.gazette ? 0.45 : 0.8));
    this.printer = new PartyPrinter(random);
    // Some documents use another office's format for names, so that the model cannot tie a format to an office.
    const borrows = random.chance(0.12);
    this.nameFormat = random.pick(borrows ? Object.keys(NAME_FORMATS) : office.nameFormats) as NameFormatId;
  }

  /** The names printed so far, which some offices set in bold. */
  get names(): string[] {
    return [...this.truth.applicant!, ...this.truth.inventor!, ...this.truth.representative!];
  }

  state(label: string, ...values: string[]): void {
    this.truth[label] = [...new Set([...this.truth[label]!, ...values])];
  }

  /** Records an abstract from the lines in which it was set. */
  stateAbstract(lines: readonly string[], text = joinLines(lines)): void {
    this.state('abstract_first_line', lines[0]!);
    this.state('abstract', text);
  }

  entry(code: string, body: string, caption = captionFor(this.random, code, this.language)): Entry {
    return { codes: [code], caption, body };
  }

  /** An entry whose body starts on the line below its caption. */
  entryBelow(code: string, body: string, caption?: string): Entry {
    return { ...this.entry(code, body, caption), form: 'below' };
  }

  date(date: Date, label?: string): string {
    if (label) this.state(label, isoOf(date));
    return printedDate(date, this.datePattern, this.language);
  }

  /** A day between filing and publication, such as that of an earlier publication. */
  interimDate(label?: string): string {
    return this.date(new Date(this.random.between(this.filed.getTime(), this.published.getTime() - 1e9)), label);
  }

  application(label?: string, code = this.office.code): string {
    const number = printedNumber(this.random, officeWith(code).application, this.filed);
    if (label) this.state(label, number);
    return number;
  }

  ownNumber(): string {
    this.state('publication_number', this.number.replace(/ \d{4}-01-15/, ''));
    return this.number;
  }

  /** Someone else's publication, with its office's code before it. */
  otherPatent(code = this.random.pick(['US', 'US', 'EP', 'DE', 'WO', 'GB', 'FR', 'CH'])): {
    office: string;
    digits: string;
    kind: string;
  } {
    const patterns = officeWith(code).publication.replace(/ \| (Des|Re|US D).*/, '');
    const printed = printedNumber(this.random, patterns, this.filed);
    const [, digits, kind = ''] = /^(?:[A-Z]{2} )?(.*?)(?: ([A-Z]\d?))?$/.exec(printed)!;
    return { office: code, digits: digits!, kind };
  }

  people(role: Role): Party[] {
    const { random, office } = this;
    if (role === 'inventor') return repeated(random.pick([1, 1, 1, 2, 2, 3, 4, 6]), () => person(random, office.code));
    if (role === 'applicant')
      return repeated(random.pick([1, 1, 1, 1, 2, 3]), () =>
        (random.chance(0.25) ? person : company)(random, office.code),
      );
    const attorneys = repeated(random.pick(this.nameFormat === 'american' ? [0, 0, 1, 1, 2, 3] : [0, 1]), () =>
      person(random, office.code),
    );
    const firm = !attorneys.length || random.chance(0.55) ? [lawFirm(random, office.code)] : [];
    return this.nameFormat === 'american' && random.chance(0.4) ? [...firm, ...attorneys] : [...attorneys, ...firm];
  }

  /** A list of names, which become true values of each of `labels`. */
  list(role: Role, labels: string[] = [role], parties = this.people(role)): string {
    this.printer.printed = [];
    const text = NAME_FORMATS[this.nameFormat](this.printer, parties, role);
    for (const label of labels) this.state(label, ...this.printer.printed);
    return text;
  }

  priorities(): { number: string; date: string; office: string; country: string }[] {
    return repeated(this.random.pick([1, 1, 1, 2, 2, 3, 5]), () => {
      const { office, country } = addressIn(this.random, this.office.code);
      const date = this.date(daysAfter(this.filed, -this.random.integer(20, 365)));
      const filedAt = this.random.chance(0.15) ? this.random.pick(['EP', 'AT', 'CN', 'AU']) : office;
      return { number: this.application('priority', filedAt), date, office, country };
    });
  }

  /** IPC symbols. Without a label they are those of a field of search, which look the same. */
  symbols(label?: string): string {
    const { random } = this;
    const symbols = ipcSymbols(random, random.pick([1, 1, 2, 2, 3, 4, 6]));
    if (label && this.office.code === 'WO' && random.chance(0.08)) {
      this.state(label, symbols[0]!.subclass);
      return symbols[0]!.subclass;
    }
    if (label) this.state(label, ...symbols.map(({ symbol }) => symbol));
    const spaced = random.chance(0.2);
    const edition = random.chance(0.5)
      ? label
        ? variant(random, ' (2006.01) |  (2006.01) | \t(2006.01) |  (2013.01) |  (2018.01)')
        : ' (2013.01)'
      : '';
    const between = edition
      ? variant(random, label ? '\n | \n |  | , ' : '; ') || ' '
      : variant(random, ',  | ;  | \n');
    const shortened = !edition && random.chance(0.4);
    return symbols
      .map(({ subclass, group }, i) => {
        const repeats = shortened && subclass === symbols[i - 1]?.subclass;
        return `${repeats ? '' : `${spaced ? subclass.replace(/\d\d/, ' $& ') : subclass} `}${group}${edition}`;
      })
      .join(between);
  }
}

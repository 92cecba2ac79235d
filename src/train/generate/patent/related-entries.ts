import type { RawPage } from '../../../domain/page.js';
import { capitalised, repeated, sometimesBy, variant } from '../wording.js';
import { EntrySetter } from './entry-setter.js';
import type { Entry, FrontPage } from './front-page.js';
import { daysAfter, ipcSymbols } from './identifiers.js';

const RELATED: Entry = { codes: [], caption: 'Related U.S. Application Data', body: '', form: 'heading' };

/** Another publication's number as its office prints it, recorded under `label`. `withKind` adds the kind code. */
export function publication(front: FrontPage, label: string, code: string, withKind = true): string {
  const { office, digits, kind } = front.otherPatent(code);
  front.state(label, `${office} ${digits}`);
  return `${office} ${digits} ${withKind ? kind : ''}`.trim();
}

/**
 * CPC symbols. They look like IPC symbols, but have longer subgroups, groups from 2000 and a section Y. Some repeat the
 * page's IPC symbols.
 */
export function cpcSymbols(front: FrontPage, between = '; '): string {
  const { random } = front;
  const edition = random.chance(0.9);
  const finer = ipcSymbols(random, random.pick([1, 1, 2, 3, 4, 6])).map(({ subclass, group }) => {
    if (random.chance(0.07)) return `${variant(random, 'Y02E | Y02T | Y10T | Y10S')} ${group}`;
    const digits = random.chance(0.4) && group.length < 7 ? random.integer(1, 99) : '';
    return `${subclass} ${random.chance(0.2) ? group.replace(/^\d+/, (main) => `${2000 + Number(main)}`) : group}${digits}`;
  });
  const symbols = random.shuffled([
    ...front.truth.classification!.filter((symbol) => symbol.includes('/') && random.chance(0.6)),
    ...finer,
  ]);
  front.state('cpc_classification', ...symbols);
  const version = (): string =>
    random.chance(0.85) ? '2013.01' : `${random.integer(2014, 2024)}.0${random.integer(1, 8)}`;
  return symbols.map((symbol) => (edition ? `${symbol} (${version()})` : symbol)).join(between);
}

/** The symbols that an examiner searched, which begin with some of the patent's own. */
export const searchedSymbols = (front: FrontPage): string =>
  [...front.truth.cpc_classification!.filter(() => front.random.chance(0.4)), front.symbols()].join('; ');

function usSerial(front: FrontPage, series: string): string {
  const serial = `${String(front.random.integer(series ? 0 : 10, 999)).padStart(series ? 3 : 0, '0')},${front.random.integer(100, 999)}`;
  const number = series ? `${series}/${serial}` : serial;
  front.state('parent_application', number);
  return number;
}

function parentPatent(front: FrontPage): string {
  const number = `${front.random.integer(3, 11)},${front.random.integer(100, 999)},${front.random.integer(100, 999)}`;
  front.state('parent_patent', `US ${number}`);
  return number;
}

const earlierDay = (front: FrontPage): string => front.date(daysAfter(front.filed, -front.random.integer(30, 2500)));

/** A chain of continuations and divisions, as the USPTO has worded it since 2000 or before. */
function parentChain(front: FrontPage, modern: boolean): string {
  const { random } = front;
  const clauses = repeated(random.pick([1, 1, 1, 2, 2, 3, 5]), () => {
    const kinship = variant(random, 'continuation | continuation | division | continuation-in-part');
    const international = (): string => front.application('parent_application', 'WO');
    if (random.chance(0.1)) return `${kinship} of application No. ${international()}, filed on ${earlierDay(front)}`;
    const number = usSerial(front, modern ? String(random.integer(8, 17)).padStart(2, '0') : '');
    const filed = random.chance(0.1)
      ? `filed as application No. ${international()} on ${earlierDay(front)}`
      : `${modern ? 'filed on ' : ''}${earlierDay(front)}`;
    const now = modern ? 'now ' : '';
    const fate = random.chance(0.55)
      ? `, ${now}Pat. No. ${parentPatent(front)}`
      : random.chance(0.5)
        ? `, ${now}abandoned`
        : '';
    return `${kinship} of ${modern ? 'application' : 'Ser.'} No. ${number}, ${filed}${fate}`;
  });
  return `${clauses.join(random.chance(0.85) ? ', which is a ' : ', and a ')}.`;
}

function provisionals(front: FrontPage, modern: boolean): string {
  const clauses = repeated(
    front.random.pick([1, 1, 1, 2, 3, 6]),
    () =>
      `provisional application No. ${usSerial(front, `6${front.random.integer(0, 3)}`)}, ${modern ? 'filed on ' : ''}${earlierDay(front)}`,
  );
  return `${capitalised(clauses.join(', '))}.`;
}

function reissueEntries(front: FrontPage): Entry[] {
  const rows = [
    `Patent No.:\t${parentPatent(front)}`,
    `Issued:\t${earlierDay(front)}`,
    `Appl. No.:\t${usSerial(front, `0${front.random.integer(6, 9)}`)}`,
    `Filed:\t${earlierDay(front)}`,
  ];
  return [
    { ...RELATED, caption: 'Related U.S. Patent Documents' },
    { codes: [], caption: '', body: 'Reissue of:', form: 'flush' },
    front.entry('64', rows.join('\n'), ''),
  ];
}

/** A US page's parents and provisional applications, under their heading. */
export function americanParents(front: FrontPage, modern: boolean): Entry[] {
  const { random } = front;
  if (random.chance(0.08)) return reissueEntries(front);
  const chained = random.chance(0.7);
  return [
    RELATED,
    ...(chained
      ? [front.entry(variant(random, '60 | 62 | 63 | 63'), capitalised(parentChain(front, modern)), '')]
      : []),
    ...(!chained || random.chance(0.4) ? [front.entry('60', provisionals(front, modern), '')] : []),
  ];
}

/** (86) and (87) on a US page. */
export function americanNationalPhase(front: FrontPage, modern: boolean): Entry[] {
  const entered = front.interimDate('national_entry_date');
  const dates = modern
    ? `§ 371 (c)(1),\n${variant(front.random, '(2), (4) | (2)')} Date: ${entered}`
    : `§ 371 Date: ${entered}\n§ 102(e) Date: ${entered}`;
  const published = (): string => publication(front, 'international_publication', 'WO', false).replace(' ', '');
  return [
    front.entry('86', `${front.application('international_application', 'WO')}\n${dates}`, 'PCT No.'),
    ...(front.granted
      ? [front.entry('87', `${published()}\nPCT Pub. Date: ${front.interimDate()}`, 'PCT Pub. No.')]
      : []),
  ];
}

/** (65) on a US page. */
export function americanEarlierPublication(front: FrontPage): Entry {
  const number = `US ${front.random.integer(2001, 2024)}/0${front.random.integer(100_000, 399_999)} A1`;
  front.state('earlier_publication', number);
  const body = `${number}\t${front.interimDate('earlier_publication_date')}`;
  return { codes: ['65'], caption: 'Prior Publication Data', body, form: 'heading' };
}

/** The second page of a US patent, on which the front page's parents and CPC symbols go on. */
export function continuedEntriesPage(front: FrontPage): RawPage {
  const { random } = front;
  const sometimes = sometimesBy(random)<Entry>;
  const setter = new EntrySetter(random, true);
  setter.page.paragraph(`${front.number}\nPage 2`, 200, 40, 195, { size: 10, bold: true, align: 'centre' });
  const entries = [
    ...sometimes(0.8, () => [
      RELATED,
      ...sometimes(0.6, () => ({ codes: [], caption: '', body: parentChain(front, true) })),
      front.entry('60', provisionals(front, true), ''),
    ]),
    ...sometimes(0.7, () => front.entryBelow('52', `CPC .. ${cpcSymbols(front)}`, 'U.S. Cl.')),
    ...sometimes(0.4, () =>
      front.entryBelow('58', `CPC .. ${searchedSymbols(front)}`, 'Field of Classification Search'),
    ),
  ];
  setter.stack(entries, { x: 60, width: 230 }, 80);
  return setter.page.page(2);
}

/** What other offices print of parents. The EPO also lists a patent's own divisions, which are no parents. */
export function parentEntries(front: FrontPage): Entry[] {
  const { random, office } = front;
  if (office.code === 'WO') {
    const body = `US\t${usSerial(front, `1${random.integer(0, 7)}`)} (${variant(random, 'CON | CIP')})\nFiled on\t${earlierDay(front)}`;
    return [
      front.entry('63', body, 'Related by continuation (CON) or continuation-in-part (CIP) to earlier application'),
    ];
  }
  if (office.code !== 'EP') {
    const number = front.application('parent_application');
    return [front.entry('62', random.chance(0.5) ? `${number} ${earlierDay(front)}` : number)];
  }
  const isChild = random.chance(0.45);
  const rows = repeated(random.pick([1, 1, 2, 3]), () => {
    const number = front.application(isChild ? undefined : 'parent_application');
    const { digits } = front.otherPatent('EP');
    if (random.chance(0.2)) return number;
    if (!isChild) front.state('parent_patent', `EP ${digits}`);
    return `${number} / ${digits}`;
  });
  return [front.entryBelow(isChild ? '60' : '62', rows.join('\n'))];
}

/** When a grant's application was published, and in some offices under which number. */
export function earlierPublicationEntries(front: FrontPage): Entry[] {
  const { office, random } = front;
  const numbered = /JP|SE/.test(office.code) && random.chance(0.25);
  return [
    ...(numbered ? [front.entry('65', publication(front, 'earlier_publication', 'DE'))] : []),
    front.entry('43', front.interimDate('earlier_publication_date')),
  ];
}

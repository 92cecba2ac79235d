import { repeated, sometimesBy, variant } from '../wording.js';
import type { Entries } from './entries.js';
import type { Entry, FrontPage } from './front-page.js';
import { ipcSymbols } from './identifiers.js';
import { company, lawFirm, person } from './parties.js';
import { titleIn } from './prose.js';
import {
  americanEarlierPublication,
  americanNationalPhase,
  americanParents,
  cpcSymbols,
  searchedSymbols,
} from './related-entries.js';

const COUNTRIES: Record<string, string> = {
  EP: 'European Pat. Off.',
  DE: 'Fed. Rep. of Germany',
  WO: 'WIPO',
  GB: 'United Kingdom',
  FR: 'France',
  CH: 'Switzerland',
};

export const heading = (caption: string, body: string, ...codes: string[]): Entry => ({
  codes,
  caption,
  body,
  form: 'heading',
});
const runIn = (caption: string, body: string, ...codes: string[]): Entry => ({ codes, caption, body, form: 'run-in' });

function references(front: FrontPage, modern: boolean): Entry[] {
  const { random } = front;
  const sometimes = sometimesBy(random)<Entry>;
  const month = (): string => `${random.integer(1, 12)}/${random.integer(1930, 2015)}`;
  const bySymbol = modern && random.chance(0.4);
  const classOf = (): string =>
    bySymbol ? ipcSymbols(random, 1)[0]!.symbol : `${random.integer(1, 700)}/${random.integer(1, 999)}`;
  const usClass = (): string => (random.chance(0.6) ? `\t........ ${classOf()}` : '');
  const cited = (office: string): string => {
    const { digits, kind } = front.otherPatent(office);
    front.state('cited_patent', `${office} ${digits}`);
    const number = `${digits.replaceAll(' ', '')}${modern && kind ? ` ${kind}` : ''}`;
    if (office === 'US')
      return `${number}${modern && random.chance(0.3) ? ' *' : ''}\t${month()}\t${person(random, 'US').name}${random.chance(0.4) ? ' et al.' : ''}${usClass()}`;
    return modern
      ? `${office}\t${number}\t${month()}${bySymbol ? usClass() : ''}`
      : `${number}\t${month()}\t${COUNTRIES[office]} .`;
  };
  const foreign = (): string => cited(random.pick(Object.keys(COUNTRIES)));
  const article = (): string =>
    `${person(random, 'US').name} et al., "${titleIn(random, 'en')}", ${variant(random, `vol. 12, pp. 1021-1033 | U.S. Appl. No. ${front.application()}, filed | Search Report for ${front.application(undefined, 'WO')}`)}, ${front.interimDate()}.`;
  return [
    heading('References Cited', '', '56'),
    heading(
      variant(random, 'U.S. PATENT DOCUMENTS | U.S. PATENT DOCUMENTS | UNITED STATES PATENTS'),
      repeated(random.integer(1, 9), () => cited('US')).join('\n'),
    ),
    ...sometimes(0.6, () => heading('FOREIGN PATENT DOCUMENTS', repeated(random.integer(1, 4), foreign).join('\n'))),
    ...sometimes(0.4, () => heading('OTHER PUBLICATIONS', repeated(random.integer(1, 2), article).join('\n'))),
  ];
}

/** The fields of a US front page, which has had several forms since 1970. */
export function americanEntriesOf(front: FrontPage): Entries {
  const { random, granted, number } = front;
  const sometimes = sometimesBy(random)<Entry>;
  const modern = number.startsWith('US');
  const design = /D/.test(number);
  const title = titleIn(random, 'en').toUpperCase();
  front.state('title', title);
  const inventors = front.people('inventor');
  const assignees = repeated(random.pick([1, 1, 1, 2]), () => company(random, 'US'));
  const recent = modern && random.chance(0.5);
  const assigned = random.chance(0.75);
  const viaPct = random.chance(0.2);
  const examiner = (rank: string): Entry =>
    runIn(`${rank} Examiner`, front.list('representative', [], [person(random, 'US')]));
  const correspondent = lawFirm(random, 'US');
  const { street, city, postcode } = correspondent.address;
  const priority = ({ date, office, country, number }: ReturnType<FrontPage['priorities']>[number]): string =>
    `${date}\t${modern ? `(${office})` : variant(random, `[${office}] ${country} | ${country}`)} ..........\t${number}`;
  return {
    head: [
      front.entry(
        granted ? '45' : '43',
        front.date(front.published, 'publication_date'),
        granted ? (modern || random.chance(0.7) ? 'Date of Patent' : '') : 'Pub. Date',
      ),
    ],
    columns: [
      front.entry('54', title, ''),
      ...sometimes(recent ? 1 : 0, () =>
        front.entry('71', front.list('applicant', ['applicant'], assigned ? assignees : inventors), 'Applicant'),
      ),
      front.entry(
        recent ? '72' : assigned ? '75' : '76',
        front.list('inventor', ['inventor'], inventors),
        inventors.length > 1 ? 'Inventors' : 'Inventor',
      ),
      ...sometimes(granted ? 0 : 0.5, () => ({
        codes: [],
        caption: 'Correspondence Address',
        form: 'below',
        body: `${correspondent.name}\n${street}\n${city}, CA ${postcode} (US)`.toUpperCase(),
      })),
      ...sometimes(assigned ? 1 : 0, () =>
        front.entry('73', front.list('applicant', ['applicant'], assignees), 'Assignee'),
      ),
      ...sometimes(granted ? 0.5 : 0, () =>
        front.entry(
          '*',
          variant(
            random,
            `The portion of the term of this patent subsequent to ${front.interimDate()} has been disclaimed. | Subject to any disclaimer, the term of this patent is extended or adjusted under 35 U.S.C. 154(b) by 312 days.`,
          ),
          'Notice',
        ),
      ),
      front.entry('21', front.application('application_number'), 'Appl. No.'),
      front.entry('22', front.date(front.filed, 'filing_date'), viaPct ? 'PCT Filed' : 'Filed'),
      ...(viaPct ? americanNationalPhase(front, modern) : []),
      ...sometimes(modern && granted ? 0.6 : 0, () => americanEarlierPublication(front)),
      ...sometimes(0.55, () => americanParents(front, modern)),
      ...sometimes(0.4, () =>
        heading('Foreign Application Priority Data', front.priorities().map(priority).join('\n'), '30'),
      ),
      ...sometimes(granted ? 0 : 1, () => heading('Publication Classification', '')),
      design
        ? front.entry('51', '21-02', 'LOC (6) Cl.')
        : {
            ...front.entry('51', front.symbols('classification'), variant(random, 'Int. Cl. | Int. Cl.4 | Int. Cl.6')),
            form: modern ? 'below' : undefined,
          },
      recent && random.chance(0.85)
        ? front.entryBelow('52', `CPC ...... ${cpcSymbols(front)}`, 'U.S. Cl.')
        : front.entry(
            '52',
            `${recent ? 'USPC ...... ' : ''}${random.integer(1, 700)}/${random.integer(1, 999)}; 224/42.03`,
            'U.S. Cl.',
          ),
      ...sometimes(granted ? 1 : 0, () => [
        recent
          ? front.entryBelow(
              '58',
              `CPC ...... ${searchedSymbols(front)}\nSee application file for complete search history.`,
              'Field of Classification Search',
            )
          : front.entry('58', '364/200, 900; 395/162, 1275', 'Field of Search'),
        ...references(front, modern),
        examiner('Primary'),
        ...sometimes(0.4, () => examiner('Assistant')),
        ...sometimes(0.85, () =>
          runIn(
            variant(random, 'Attorney, Agent, or Firm | Attorney, Agent, or Firm | Attorney'),
            front.list('representative'),
            ...(modern ? ['74'] : []),
          ),
        ),
      ]),
    ],
  };
}

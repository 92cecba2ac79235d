import { repeated, sometimesBy, variant } from '../wording.js';
import type { Entry, FrontPage } from './front-page.js';
import { person } from './parties.js';
import { captionFor } from './captions.js';
import { cpcSymbols, earlierPublicationEntries, parentEntries, publication } from './related-entries.js';

const STATES = 'AT BE BG CH CY CZ DE DK EE ES FI FR GB GR HU IE IS IT LI LT LU LV MC NL PL PT RO SE SI SK TR';

const NO_INVENTOR =
  'gleich Anmelder | Erfinder wird später genannt werden | Antrag auf Nichtnennung | The designation of the inventor has not yet been filed';

/** The bibliographic fields of a front page: those of its head, and those of its columns. */
export interface Entries {
  head: Entry[];
  columns: Entry[];
}

function priorityEntries(front: FrontPage): Entry[] {
  const { random } = front;
  const claims = front.priorities();
  if (random.chance(0.15)) {
    const column = (code: string, key: 'number' | 'date' | 'office'): Entry =>
      front.entry(code, claims.map((claim) => claim[key]).join('\n'));
    return [
      ...(random.chance(0.5) ? [front.entry('30', '')] : []),
      column('31', 'number'),
      column('32', 'date'),
      column('33', 'office'),
    ];
  }
  const order = variant(
    random,
    'date office number | date office number | number date office | office number date | date (office number) | number (office) date | date country number | country, date (number)',
  );
  const cells = order.replaceAll(' ', order.includes('(') || random.chance(0.6) ? ' ' : '\t');
  const rows = claims.map((claim) => cells.replace(/\w+/g, (key) => claim[key as 'date']));
  return [front.entry('30', rows.join(cells.includes('\t') ? '\n' : variant(random, '\n | \n | ;\n')))];
}

function citations(front: FrontPage): Entry {
  const form = variant(
    front.random,
    'office-kind- digits | office digits kind | office\tdigits kind | office-kind-digits | office digits',
  );
  const cited = repeated(front.random.integer(1, 7), () => {
    const patent = front.otherPatent();
    front.state('cited_patent', `${patent.office} ${patent.digits}`);
    const printed = { ...patent, kind: patent.kind || 'A', digits: patent.digits.replaceAll(',', ' ') };
    return form.replace(/office|kind|digits/g, (key) => printed[key as 'kind']);
  });
  const paired = !form.includes('\t') && front.random.chance(0.5);
  const rows = cited.map((text, i) => text + (paired && i % 2 === 0 ? '\t' : '\n'));
  return front.entryBelow('56', rows.join('').trim());
}

/** Applicants, inventors and agents. An inventor may be an applicant too, everywhere or for the US alone. */
function partyEntries(front: FrontPage): Entry[] {
  const { random, language } = front;
  const holder = front.granted ? '73' : '71';
  const agent = random.chance(0.8) ? [front.entry('74', front.list('representative'))] : [];
  if (front.office.code === 'WO' && (language === 'en' || language === 'de') && random.chance(0.7)) {
    const word = (english: string, german: string): string => (language === 'en' ? english : german);
    if (random.chance(0.35)) {
      const both = front.list('applicant', ['applicant', 'inventor'], front.people('inventor'));
      const joint = {
        codes: ['71', '72'],
        caption: word('Applicant and Inventor', 'Anmelder und Erfinder'),
        body: both,
      };
      const apart = random.chance(0.7)
        ? [front.entry('71', '', word('Applicant and', 'Anmelder und')), front.entry('72', both)]
        : [front.entry('72', '', word('Inventor; and', 'Erfinder; und')), front.entry('71', both)];
      return [...(random.chance(0.3) ? [joint] : apart), ...agent];
    }
    const exceptUs = word(
      'Applicant (for all designated States except US)',
      'Anmelder (für alle Bestimmungsstaaten mit Ausnahme von US)',
    );
    const usOnly = word('Applicant (for US only)', 'Anmelder (nur für US)');
    const inventorsForUs = word('Inventors/Applicants (for US only)', 'Erfinder/Anmelder (nur für US)');
    return [
      front.entry('71', front.list('applicant'), exceptUs),
      ...(random.chance(0.15) ? [front.entry('71', front.list('applicant', [], [person(random, 'US')]), usOnly)] : []),
      front.entry('72', '', word('Inventors; and', 'Erfinder; und')),
      front.entry('75', front.list('inventor'), inventorsForUs),
      ...agent,
    ];
  }
  const caption = captionFor(random, '72', language);
  const oneByOne = (): Entry[] =>
    front
      .people('inventor')
      .map((party, i) => ({ codes: i ? [] : ['72'], caption, body: front.list('inventor', ['inventor'], [party]) }));
  const unnamed = [front.entry('72', variant(random, NO_INVENTOR))];
  const inventors = random.chance(0.05)
    ? unnamed
    : random.chance(0.1)
      ? oneByOne()
      : [front.entry('72', front.list('inventor'), caption)];
  const applicants = [front.entry(holder, front.list('applicant'))];
  return random.pick([
    [...applicants, ...inventors, ...agent],
    [...applicants, ...inventors, ...agent],
    [...inventors, ...applicants, ...agent],
    [...applicants, ...agent, ...inventors],
  ]);
}

/** The fields that most offices print. */
export function entriesOf(front: FrontPage): Entries {
  const { random, granted } = front;
  const sometimes = sometimesBy(random)<Entry>;
  const bulletin = random.chance(0.3)
    ? ` ${variant(random, 'Bulletin | Patentblatt')} ${front.published.getUTCFullYear()}/${random.integer(10, 52)}`
    : '';
  const translation = granted && random.chance(0.08);
  const published = front.entry(
    translation ? '46' : granted ? '45' : '43',
    front.date(front.published, 'publication_date') + bulletin,
  );

  // Some offices print no (21) and (22) of their own for an international or a European application.
  const [route, routeOffice] = random.pick([
    ['86', 'WO'],
    ['86', 'WO'],
    ['96', 'EP'],
  ] as const);
  const borrowed = !/WO|CA/.test(front.office.code) && random.chance(0.07);
  const routed = (): Entry[] => {
    const number = front.application(borrowed ? 'application_number' : undefined, routeOffice);
    front.state('international_application', number);
    const international = publication(front, 'international_publication', routeOffice);
    const filed = front.date(front.filed, borrowed ? 'filing_date' : undefined);
    const filing =
      borrowed && random.chance(0.5)
        ? [front.entry(route, number), front.entry(route, filed, captionFor(random, '22', front.language))]
        : [front.entry(route, borrowed || random.chance(0.5) ? `${filed} ${number}` : number)];
    return [
      ...sometimes(route === '86' ? 0.3 : 0, () => front.entry('85', front.interimDate('national_entry_date'))),
      ...filing,
      front.entry(
        `${+route + 1}`,
        random.chance(0.5) ? `${international} (${front.interimDate()})` : `${front.interimDate()} ${international}`,
      ),
    ];
  };
  const own = borrowed
    ? []
    : [
        ...sometimes(front.office.code === 'CA' && /^\d/.test(front.number) ? 0 : 1, () =>
          front.entry('21', front.application('application_number')),
        ),
        front.entry('22', front.date(front.filed, 'filing_date')),
      ];
  const dates = [
    ...sometimes(granted ? 0.5 : 0, () => earlierPublicationEntries(front)),
    ...sometimes(granted ? 0.35 : 0, () =>
      front.entry('24', random.chance(0.6) ? front.date(front.published) : front.interimDate()),
    ),
  ];
  const classes = [
    ...sometimes(0.95, () => front.entry('51', front.symbols('classification'))),
    ...sometimes(0.2, () =>
      front.entry(
        '52',
        random.chance(0.75) ? cpcSymbols(front, variant(random, '\n | ;  |  ') || ' ') : 'B7B BAP; U1S S1820',
      ),
    ),
  ];
  const [publishedAbove, classesAbove] = [random.chance(0.45), random.chance(0.55)];
  const procedure = [
    ...(random.chance(0.85) ? own : own.toReversed()),
    ...sometimes(0.1, () => front.entry('25', 'English')),
    ...sometimes(0.65, () => priorityEntries(front)),
    ...dates,
    ...(publishedAbove ? [] : [published]),
    ...sometimes(borrowed ? 1 : front.office.code === 'WO' ? 0 : 0.25, routed),
    ...sometimes(front.office.code === 'EP' ? 0.3 : 0.1, () => parentEntries(front)),
    ...sometimes(0.04, () => front.entry('88', front.interimDate())),
  ];
  const states = sometimes(/EP|WO/.test(front.office.code) ? 0.9 : 0.05, () =>
    front.entry('84', STATES.replaceAll(' ', random.pick([' ', ', ']))),
  );
  const parties = partyEntries(front);
  return {
    head: [...(publishedAbove ? [published] : []), ...(classesAbove ? classes : [])],
    columns: [
      ...(classesAbove ? [] : classes),
      ...(random.chance(0.85) ? [...procedure, ...states, ...parties] : [...parties, ...procedure, ...states]),
      ...sometimes(0.4, () => citations(front)),
    ],
  };
}

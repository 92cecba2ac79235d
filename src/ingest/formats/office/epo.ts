import { classificationOf, dateIn, dateOf, FrontPage, patentNumberOf } from './front-page.js';
import { textOf } from './running-text.js';
import { descendants, elementsIn, findAll, findFirst, type XmlElement } from './xml.js';

/** What the EPO writes in the place of an inventor's name. */
const NOT_NAMED =
  /designation of the inventor|inventors? ha(?:s|ve) (?:agreed to )?waive|Erfindernennung|Erfinder ha(?:t|ben) auf|désignation de l'inventeur|inventeurs? (?:a|ont) renoncé/i;
const FIRM = /&|\b(?:LLP|Ltd|Limited|GmbH|mbB|PartG|Partners?|Cabinet|Attorneys)\b|anwälte|anwalts/i;

/** Formats a PCT application number, which the EPO writes as "US2016049186", or before 2004 as "US9912345". */
const internationalNumber = (number: string): string =>
  number.replace(/^(?:PCT\/?)?([A-Z]{2})(\d{4}(?=\d{6}$)|\d\d(?=\d{5}$))(\d+)$/, 'PCT/$1$2/$3');

/** A representative's firm has no element of its own. It starts the street, before any line with a digit. */
function firmOf(party: XmlElement): string {
  const street = findFirst(party, 'adr/str')?.children.filter((child) => typeof child === 'string') ?? [];
  const lines = street.join('').split('\n').slice(0, -1);
  const numbered = lines.findIndex((line) => /\d/.test(line));
  const before = numbered < 0 ? lines : lines.slice(0, numbered);
  const firm = before.slice(0, before.findLastIndex((line) => FIRM.test(line)) + 1).join(' ');
  const isOnlyProfession = /^\W*(?:European )?(?:Patent-?(?: und Rechts)?anwälte|Patent Attorneys)\W*$/i.test(firm);
  return isOnlyProfession ? '' : firm.replace(/\s+/g, ' ').replace(/^ ?(?:c\/o )?|[, ]+$/g, '');
}

function addParties(page: FrontPage, parties: XmlElement | undefined): void {
  const paths = { applicant: 'B710|B730/B711|B731', inventor: 'B720/B721', representative: 'B740/B741' };
  for (const label of Object.keys(paths) as (keyof typeof paths)[]) {
    for (const party of findAll(parties, paths[label])) {
      const name = [textOf(party, 'snm'), textOf(party, 'fnm')].filter(Boolean).join(', ');
      if (NOT_NAMED.test(name)) page.note(label, name);
      else page.add(label, name, { remarks: elementsIn(findFirst(party, 'adr')).map((part) => textOf(part)) });
      if (label === 'representative' && name.includes(',')) page.add(label, firmOf(party), { inferred: true });
    }
  }
}

function addRelatives(page: FrontPage, data: XmlElement | undefined): void {
  // Each priority is three elements in a row, and the first is its number.
  const priorities = elementsIn(findFirst(data, 'B300'));
  priorities.forEach((element, i) => {
    if (element.name !== 'B310') return;
    const end = priorities.findIndex(({ name }, later) => later > i && name === 'B310');
    const own = { ...element, children: priorities.slice(i, end < 0 ? undefined : end) };
    const number = textOf(element);
    const office = number.startsWith('PCT') ? 'WO' : textOf(own, 'B330/ctry');
    page.add('priority', number, { qualifiers: { office, date: dateIn(own, 'B320/date') } });
  });
  // B620EP is left out: it lists this patent's own divisionals, not its parents.
  for (const parent of findAll(data, 'B600/B620/parent/pdoc')) {
    const [date, publication] = [dateIn(parent, 'date'), textOf(parent, 'dnum/pnum')];
    page.add('parent_application', textOf(parent, 'dnum/anum'), {
      qualifiers: { office: 'EP', date, condition: 'division' },
    });
    page.add('parent_patent', publication.replace(/^(?=\d)/, 'EP '), { qualifiers: { date } });
  }
  page.add('international_application', internationalNumber(textOf(data, 'B800/B860/B861/dnum/anum')), {
    qualifiers: { office: 'WO' },
  });
  page.add('international_publication', textOf(data, 'B800/B870/B871/dnum/pnum'));
}

function addCitations(page: FrontPage, root: XmlElement): void {
  const add = (cited: XmlElement, condition: string): void => {
    const number = patentNumberOf(findFirst(cited, 'document-id')) ?? cited.attributes.dnum ?? textOf(cited);
    // L marks the number of an application.
    if (cited.attributes['dnum-type'] === 'L') page.note('cited_patent', number);
    else page.add('cited_patent', number, { qualifiers: { condition } });
  };
  for (const cited of findAll(root, 'SDOBI/B500/B560/B561')) page.add('cited_patent', textOf(cited));
  for (const literature of findAll(root, 'SDOBI/B500/B560/B562')) page.note('cited_patent', textOf(literature));
  for (const citation of findAll(root, 'search-report-data').flatMap((report) => descendants(report, 'citation'))) {
    const categories = new Set(
      descendants(citation, 'category').flatMap((category) => textOf(category).match(/[A-Z]/g) ?? []),
    );
    const condition = categories.size ? `search report: ${[...categories].join()}` : 'search report';
    for (const cited of findAll(citation, 'patcit')) add(cited, condition);
  }
  for (const cited of descendants(findFirst(root, 'ep-reference-list'), 'patcit')) add(cited, 'description');
}

/** The bibliographic data of the EPO's publication XML, whose elements are named after the INID codes (WIPO ST.32). */
export function epoFrontPage(root: XmlElement): FrontPage {
  const [page, data] = [new FrontPage(), findFirst(root, 'SDOBI')];
  const { 'doc-number': number = textOf(data, 'B100/B110'), kind = textOf(data, 'B100/B130'), lang } = root.attributes;
  const published = dateIn(data, 'B100/B140/date') ?? dateOf(root.attributes['date-publ'] ?? '');
  page.add('publication_number', number && `EP ${number} ${kind}`.trim());
  page.add('publication_date', published);
  const applicationPublished = dateIn(data, 'B400/B430/date');
  if (applicationPublished !== published) page.add('earlier_publication_date', applicationPublished);
  // A front page has the title in the language of the proceedings first.
  const languages = findAll(data, 'B500/B540/B541').map((language) => textOf(language));
  const own = Math.max(0, languages.indexOf(lang ?? ''));
  const titles = findAll(data, 'B500/B540/B542').map((title) => textOf(title));
  page.add('title', titles[own]);
  for (const title of titles.toSpliced(own, 1)) page.note('title', title);
  page.add('application_number', textOf(data, 'B200/B210'), { qualifiers: { office: 'EP' } });
  page.add('filing_date', dateIn(data, 'B200/B220/date'));
  addParties(page, findFirst(data, 'B700'));
  addRelatives(page, data);
  for (const symbol of findAll(data, 'B500/B510|B510EP/B511|B512|B513|classification-ipcr'))
    page.add('classification', classificationOf(symbol));
  for (const symbol of descendants(findFirst(data, 'B500/B520EP'), 'classification-cpc'))
    page.add('cpc_classification', classificationOf(symbol));
  addCitations(page, root);
  return page;
}

import { classificationOf, dateIn, FrontPage, patentNumberOf } from './front-page.js';
import { textOf } from './running-text.js';
import { descendants, elementsIn, findAll, findFirst, type XmlElement } from './xml.js';

/** The elements of `us-related-documents` that name a parent application, and the relation that each stands for. */
const PARENT_RELATIONS: Record<string, string | undefined> = {
  addition: 'addition',
  continuation: 'continuation',
  'continuation-in-part': 'continuation-in-part',
  'continuing-reissue': 'continuation',
  division: 'division',
  reissue: 'reissue',
  substitution: 'substitute',
  'us-divisional-reissue': 'division',
};
/** For applications from this day on, a front page names the applicants apart from the inventors. */
const APPLICANTS_NAMED_FROM = '2012-09-16';

/** An application's number as it is printed, with its office. */
function applicationIn(id: XmlElement | undefined): { number: string; office: string } {
  const [number, office] = [textOf(id, 'doc-number'), textOf(id, 'country')];
  if (!/\d/.test(number)) return { number: '', office };
  if (number.startsWith('PCT')) return { number, office: 'WO' };
  return { number: office === 'US' ? number.replace(/^(\d\d)\/?(\d{3}),?(\d{3})$/, '$1/$2,$3') : number, office };
}

function partyIn(party: XmlElement): { name: string; remarks: string[] } {
  const book = findFirst(party, 'addressbook') ?? party;
  const person = ['first-name', 'middle-name', 'last-name'].map((part) => textOf(book, part)).filter(Boolean);
  const ownName = [person.join(' '), textOf(book, 'suffix')].filter(Boolean).join(', ');
  const place = ['city', 'state', 'country'].map((part) => textOf(book, `address/${part}`));
  return {
    name: textOf(book, 'orgname') || textOf(book, 'name') || ownName,
    remarks: place.filter((part) => !/^(?:unknown|omitted)$/.test(part)),
  };
}

function addParties(page: FrontPage, data: XmlElement | undefined, filed = ''): void {
  const parties = findFirst(data, 'parties|us-parties');
  const applicants = findAll(parties, 'applicants|us-applicants/applicant|us-applicant');
  const ofType = (type: string) => applicants.filter(({ attributes }) => attributes['app-type'] === type);
  const inventors = [
    ...ofType('applicant-inventor'),
    ...findAll(parties, 'inventors/inventor|deceased-inventor'),
    ...findAll(data, 'us-deceased-inventor'),
  ].map(partyIn);
  // Before that day the inventors, or their heirs, were the applicants by law.
  const named = ofType('applicant').filter(
    (applicant) => filed >= APPLICANTS_NAMED_FROM || findFirst(applicant, 'addressbook/orgname'),
  );
  for (const { name, remarks } of [...named, ...findAll(data, 'assignees/assignee')].map(partyIn))
    page.add('applicant', name, { remarks });
  for (const { name, remarks } of inventors) page.add('inventor', name, { remarks });
  for (const { name, remarks } of findAll(parties, 'agents/agent').map(partyIn))
    page.add('representative', name, { remarks });
}

function addParents(page: FrontPage, related: XmlElement): void {
  const add = (id: XmlElement | undefined, condition: string | undefined, date = dateIn(id)): void => {
    const { number, office } = applicationIn(id);
    page.add('parent_application', number, { qualifiers: { office, date, condition } });
  };
  if (related.name === 'us-provisional-application') add(findFirst(related, 'document-id'), 'provisional');
  if (!Object.hasOwn(PARENT_RELATIONS, related.name)) return;
  for (const parent of descendants(related, 'parent-doc')) {
    const id = findFirst(parent, 'document-id');
    const international = findFirst(parent, 'parent-pct-document/document-id');
    const date = dateIn(id) ?? dateIn(international);
    add(id, PARENT_RELATIONS[related.name], date);
    add(international, 'international');
    const grant = findFirst(parent, 'parent-grant-document/document-id');
    page.add('parent_patent', patentNumberOf(grant), { qualifiers: { date } });
  }
}

function addRelatives(page: FrontPage, data: XmlElement | undefined): void {
  for (const claim of findAll(data, 'priority-claims/priority-claim')) {
    const { number, office } = applicationIn(claim);
    page.add('priority', number, { qualifiers: { office, date: dateIn(claim) } });
  }
  for (const related of elementsIn(findFirst(data, 'us-related-documents'))) addParents(page, related);
  for (const id of findAll(data, 'us-related-documents/related-publication/document-id')) {
    page.add('earlier_publication', patentNumberOf(id));
    page.add('earlier_publication_date', dateIn(id));
  }
  const filing = findFirst(data, 'pct-or-regional-filing-data');
  const { number, office } = applicationIn(findFirst(filing, 'document-id'));
  page.add('international_application', number, { qualifiers: { office } });
  page.add('national_entry_date', dateIn(findFirst(filing, 'us-371c124-date|us-371c12-date')));
  // Its kind is always given as A, and is not printed.
  const published = patentNumberOf(findFirst(data, 'pct-or-regional-publishing-data/document-id'));
  page.add('international_publication', published?.replace(/ A$/, ''));
}

/** The bibliographic data of a grant or a published application, in version 4 of the USPTO's XML (WIPO ST.36). */
export function usptoFrontPage(root: XmlElement): FrontPage {
  const page = new FrontPage();
  const data = findFirst(root, 'us-bibliographic-data-grant|us-bibliographic-data-application');
  const publication = findFirst(data, 'publication-reference/document-id');
  const application = findFirst(data, 'application-reference/document-id');
  page.add('publication_number', patentNumberOf(publication));
  page.add('publication_date', dateIn(publication));
  page.add('title', textOf(data, 'invention-title'));
  page.add('application_number', applicationIn(application).number, { qualifiers: { office: 'US' } });
  page.add('filing_date', dateIn(application));
  addParties(page, data, dateIn(application));
  addRelatives(page, data);
  for (const symbol of [
    ...findAll(data, 'classifications-ipcr/classification-ipcr'),
    ...findAll(data, 'classification-ipc/main-classification|further-classification'),
  ])
    page.add('classification', classificationOf(symbol));
  for (const symbol of findAll(data, 'classifications-cpc/main-cpc|further-cpc/classification-cpc'))
    page.add('cpc_classification', classificationOf(symbol));
  for (const citation of findAll(data, 'references-cited|us-references-cited/citation|us-citation')) {
    const [id, category] = [findFirst(citation, 'patcit/document-id'), textOf(citation, 'category')];
    const month = textOf(id, 'date').replace(/^(\d{4})(\d\d)\d\d$/, '$1-$2');
    page.add('cited_patent', patentNumberOf(id), { remarks: [textOf(id, 'name'), month, category] });
    page.note('cited_patent', textOf(citation, 'nplcit'));
  }
  return page;
}

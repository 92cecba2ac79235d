// The views that bench/explorer.ts times, each with a selector for its content. They show the busiest entities of the graph.
import { documentId } from '../graph/documents.js';
import type { Ask, Nodes } from '../harness/client.js';

/** Whole documents. The patent is in the family of a thousand. */
const [DATASHEET, PATENT] = [documentId(0), documentId(11)];
const BOM_LINES = 200;

const SUBJECTS = `{
  patentCounts(by: [APPLICANT], first: 2) { nodes { count applicant { id name } } }
  patent: document(id: "${PATENT}") { facts(labels: ["publication_number", "inventor"]) { label entity { id name } } }
  datasheet: document(id: "${DATASHEET}") { parameters(first: 1) { nodes { id } } }
  mosfets: partSheets(category: "mosfet", package: "SOT-23", first: ${BOM_LINES}) {
    nodes { part { id name sheets { totalCount } } } } }`;

interface Named {
  id: string;
  name: string;
}
interface Subjects {
  patentCounts: Nodes<{ count: number; applicant: Named }>;
  patent: { facts: { label: string; entity: Named }[] };
  datasheet: { parameters: Nodes<{ id: string }> };
  mosfets: Nodes<{ part: Named & { sheets: { totalCount: number } } }>;
}

/** `content` is a selector. A `file` is chosen in the view's file input. */
export type View = [
  name: string,
  path: string,
  content: string,
  file?: { name: string; mimeType: string; buffer: Buffer },
];

export async function viewsOf(ask: Ask): Promise<View[]> {
  const { patentCounts, patent, datasheet, mosfets } = await ask<Subjects>(SUBJECTS);
  const [{ count, applicant }, rival] = [patentCounts.nodes[0]!, patentCounts.nodes[1]!.applicant];
  const entityOf = (wanted: string) => patent.facts.find(({ label }) => label === wanted)!.entity;
  const parts = mosfets.nodes.map(({ part }) => part);
  const part = parts.toSorted((a, b) => b.sheets.totalCount - a.sheets.totalCount)[0]!;
  // One number in ten is unknown, and has near misses to be found.
  const numbers = Array.from({ length: BOM_LINES }, (_, i) => parts[i % parts.length]!.name + (i % 10 ? '-TR' : 'X'));
  const file = { name: 'board.csv', mimeType: 'text/csv', buffer: Buffer.from(['MPN', ...numbers].join('\n')) };

  const ROW = 'tbody tr';
  const tab = (id: string, name: string) => `/documents/${id}?tab=${name}`;
  const ofPart = (name: string) => `/entities/${part.id}?show=${name}`;
  const mosfet = '/parts?category=mosfet';
  const search = `${mosfet}&on_resistance.to=50m&on_resistance.at=VGS<=4.5V&sort=parameter.on_resistance`;
  return [
    ['Documents', '/', ROW],
    ['A document', `/documents/${PATENT}`, '.sheet:not(.loading) .box'],
    ['A document: claims', tab(PATENT, 'claims'), '.panel .fact'],
    [
      'A document: a parameter’s box',
      `/documents/${DATASHEET}?record=${datasheet.parameters.nodes[0]!.id}`,
      '.fact.chosen',
    ],
    ['A document: tables', tab(DATASHEET, 'Tables'), '.panel .fact'],
    ['A document: text', tab(PATENT, 'Text'), '.panel:not(:has(.loading)) :not(.state)'],
    ['A document: related documents', tab(DATASHEET, 'Related'), '.panel:not(:has(.loading)) :is(li, .empty)'],
    [`A company with ${count} patents`, `/entities/${applicant.id}`, '.relation-lists li'],
    ['An inventor', `/entities/${entityOf('inventor').id}`, '.relation-lists li'],
    ['A patent, with its claims and a large family', `/entities/${entityOf('publication_number').id}`, '.claims li'],
    ['Patents', '/patents', ROW],
    ['Patents by filing date', '/patents?sort=filing_date', ROW],
    ['Patents of that company by filing date', `/patents?applicant=${applicant.id}&sort=filing_date`, ROW],
    ['Patents of a class', '/patents?ipc=H01', ROW],
    ['Patents: charts of families', '/patents?unit=families', '.by-year'],
    ['Connections: a neighbourhood', `/connections?from=${applicant.id}`, '.drawing button'],
    ['Connections: two large companies', `/connections?from=${applicant.id}&to=${rival.id}`, '.paths, .empty'],
    ['Parts', '/parts', ROW],
    ['Parts by package and power, by voltage', '/parts?package=SOT-23&power=0.3+W&sort=voltage', ROW],
    ['Parts of a category', mosfet, ROW],
    ['Parts of a category by a parameter, sorted', search, ROW],
    ['The same, of one polarity in two packages', `${search}&kind=N-channel&package=SOT-23,SOT-323`, ROW],
    [`A part with ${part.sheets.totalCount} datasheets`, ofPart('parameters'), '.parameters tbody tr'],
    ['A part: pins', ofPart('pins'), '.pins tbody tr'],
    ['A part: order numbers', ofPart('orders'), '.part tbody tr'],
    ['A part: makers and revisions', ofPart('makers'), '.side-by-side tbody tr'],
    ['A part: alternatives', ofPart('alternatives'), '.alternatives li, .part .empty'],
    ['A part: patents', ofPart('patents'), '.part-patents:not(:has(.loading))'],
    [`A bill of materials of ${BOM_LINES} lines`, '/bom', ROW, file],
    ['Search', `/search?q=${encodeURIComponent(applicant.name.split(' ')[0]!)}`, '.hits:not(:has(.loading)) li'],
    ['Review: doubtful facts', '/review', '.card, .empty'],
    ['Review: doubtful facts of one label', '/review?class=datasheet&label=voltage', '.card, .empty'],
    ['Review: missing values', '/review?missing=yes&label=priority', `${ROW}, .empty`],
    ['Review: suggested merges', '/review?merges', '.card, .empty'],
    ['Dismissed names', '/dismissed', '.relations li, .empty'],
  ];
}

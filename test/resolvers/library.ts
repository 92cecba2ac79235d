import { readFileSync } from 'node:fs';
import { packagePath } from '../../src/domain/package-path.js';
import { loadClasses } from '../../src/extract/model-file.js';
import { KnowledgeGraph } from '../../src/pipeline/knowledge-graph.js';
import { Api } from '../../src/server/api.js';
import { datasheet, patent } from '../link/fixtures.js';

const rectifier = {
  title: 'Trench rectifier',
  inventor: ['Maren T. Okafor', 'Daniel Whitcombe'],
  application_number: '14/668,215',
  classification: ['H01L 29/872', 'H01L 29/06'],
};
const resistance = (value, to) => ({ value, qualifiers: { condition: `junction to ${to}` } });

/** A small graph whose right answers are known, with a near miss for each filter of the documented questions. */
export const LIBRARY = [
  patent('US9914302B2', {
    ...rectifier,
    applicant: 'Norvane Semiconductor, Inc.',
    representative: ['Harrow & Pell LLP', 'Harlan T. Pell'],
    cited_patent: { value: 'US6482117', confidence: 0.8 },
    filing_date: [
      {
        value: '2015-03-25',
        confidence: 0.6,
        evidence: { text: 'Filed:', box: { x: 0, y: 0.2, width: 0.1, height: 0.01 } },
      },
      { value: '2018-03-13', status: 'candidate', confidence: 0.1 },
    ],
  }),
  patent('US20160284871A1', { ...rectifier, applicant: 'Norvane Semiconductor, Inc.', filing_date: '2015-03-25' }),
  patent('EP3118894A1', {
    title: 'Diode package',
    applicant: 'NORVANE SEMICONDUCTOR INC.',
    inventor: 'OKAFOR, Maren',
    filing_date: '2016-07-07',
    priority: { value: '201514668215', qualifiers: { office: 'US' } },
    classification: 'H01L 23/495',
  }),
  patent('US6482117B1', {
    applicant: 'Tessarin Devices GmbH',
    filing_date: '2000-07-07',
    classification: 'H01L 29/861',
  }),
  patent(
    'DE102017204518A1',
    {
      applicant: 'Tessarin Devices GmbH',
      inventor: 'Süß, Jürgen',
      filing_date: '2017-03-17',
      classification: 'H02M 3/335',
    },
    'Erfinder: Süß, JÜRGEN, Ulm',
  ),
  datasheet('nsd340', {
    manufacturer: 'Norvane',
    model: 'NSD340',
    case: 'SMA',
    power_dissipation: '1.4 W',
    storage_temperature: '-55 to 175 °C',
    cited_patent: 'US9914302',
  }),
  datasheet('family', {
    manufacturer: 'Norvane',
    model: ['NT1', 'NT4'],
    case: 'TO-236AB',
    storage_temperature: '-65 to 175 °C',
    voltage: [
      '30 to 80 V',
      { value: '80 V', parts: ['NT1'] },
      { value: '-45 V', parts: ['NT2'] },
      { value: '30 V', parts: ['NT3', 'NT4'] },
    ],
    power_dissipation: ['350 mW', { value: '250 mW', parts: ['NT4'] }],
  }),
  datasheet('norvane-1n4148w', {
    manufacturer: 'Norvane',
    model: '1N 4148W',
    forward_voltage: { value: '1 V', qualifiers: { condition: 'at 0.05 A' } },
    forward_voltage: { value: '0.7 V', qualifiers: { condition: 'IF = 1 mA' } },
    case: 'SOT-23',
    voltage: '100 V',
    power_dissipation: '0.4 W',
    storage_temperature: '-65 to 150 °C',
    thermal_resistance: resistance('315 K/W', 'ambient'),
  }),
  datasheet('tessarin-1n4148w', {
    manufacturer: 'Tessarin Devices',
    model: '1N 4148W',
    case: 'SOT23',
    voltage: '75 V',
    power_dissipation: ['400 mW', '1 W'],
    thermal_resistance: resistance('90 K/W', 'case'),
  }),
];

export async function apiOver(store, documents = LIBRARY) {
  const graph = await KnowledgeGraph.open(store);
  await graph.addDocuments(documents);
  const classes = loadClasses();
  return new Api(graph, () => classes);
}

/** The operation of this name in the documentation. */
export function documented(name: string, page = 'graphql'): string {
  const blocks = readFileSync(packagePath(`docs/${page}.md`), 'utf8').matchAll(/```graphql\n(.*?)```/gs);
  return [...blocks].map(([, block]) => block).find((block) => new RegExp(`^(query|mutation) ${name}\\b`).test(block));
}

export const names = ({ nodes }) => nodes.map(({ name }) => name).sort();

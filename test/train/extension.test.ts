import { beforeAll, describe, expect, jest, test } from '@jest/globals';
import { Ajv } from 'ajv';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import { classToTrain } from '../../src/cli/class-to-train.js';
import { packagePath } from '../../src/domain/package-path.js';
import { readClassFile } from '../../src/extract/class-file.js';
import { extensionJsonSchema } from '../../src/extract/extension/extension-schema.js';
import { extractorOf } from '../../src/extract/extractor.js';
import { loadClasses, loadModels, modelNamed, writeModel } from '../../src/extract/model-file.js';
import { useInferenceBackend } from '../../src/ml/backend.js';
import { classLoader } from '../../src/pipeline/trained-classes.js';
import { compare } from '../../src/train/adoption.js';
import { findTruths } from '../../src/train/find-truths.js';
import { untaughtModel } from '../../src/train/untaught-model.js';
import { trainExtension } from '../../src/train/train-extension.js';
import { classOf, formPage } from '../extract/forms.js';
import { tableOf } from '../extract/tables.js';
import { scratchFolder } from '../ingest/formats/fixtures.js';

const { folder, write } = scratchFolder();
const YAML = `extends: datasheet
labels:
  soldering_temperature: { type: quantity, unit: °C, aliases: [Soldering temperature] }
  foundry: { type: name, entity: Organization, aliases: [Foundry] }
  delay: { type: quantity, unit: s, among: [{ keys: [turn_on_delay] }] }
records:
  parameters:
    keys:
      turn_on_delay: { aliases: [Turn-on delay time, Delay time], units: [s] }
      on_resistance: { aliases: [Einschaltwiderstand] }
  pins:
    columns:
      direction: { aliases: [I/O] }
  changes:
    titles: [Change history]
    columns:
      day: { type: date, aliases: [Date], required: true }
      change: { aliases: [Change] }
relations:
  - foundry FABRICATES Part
`;
const datasheetPage = (soldering = 'Soldering temperature\t260 °C') =>
  formPage(
    'Norvane Semiconductor, Inc.\t\tNV3406',
    'N-Channel MOSFET',
    '',
    'Absolute Maximum Ratings',
    'Drain-source voltage\t30 V',
    'Storage temperature\t-55 to 150 °C',
    soldering,
  );
const parameters = (...rows) =>
  tableOf(['Parameter | Symbol | Min | Typ | Max | Unit', ...rows], { title: 'Electrical Characteristics' });
const TABLES = [
  parameters(
    'Gate threshold voltage | VGS(th) | 1 | 1.5 | 2 | V',
    'Turn-on delay time | td(on) | | 7 | 12 | ns',
    'Einschaltwiderstand | | | 38 | 45 | mΩ',
    'Reverse transfer capacitance | Crss | | 30 | 40 | pF',
  ),
  tableOf(['Pin | Name | I/O | Description', '1 | EN | I | Enable input', '2 | OUT | O | Regulated output'], {
    title: 'Pin Functions',
  }),
  tableOf(['Date | Change', '2021-03-15 | First issue', '2022-06-20 | New package'], { title: 'Change history' }),
];

let extension, shipped;
beforeAll(async () => {
  await useInferenceBackend();
  [extension, shipped] = [readClassFile(write('mine.yaml', YAML)), modelNamed('datasheet')];
});

function extract(model, tables = TABLES, page = datasheetPage()) {
  const extractor = extractorOf([model]);
  const extraction = extractor.extract([page], 'datasheet', tables);
  return extraction;
}
const valuesOf = ({ facts }, label) =>
  facts.flatMap((fact) => (fact.label === label && fact.status === 'accepted' ? fact.value : []));
const loaded = (classes) => loadModels(classes).find(({ documentClass }) => documentClass.name === 'datasheet');

describe('with no examples', () => {
  const classes = join(folder, 'classes');
  const present = classLoader(classes);
  let before, after;
  beforeAll(async () => {
    present();
    await writeModel(classes, untaughtModel(extension));
    [before, after] = [extract(shipped), extract(loaded(classes))];
  });

  test('its labels, keys, aliases, columns and kinds work', () => {
    expect([after.class, valuesOf(after, 'soldering_temperature')]).toEqual(['datasheet', ['260 °C']]);
    expect(valuesOf(after, 'delay')).toEqual(['12 ns']);
    expect(after.records.map(({ columns }) => columns.keys?.join() ?? columns.direction ?? columns.change)).toEqual([
      ...['gate_threshold_voltage', 'turn_on_delay', 'on_resistance', undefined],
      ...['I', 'O', 'First issue', 'New package'],
    ]);
  });

  test('all that the shipped model finds stays exactly as it was', () => {
    expect(valuesOf(before, 'storage_temperature')).toEqual(['-55 to 150 °C']);
    expect(after.facts.slice(0, before.facts.length)).toEqual(before.facts);
    for (const untouched of [0, 3]) expect(after.records[untouched]).toEqual(before.records[untouched]);
    expect(after.records.slice(0, 6)).toMatchObject(before.records.map(({ columns, box }) => ({ columns, box })));
  });

  test('a running server sees one class with both parts', () => {
    const { labels, relations } = present().find(({ name }) => name === 'datasheet');
    expect(labels).toEqual([...shipped.documentClass.labels, ...extension.labels]);
    expect(relations).toEqual([
      ...shipped.documentClass.relations,
      { from: 'foundry', type: 'FABRICATES', to: 'Part' },
    ]);
  });

  test('it works on another base model, and a label that both have appears once', async () => {
    const temperature = { type: 'quantity', unit: '°C', aliases: ['Storage temperature'] };
    const later = classOf('datasheet', { storage: temperature, soldering_temperature: temperature });
    const elsewhere = join(folder, 'later');
    for (const model of [extension, later]) await writeModel(elsewhere, untaughtModel(model));
    const found = extract(loaded(elsewhere), []);
    expect([valuesOf(found, 'storage'), valuesOf(found, 'soldering_temperature')]).toEqual([
      ['-55 to 150 °C'],
      ['260 °C'],
    ]);
    expect(loadClasses(elsewhere).find(({ name }) => name === 'datasheet').labels).toHaveLength(4);
  });
});

test('examples teach a label a caption, and a key a name, a symbol and a look-alike', async () => {
  const tables = [
    parameters('Einschaltverzug | tEIN | | 7 | 12 | ns', 'Turn-off delay time | td(off) | | 20 | 30 | ns'),
  ];
  const pageOf = (degrees) => datasheetPage(`Reflow peak\t${degrees} °C`);
  const examples = [245, 300].map((degrees) => ({
    ...{ id: `id${degrees}`, name: `datasheet ${degrees}`, pages: [pageOf(degrees)], tables },
    truth: { fields: { soldering_temperature: [`${degrees} °C`], 'parameters.turn_on_delay': ['tEIN'] } },
  }));
  const read = (model) => {
    const found = extract({ ...shipped, extension: model }, tables, pageOf(235));
    return [valuesOf(found, 'soldering_temperature'), found.records.map(({ columns }) => columns.keys)];
  };
  const { model, learnedKeys, validation } = await trainExtension(extension, shipped, examples, { seed: 1 });
  expect(read((await trainExtension(extension, shipped, [], { seed: 1 })).model)).toEqual([
    [],
    [undefined, ['turn_on_delay']],
  ]);
  expect(read(model)).toEqual([['235 °C'], [['turn_on_delay'], undefined]]);
  expect(learnedKeys).toMatchObject([
    { aliases: ['Einschaltverzug'], symbols: ['tEIN'], unlike: ['Turn-off delay time'] },
  ]);
  expect(validation.labels['parameters.turn_on_delay']).toMatchObject({ f1: 1, truths: 2 });
});

test('a second file that takes the place of the first names the keys that would go', async () => {
  const second = readClassFile(write('second.yaml', YAML.replace(/ +on_resistance:.*\n/, '')));
  const trained = await trainExtension(second, shipped, [], { seed: 1 });
  expect(compare(untaughtModel(extension), trained, []).dropped).toEqual(['parameters.on_resistance']);
});

test('a truth table has a column for a key, and an unknown key is refused', async () => {
  write('truths/a.txt', 'A datasheet');
  const truthsOf = async (heading) => {
    write('truths/truth.csv', `file,${heading}\na,RDS(on); On resistance\n`);
    return [...(await findTruths([join(folder, 'truths')], loadClasses())).truths.values()];
  };
  expect(await truthsOf('Parameters.On resistance')).toMatchObject([
    { class: 'datasheet', fields: { 'parameters.on_resistance': ['RDS(on)', 'On resistance'] } },
  ]);
  await expect(truthsOf('voltage,parameters.none\na,1 V,x')).rejects.toThrow(/no label of datasheet.*parameters.<key>/);
});

test('a copy of the shipped file with additions is read as an extension', () => {
  const copy = parse(readFileSync(packagePath('classes/datasheet.yaml'), 'utf8'));
  const trained = (isMeantWhole = false) => classToTrain(write('copy.yaml', JSON.stringify(copy)), isMeantWhole);
  const told = jest.spyOn(console, 'error').mockImplementation(() => undefined);
  expect(trained().base?.name).toBeUndefined();
  Object.assign(copy.labels, { foundry: parse(YAML).labels.foundry });
  copy.records.parameters.keys.on_resistance.aliases.push('Einschaltwiderstand');
  expect(trained()).toMatchObject({
    labels: [extension.labels[1]],
    records: [{ name: 'parameters', keys: [{ name: 'on_resistance', aliases: ['Einschaltwiderstand'], symbols: [] }] }],
    relations: [],
    base: shipped.documentClass,
  });
  expect(told).toHaveBeenCalledWith(expect.stringContaining('"extends: datasheet"'));
  expect(trained(true).base?.name).toBeUndefined();
});

test.each([
  [
    'extends: datashet\nlabels: { a: { type: line } }',
    /line 1: extends: "datashet" is no shipped class; use one of datasheet, /,
  ],
  ['extends: datasheet', /line 1: extends: the file adds nothing/],
  ['extends: datasheet\nname: mine\nlabels: { a: { type: line } }', /line 2: name: its documents keep the class/],
  [
    'extends: datasheet\nlabels:\n  voltage: { type: quantity }',
    /line 3: labels.voltage: datasheet has this label already/,
  ],
  ['extends: datasheet\nlabels:\n  twin: { type: part-number, entity: Part }', /line 3: .*describe these parts too/],
  [
    'extends: patent\nlabels:\n  examiner: { type: name, entity: Person, role: inventor }',
    /line 3: .*role would change/,
  ],
  [
    'extends: datasheet\nrecords:\n  parameter:\n    keys: { a: {} }',
    /line 3: .*needs at least one column; or add to one of parameters/,
  ],
  ['extends: datasheet\nrecords:\n  pins:\n    keys: { a: {} }', /line 4: .*only columns can be added to pins/],
  ['extends: datasheet\nrecords:\n  pins:\n    columns: { name: {} }', /line 4: .*has this column already/],
  ['extends: datasheet\nrelations:\n  - foundry MAKES Part', /line 3: relations.0: "foundry" names no entity/],
])('a mistake is reported with its line: %#', (yaml, message) => {
  expect(() => readClassFile(write('wrong.yaml', yaml))).toThrow(message);
});

test('extension.schema.json is the schema, and an editor takes an extension', () => {
  const committed = JSON.parse(readFileSync(packagePath('classes/extension.schema.json'), 'utf8'));
  expect(committed).toEqual(extensionJsonSchema());
  expect(new Ajv({ strict: false }).validate(committed, parse(YAML))).toBe(true);
});

import { beforeAll, describe, expect, test } from '@jest/globals';
import { readFileSync } from 'node:fs';
import { Random } from '../../src/domain/random.js';
import { confidenceOf, NO_EXAMPLES } from '../../src/extract/calibration.js';
import { fitCalibration } from '../../src/train/fit-calibration.js';
import { extractorOf } from '../../src/extract/extractor.js';
import { generateBusinessDocument } from '../../src/train/generate/business.js';
import { loadModels, modelNamed, writeModel } from '../../src/extract/model-file.js';
import { untaughtModel } from '../../src/train/untaught-model.js';
import { layOut } from '../../src/layout/lay-out.js';
import { useInferenceBackend } from '../../src/ml/backend.js';
import { compare, shippedStart } from '../../src/train/adoption.js';
import { trainClass } from '../../src/train/train-class.js';
import { formPage, PERMIT, permitPage } from '../extract/forms.js';
import { scratchFolder } from '../ingest/formats/fixtures.js';

const { folder } = scratchFolder();
const accepted = (model, page) => {
  const { facts } = extractorOf([model]).extract([page], model.documentClass.name);
  return facts.filter(({ status }) => status === 'accepted');
};
const byLabel = (facts) => Object.fromEntries(facts.map(({ label, value }) => [label, value]));
const classOf = (model, page) => extractorOf([model]).extract([page]).class;
const LETTER = formPage(
  'Alder Pumps Ltd',
  '',
  'Dear Ms Reed,',
  'Your permit holder asked about the fee.',
  '3 May 2024',
);

beforeAll(useInferenceBackend);

describe('with no examples', () => {
  test('a class extracts from its aliases and types, with low confidence', () => {
    const facts = accepted(untaughtModel(PERMIT), permitPage());
    expect(byLabel(facts)).toEqual({
      holder: 'Alder Pumps Ltd',
      number: 'P-1001',
      site: '1 Mill Road, Leeds LS1 4RT',
      expiry: '2025-06-01',
      fee: '101.50 GBP',
      trade: 'Scaffolding',
    });
    expect(Math.max(...facts.map(({ confidence }) => confidence))).toBeLessThan(0.7);
  });

  test('it is recognised by its aliases, and a letter that uses some of their words is not', () => {
    expect([permitPage(), LETTER].map((page) => classOf(untaughtModel(PERMIT), page))).toEqual(['permit', null]);
  });
});

describe('with examples', () => {
  const examplesWith = (feeOf) =>
    [1, 2, 3, 4, 5, 6].map((n) => ({
      id: `id${n}`,
      name: `permit ${n}`,
      pages: [permitPage('Zorblatt Cranes Ltd', n, `Payable:\t£${100 + n}.50`)],
      truth: { fields: { holder: ['Zorblatt Cranes Ltd'], fee: [feeOf(n)] } },
    }));
  const examples = examplesWith((n) => (n === 6 ? '999.00' : `${100 + n}.50`));
  let trained;
  beforeAll(async () => void (trained = await trainClass(PERMIT, examples, { seed: 1 })));

  test('it learns a caption that its file lacks, and names the value that it could not find', () => {
    expect(byLabel(accepted(trained.model, permitPage('Alder Pumps Ltd', 9, 'Payable:\t£77.00'))).fee).toBe(
      '77.00 GBP',
    );
    expect(trained.unfound).toEqual([{ document: 'permit 6', label: 'fee', value: '999.00' }]);
    expect(trained.validation.labels.fee).toMatchObject({ truths: 6, recall: 5 / 6 });
  });

  test('a value that every example has leaks neither into other facts nor into the model file', async () => {
    for (const holder of ['', 'Zorblat Crane Ltd']) {
      const { facts } = extractorOf([trained.model]).extract([permitPage(holder)], 'permit');
      expect(facts.length).toBeGreaterThan(0);
      expect(JSON.stringify(facts)).not.toContain('Zorblatt');
    }
    expect(readFileSync(await writeModel(folder, trained.model), 'latin1')).not.toMatch(/zorblatt/i);
    expect(modelNamed('permit', folder)).toEqual(trained.model);
  });

  test('it is recognised by its similarity to them, and other business documents are not', () => {
    expect(classOf(trained.model, permitPage())).toBe('permit');
    const extractor = extractorOf([...loadModels(), trained.model]);
    const random = new Random(1);
    const others = [LETTER, ...Array.from({ length: 30 }, () => layOut(generateBusinessDocument(random).pages[0]))];
    expect(others.map((page) => extractor.extract([page]).class)).toEqual(others.map(() => null));
  });

  test('a model that validates worse, or knows far fewer examples, is not adopted', async () => {
    expect(compare(untaughtModel(PERMIT), trained, examples).objection).toBeUndefined();
    expect(compare(trained.model, trained, examples).objection).toBeUndefined();
    const muddled = examplesWith((n) => [`${n}.25`, `${100 + n}.50`, '1.11'][n % 3]);
    const worse = await trainClass(PERMIT, muddled, { seed: 1 });
    expect(compare(trained.model, worse, muddled).objection).toMatch(/validates worse/);
    expect(compare(trained.model, await trainClass(PERMIT, [], { seed: 1 }), []).objection).toMatch(/more examples/);
  });

  test('a comparison counts the facts that would be lost, also of labels that no truth gives', async () => {
    const narrower = { ...PERMIT, labels: PERMIT.labels.filter(({ name }) => name !== 'site') };
    const two = examples.slice(0, 2);
    const { kept, dropped } = compare(trained.model, await trainClass(narrower, two, { seed: 1 }), two);
    expect(dropped).toEqual(['site']);
    expect(kept).toMatchObject({ site: { found: 2, kept: 0 }, expiry: { found: 2, kept: 2 } });
  });
});

test('a shipped model is fine-tuned only with the same labels, and with examples that are new to it', () => {
  const { documentClass, validated } = modelNamed('receipt');
  expect(shippedStart(documentClass, [{ id: 'new' }])).toBeDefined();
  expect(shippedStart(documentClass, [{ id: Object.keys(validated)[0] }])).toBeUndefined();
  expect(shippedStart({ ...PERMIT, name: 'receipt' }, [{ id: 'new' }])).toBeUndefined();
});

test('confidence still rises with the score when a few outcomes all contradict it', () => {
  const rawScore = (logOdds) => ({ logOdds, ocrConfidence: 1, scanned: false });
  const outcomes = [-8, -5, 2, 3, 9].map((logOdds) => ({ rawScore: rawScore(logOdds), right: logOdds < 0 }));
  const confidences = [-9, -1, 2, 9].map((logOdds) =>
    confidenceOf(fitCalibration(outcomes, NO_EXAMPLES), rawScore(logOdds)),
  );
  expect(confidences).toEqual(confidences.toSorted());
});

import type { DocumentClass } from '../domain/document-class.js';
import { Random } from '../domain/random.js';
import { ClassExtractor } from '../extract/class-extractor.js';
import { ExampleEncoder, type Example } from './example-encoder.js';
import { definitionsOf } from '../extract/features/definition.js';
import { generateBusinessDocument } from './generate/business.js';
import { GENERATORS } from './generate/generators.js';
import { useInferenceBackend } from '../ml/backend.js';
import type { Pretrained } from '../ml/pretrained.js';
import { type PretrainingExample, pretrain } from './fitting/pretrain.js';
import { repeated } from './generate/wording.js';

/** Most classes that users train are business documents, so most of the training examples are too. */
const [BUSINESS_DOCUMENTS, GENERATED_PER_CLASS] = [4000, 200];
const EPOCHS = 5;
/**
 * A feature must occur in this many documents. Rarer ones are mostly invented words, and they would enlarge every model
 * that starts from this network.
 */
const MIN_SOURCES = 60;

function examplesOfClass(
  documentClass: DocumentClass,
  examples: readonly Example[],
  seed: number,
): PretrainingExample[] {
  const encoder = new ExampleEncoder(new ClassExtractor(documentClass), seed);
  const generator = GENERATORS.get(documentClass.name);
  const definitions = definitionsOf(documentClass.labels);
  return [
    ...examples.map((example) => encoder.encodePlain(example)),
    ...(generator ? encoder.generate(generator, GENERATED_PER_CLASS) : []),
  ].map((encoded) => ({ ...encoded, definitions }));
}

function businessExamples(seed: number): PretrainingExample[] {
  const random = new Random(seed);
  return repeated(BUSINESS_DOCUMENTS, (i) => {
    const { documentClass, ...document } = generateBusinessDocument(random);
    const encoder = new ExampleEncoder(new ClassExtractor(documentClass), random.integer(0, 2 ** 30));
    const [encoded] = encoder.generate(() => document, 1);
    return { ...encoded!, source: `business ${i}`, definitions: definitionsOf(documentClass.labels) };
  });
}

/** Learns one network from the examples of several classes and from made-up business documents of made-up classes. */
export async function pretrainAcross(
  classes: ReadonlyMap<DocumentClass, readonly Example[]>,
  seed: number,
): Promise<Pretrained> {
  await useInferenceBackend();
  const real = [...classes].flatMap(([documentClass, examples]) => examplesOfClass(documentClass, examples, seed));
  return pretrain([...real, ...businessExamples(seed)], { seed, epochs: EPOCHS, minSources: MIN_SOURCES });
}

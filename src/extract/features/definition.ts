import type { Label } from '../../domain/document-class.js';
import { type BaggedTriplets, TripletWriter } from '../../ml/bags.js';
import { subwordFeatures } from './subwords.js';

/** The first aliases say what a label means; a long list goes on into symbols and other languages. */
const MAX_ALIASES = 8;

/** Each label's definition as features, from which the pre-trained network makes the label's vector. */
export function definitionsOf(labels: readonly Label[]): BaggedTriplets {
  const writer = new TripletWriter();
  const wordsOf = (texts: string[]): number[] => [
    ...new Set(texts.flatMap((text) => subwordFeatures('definition', text.replace(/[_-]/g, ' ')))),
  ];
  for (const { name, description = '', type, cardinality, aliases, codes, entity } of labels) {
    writer.addTriplet([
      writer.bagOf('cue', [
        'label',
        `type ${type}`,
        `cardinality ${cardinality}`,
        `${type} of ${entity}`,
        `coded ${codes.length > 0}`,
      ]),
      writer.bag('ownWords', `name ${name}`, () => wordsOf([name])),
      writer.bag('neighbourWords', `about ${name}`, () => wordsOf([description, ...aliases.slice(0, MAX_ALIASES)])),
    ]);
  }
  writer.endLabel();
  return writer.finish();
}

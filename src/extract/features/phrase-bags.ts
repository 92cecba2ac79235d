import { TripletWriter } from '../../ml/bags.js';
import type { Resemblances } from '../alias-index.js';
import { aliasFeatures } from './alias-features.js';
import { subwordFeatures } from './subwords.js';

/** Writes the feature bags of a phrase in a slot, such as "caption". Triplets share phrases, so bags are cached. */
export class PhraseBagWriter extends TripletWriter {
  private readonly aliasBags = new Map<string, Map<Resemblances | undefined, number[]>>();

  words(family: 'ownWords' | 'neighbourWords', slot: string, text: string): number {
    return this.bag(family, `${slot} ${text}`, () => subwordFeatures(slot, text));
  }

  /** How a phrase resembles a label's aliases, and those of its rivals. */
  naming(slot: string, resemblances: Resemblances, label: number): number {
    let ofSlot = this.aliasBags.get(slot);
    if (!ofSlot) this.aliasBags.set(slot, (ofSlot = new Map<Resemblances | undefined, number[]>()));
    const { aliases, unlike } = resemblances;
    // One bag serves all phrases that match no alias, and one serves all labels that a phrase does not match.
    const key = aliases.length || unlike.length ? resemblances : undefined;
    let bags = ofSlot.get(key);
    if (!bags) ofSlot.set(key, (bags = []));
    const place = aliases[label] || unlike[label] ? label + 1 : 0;
    return (bags[place] ??= this.bagOf('alias', aliasFeatures(slot, resemblances, label)));
  }
}

import { TripletWriter } from '../../ml/bags.js';
import type { Resemblances } from '../alias-index.js';
import { aliasFeatures } from './field-knowledge.js';
import { subwordFeatures } from './subwords.js';

/** Writes the bags that tell of a phrase in a slot. Many triplets share a phrase, so each is worked out once. */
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
    // Phrases that resemble nothing are all alike, and so are the labels that a phrase does not resemble.
    const key = aliases.length || unlike.length ? resemblances : undefined;
    let bags = ofSlot.get(key);
    if (!bags) ofSlot.set(key, (bags = []));
    const place = aliases[label] || unlike[label] ? label + 1 : 0;
    return (bags[place] ??= this.bagOf('alias', aliasFeatures(slot, resemblances, label)));
  }
}

import type { ParameterKey, RecordKind } from '../../domain/document-class.js';
import { groupedBy } from '../../domain/grouped-by.js';
import { type DocumentRecord, keysOf } from '../../domain/record.js';
import { sigmoid } from '../../ml/choice-loss.js';
import { folded } from '../../values/folding.js';
import { AliasIndex } from '../alias-index.js';
import { labelOf } from '../records/draft.js';
import type { RecordModel } from '../records/record-model.js';
import { RecordReader } from '../records/record-reader.js';
import { named, withKeys } from './whole-class.js';

/** A look-alike rules a key out only where all its words are there. Less is left for the network to weigh. */
const LEAST_UNLIKENESS = 0.9;

/** The least log-odds for a row whose whole name is an alias, in the key's unit: an unknown symbol must not undo that. */
const CALLED_SO = 2;

interface Bearing {
  /** The keys that the user's words suggest for a row. */
  possible: string[];
  /** Those of them that it is called by exactly. */
  called: string[];
  /** Those that their look-alikes rule out. */
  denied: string[];
}

/** Gives finished parameters the keys that a user has added, or has added to. No other key is touched. */
export class AddedKeys {
  private readonly reader: RecordReader;
  /** The added keys twice: first with the user's words alone, then with the shipped ones too. */
  private readonly aliases: AliasIndex;
  private readonly units: string[][];

  constructor(
    private readonly shipped: RecordKind,
    private readonly added: readonly ParameterKey[],
    model: RecordModel,
  ) {
    const keys = withKeys(shipped.keys ?? [], added);
    this.reader = new RecordReader({ ...shipped, keys }, model);
    const own = added.map((key) =>
      named(shipped.keys, key.name) ? key : { ...key, aliases: [key.name.replace(/[_-]/g, ' '), ...key.aliases] },
    );
    this.units = added.map(({ name }) => named(keys, name)!.units);
    this.aliases = new AliasIndex([...own, ...added.map(({ name }) => named(keys, name)!)]);
  }

  applyTo(records: readonly DocumentRecord[]): DocumentRecord[] {
    const bearings = records.map((record) => this.bearingOn(record));
    const drafts = records.map((record) => ({ ...record, sources: [], cues: [], reading: 1 }));
    const open = drafts.filter((_, i) => bearings[i]!.possible.length);
    const claims = groupedBy(open.length ? this.reader.scoreKeys(open) : [], ({ draft }) => draft);
    return records.map((record, i) => {
      const { possible, called, denied } = bearings[i]!;
      const kept = keysOf(record).filter((key) => !denied.includes(key));
      const gained = (claims.get(drafts[i]!) ?? [])
        .map(({ name, score }) => ({ name, score: called.includes(name) ? Math.max(score, CALLED_SO) : score }))
        .filter(({ name, score }) => score > 0 && possible.includes(name) && !kept.includes(name))
        .sort((a, b) => b.score - a.score);
      if (!gained.length && kept.length === keysOf(record).length) return record;
      const keys = [...kept, ...gained.map(({ name }) => name)];
      const columns: DocumentRecord['columns'] = { ...record.columns, keys };
      if (!keys.length) delete columns.keys;
      // A row that has a shipped key keeps the confidence with which it is found under that.
      const confidence = (kept.length ? [] : gained).reduce(
        (all, { score }) => all * sigmoid(score),
        record.confidence,
      );
      return { ...record, label: labelOf(this.shipped, columns), columns, confidence: Number(confidence.toFixed(4)) };
    });
  }

  private bearingOn({ kind, columns }: DocumentRecord): Bearing {
    const bearing: Bearing = { possible: [], called: [], denied: [] };
    if (kind !== this.shipped.name) return bearing;
    const { name = '', symbol = '', unit } = columns as Record<string, string | undefined>;
    const { aliases, unlike } = this.aliases.resemblances(name);
    const printed = [symbol, ...symbol.split(/[,/]/), name].map(folded);
    this.added.forEach((key, i) => {
      const [own, lookAlike, any] = [aliases[i], unlike[i], aliases[this.added.length + i]];
      if (lookAlike && lookAlike.likeness >= LEAST_UNLIKENESS && lookAlike.strength >= (any?.strength ?? 0))
        return void bearing.denied.push(key.name);
      const hasSymbol = key.symbols.some((each) => printed.includes(folded(each)));
      if (own || hasSymbol || (any && unit && key.units.includes(unit))) bearing.possible.push(key.name);
      const fits = unit ? this.units[i]!.includes(unit) : !this.units[i]!.length;
      if (fits && own?.likeness === 1 && own.coverage === 1) bearing.called.push(key.name);
    });
    return bearing;
  }
}

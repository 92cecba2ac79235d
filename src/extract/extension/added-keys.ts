import type { ParameterKey, RecordKind } from '../../domain/document-class.js';
import { groupedBy } from '../../domain/grouped-by.js';
import { type DocumentRecord, keysOf } from '../../domain/record.js';
import { sigmoid } from '../../ml/choice-loss.js';
import { folded } from '../../values/folding.js';
import { AliasIndex } from '../alias-index.js';
import { labelOf } from '../records/draft.js';
import type { RecordModel } from '../records/record-model.js';
import { RecordReader } from '../records/record-reader.js';
import { findByName, withKeys } from './merged-class.js';

/** A look-alike excludes a key only if all its words are there. A weaker match is left for the network to weigh. */
const LOOK_ALIKE_LIKENESS = 0.9;

/** The least log-odds for a row whose whole name is an alias and whose unit fits, even with an unknown symbol. */
const EXACT_NAME_SCORE = 2;

interface KeyHints {
  /** The keys that the user's aliases, symbols or units suggest for a row. */
  possible: string[];
  /** The keys that have the row's whole name as an alias. */
  exact: string[];
  /** The keys that a look-alike excludes. */
  excluded: string[];
}

/** Applies the keys that a user has added or extended to parameters that are already read. Other keys are kept. */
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
      findByName(shipped.keys, key.name) ? key : { ...key, aliases: [key.name.replace(/[_-]/g, ' '), ...key.aliases] },
    );
    this.units = added.map(({ name }) => findByName(keys, name)!.units);
    this.aliases = new AliasIndex([...own, ...added.map(({ name }) => findByName(keys, name)!)]);
  }

  applyTo(records: readonly DocumentRecord[]): DocumentRecord[] {
    const allHints = records.map((record) => this.hintsFor(record));
    const drafts = records.map((record) => ({ ...record, sources: [], cues: [], ocrConfidence: 1 }));
    const open = drafts.filter((_, i) => allHints[i]!.possible.length);
    const scored = groupedBy(open.length ? this.reader.scoreKeys(open) : [], ({ draft }) => draft);
    return records.map((record, i) => {
      const { possible, exact, excluded } = allHints[i]!;
      const kept = keysOf(record).filter((key) => !excluded.includes(key));
      const gained = (scored.get(drafts[i]!) ?? [])
        .map(({ name, score }) => ({ name, score: exact.includes(name) ? Math.max(score, EXACT_NAME_SCORE) : score }))
        .filter(({ name, score }) => score > 0 && possible.includes(name) && !kept.includes(name))
        .sort((a, b) => b.score - a.score);
      if (!gained.length && kept.length === keysOf(record).length) return record;
      const keys = [...kept, ...gained.map(({ name }) => name)];
      const columns: DocumentRecord['columns'] = { ...record.columns, keys };
      if (!keys.length) delete columns.keys;
      // A row that still has a shipped key keeps its confidence.
      const deciding = kept.length ? [] : gained;
      const confidence = deciding.reduce((all, { score }) => all * sigmoid(score), record.confidence);
      return { ...record, label: labelOf(this.shipped, columns), columns, confidence: Number(confidence.toFixed(4)) };
    });
  }

  private hintsFor({ kind, columns }: DocumentRecord): KeyHints {
    const hints: KeyHints = { possible: [], exact: [], excluded: [] };
    if (kind !== this.shipped.name) return hints;
    const { name = '', symbol = '', unit } = columns as Record<string, string | undefined>;
    const { aliases, unlike } = this.aliases.resemblances(name);
    const printed = [symbol, ...symbol.split(/[,/]/), name].map(folded);
    this.added.forEach((key, i) => {
      const [own, lookAlike, any] = [aliases[i], unlike[i], aliases[this.added.length + i]];
      if (lookAlike && lookAlike.likeness >= LOOK_ALIKE_LIKENESS && lookAlike.strength >= (any?.strength ?? 0))
        return void hints.excluded.push(key.name);
      const hasSymbol = key.symbols.some((each) => printed.includes(folded(each)));
      if (own || hasSymbol || (any && unit && key.units.includes(unit))) hints.possible.push(key.name);
      const fits = unit ? this.units[i]!.includes(unit) : !this.units[i]!.length;
      if (fits && own?.likeness === 1 && own.coverage === 1) hints.exact.push(key.name);
    });
    return hints;
  }
}

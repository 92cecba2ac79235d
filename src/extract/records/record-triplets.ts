import type { Label, RecordKind } from '../../domain/document-class.js';
import type { ParameterColumns } from '../../domain/record.js';
import type { BaggedTriplets } from '../../ml/bags.js';
import { folded } from '../../values/folding.js';
import { AliasIndex } from '../alias-index.js';
import { definitionsOf } from '../features/definition.js';
import { aliasFeatures } from '../features/alias-features.js';
import { PhraseBagWriter } from '../features/phrase-bags.js';
import { stepCues } from '../features/cues.js';
import { profileColumns, roleFeatures } from './column-features.js';
import type { Grid } from './grid.js';
import type { Draft } from './draft.js';
import type { RowLine } from './row-lines.js';
import { sectionFeatures } from './section-features.js';

/** What a triplet asserts: that a column has a role, a group has a section, a row has a key, and so on. */
export type Hypothesis =
  | { is: 'role'; name: string; grid: Grid; column: number }
  | { is: 'section'; name: string; grid: Grid; group: string | undefined }
  /** `outright` means that the row has the key's symbol or alias itself, and not just something similar. */
  | { is: 'key'; name: string; draft: Draft; outright: boolean }
  | { is: 'line'; line: RowLine }
  | { is: 'record'; draft: Draft }
  /** The row has all its conditions and parts, and no others. */
  | { is: 'context'; draft: Draft };

/** Triplets to score, and per label the hypothesis of each. */
export interface HypothesisBatch {
  triplets: BaggedTriplets;
  hypotheses: Hypothesis[][];
}

/** An alias that covers this share of a name counts as the whole name. */
const WHOLE_NAME = 0.85;
/** The likeness of a name that has all the words of an alias. */
const OUTRIGHT = 0.9;

const labelFor = (name: string, type: string, aliases: string[], description?: string): Label => ({
  name,
  description,
  type,
  cardinality: 'many',
  aliases,
  unlike: [],
  codes: [],
});

/** Collects triplets in any order, and writes them label by label. */
class HypothesisWriter {
  readonly writer = new PhraseBagWriter();
  private readonly byLabel: { hypothesis: Hypothesis; bags: number[] }[][];

  constructor(labelCount: number) {
    this.byLabel = Array.from({ length: labelCount }, () => []);
  }

  add(label: number, hypothesis: Hypothesis, bags: number[]): void {
    this.byLabel[label]!.push({ hypothesis, bags });
  }

  finish(): HypothesisBatch {
    for (const own of this.byLabel) {
      for (const { bags } of own) this.writer.addTriplet(bags);
      this.writer.endLabel();
    }
    return {
      triplets: this.writer.finish(),
      hypotheses: this.byLabel.map((own) => own.map(({ hypothesis }) => hypothesis)),
    };
  }
}

/** The triplets of one kind of record. Its labels are its columns, its sections, its keys and the kind itself. */
export class RecordTriplets {
  /** What the network makes each label's vector from. */
  readonly definitions: BaggedTriplets;
  private readonly starts: Record<'sections' | 'keys' | 'record' | 'context' | 'line', number>;
  private readonly aliases: Record<'columns' | 'titles' | 'sections' | 'keys', AliasIndex>;
  private readonly keysBySymbol = new Map<string, number[]>();

  constructor(readonly kind: RecordKind) {
    const { columns, sections = [], keys = [] } = kind;
    const ofKind = kind.keys ? 'parameter' : 'row';
    this.definitions = definitionsOf([
      ...columns.map(({ name, type, aliases, description }) =>
        labelFor(name, `${ofKind} column ${type}`, aliases, description),
      ),
      ...sections.map(({ name, titles }) => labelFor(name, 'section', titles)),
      ...keys.map(({ name, aliases, symbols, units }) =>
        labelFor(name, 'key', aliases, [...symbols, ...units].join(' ')),
      ),
      labelFor(kind.name, ofKind, kind.titles, kind.description),
      labelFor('context', 'context', []),
      labelFor('line', 'line', []),
    ]);
    const firstKey = columns.length + sections.length;
    const record = firstKey + keys.length;
    this.starts = { sections: columns.length, keys: firstKey, record, context: record + 1, line: record + 2 };
    const indexOf = (lists: string[][]): AliasIndex =>
      new AliasIndex(lists.map((aliases) => ({ aliases, unlike: [] })));
    this.aliases = {
      columns: indexOf(columns.map(({ name, aliases }) => [name.replace(/[_-]/g, ' '), ...aliases])),
      titles: indexOf([[...kind.titles, ...sections.flatMap(({ titles }) => titles)]]),
      sections: indexOf(sections.map(({ titles }) => titles)),
      keys: new AliasIndex(
        keys.map(({ name, aliases, unlike }) => ({ aliases: [name.replace(/[_-]/g, ' '), ...aliases], unlike })),
      ),
    };
    keys.forEach(({ symbols }, key) => {
      for (const symbol of symbols.map(folded))
        this.keysBySymbol.set(symbol, [...(this.keysBySymbol.get(symbol) ?? []), key]);
    });
  }

  private readonly newBatch = (): HypothesisWriter => new HypothesisWriter(this.starts.line + 1);

  /** (role, is, column) for every column, and (section, is, group) for every group of rows. */
  ofTables(grids: readonly Grid[]): HypothesisBatch {
    const batch = this.newBatch();
    const { columns, sections = [] } = this.kind;
    const ofGroups = sections.length
      ? sectionFeatures(batch.writer, grids, this.aliases.sections, sections.length)
      : [];
    grids.forEach((grid, i) => {
      const profiles = profileColumns(batch.writer, grid);
      roleFeatures(batch.writer, grid, profiles, columns, this.aliases).forEach((ofRole, role) =>
        ofRole.forEach((bags, column) =>
          batch.add(role, { is: 'role', name: columns[role]!.name, grid, column }, bags),
        ),
      );
      for (const [group, ofGroup] of ofGroups[i] ?? [])
        sections.forEach(({ name }, section) =>
          batch.add(this.starts.sections + section, { is: 'section', name, grid, group }, ofGroup[section]!),
        );
    });
    return batch.finish();
  }

  /** (line, is, describing its row) for every line that is not printed in the row itself. */
  ofLines(lines: Iterable<RowLine>): HypothesisBatch {
    const batch = this.newBatch();
    for (const line of lines) {
      if (!line.cues) continue;
      const { kind, text } = line.line;
      const words = kind === 'words' || kind === 'quantity' ? [batch.writer.words('ownWords', 'line', text)] : [];
      batch.add(this.starts.line, { is: 'line', line }, [batch.writer.bagOf('cue', line.cues), ...words]);
    }
    return batch.finish();
  }

  /** (kind, is, row) for every row, and (key, is, row) for the keys whose aliases or symbols the row resembles. */
  ofRows(drafts: readonly Draft[]): HypothesisBatch {
    const batch = this.newBatch();
    const { writer } = batch;
    for (const draft of drafts) {
      const { name = '', symbol = '', unit = '', conditions = '', section }: ParameterColumns = draft.columns;
      const words = writer.words('ownWords', 'row', this.kind.keys ? name : draft.text);
      const made = writer.bagOf('cue', draft.cues);
      batch.add(this.starts.record, { is: 'record', draft }, [words, made]);
      if (!this.kind.keys) continue;
      batch.add(this.starts.context, { is: 'context', draft }, [made]);
      // A mode, such as "Shutdown", may be printed among the conditions.
      const mode = /\b\p{L}\p{Ll}{4,}(?: mode)?/iu.exec(conditions)?.[0];
      const resemblances = this.aliases.keys.resemblances(mode ? `${name} ${mode}` : name);
      const bySymbol = [symbol, ...symbol.split(/[,/]/), name].flatMap(
        (each) => this.keysBySymbol.get(folded(each)) ?? [],
      );
      const byName = Object.keys(resemblances.aliases).map(Number);
      for (const key of new Set([...bySymbol, ...byName])) {
        const { name: keyName, units } = this.kind.keys[key]!;
        const symbolMatch = bySymbol.includes(key) ? 'own' : bySymbol.length ? 'rival' : symbol ? 'other' : 'none';
        const fits = unit ? units.includes(unit) : units.length ? 'lacking' : true;
        const naming = aliasFeatures('name', resemblances, key);
        // "Collector-emitter voltage, VCEO" resembles "Collector-base voltage", but its symbol rules that key out.
        if (symbolMatch === 'rival' && naming[0] === 'name names rival' && resemblances.aliases[key]!.likeness < 1)
          continue;
        const outright = symbolMatch === 'own' || resemblances.aliases[key]!.likeness >= OUTRIGHT;
        const cues = [
          `symbol ${symbolMatch}`,
          `symbol ${symbolMatch}, named ${byName.includes(key)}`,
          `unit fits ${fits}`,
          `${naming[0]}, unit fits ${fits}`,
          `${naming[0]} at ${Math.floor(10 * (resemblances.aliases[key]?.likeness ?? 0))}, symbol ${symbolMatch}`,
          `${naming[0]}, whole ${(resemblances.aliases[key]?.coverage ?? 0) > WHOLE_NAME}, symbol ${symbolMatch}, unit fits ${fits}`,
          `key in ${section}`,
        ];
        batch.add(this.starts.keys + key, { is: 'key', name: keyName, draft, outright }, [
          writer.words('ownWords', 'name', name),
          writer.words('neighbourWords', 'symbol', symbol),
          writer.bagOf('alias', naming),
          writer.bagOf('cue', [...cues, ...stepCues('name length', name.length, [1, 20, 35])]),
        ]);
      }
    }
    return batch.finish();
  }
}

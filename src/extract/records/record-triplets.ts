import type { Label, RecordKind } from '../../domain/document-class.js';
import type { BaggedTriplets } from '../../ml/bags.js';
import { folded } from '../../values/folding.js';
import { AliasIndex } from '../alias-index.js';
import { definitionsOf } from '../features/definition.js';
import { aliasFeatures } from '../features/field-knowledge.js';
import { PhraseBagWriter } from '../features/phrase-bags.js';
import { reached } from '../features/steps.js';
import { roleFeatures, seeColumns } from './column-features.js';
import type { Grid } from './grid.js';
import type { Draft } from './draft.js';
import type { RowLine } from './row-lines.js';
import { sectionFeatures } from './section-features.js';

/** What a triplet claims. Its label is the role, the section, the key or the kind; its value is the column, group or row. */
export type Claim =
  | { is: 'role'; name: string; grid: Grid; column: number }
  | { is: 'section'; name: string; grid: Grid; group: string | undefined }
  /** `outright` where the row has the key's symbol or one of its aliases, and not just something like them. */
  | { is: 'key'; name: string; draft: Draft; outright: boolean }
  | { is: 'line'; line: RowLine }
  | { is: 'record'; draft: Draft }
  /** The row has all its conditions and parts, and no others. */
  | { is: 'context'; draft: Draft };

/** Triplets, and per label what each of them claims. */
export interface Claims {
  triplets: BaggedTriplets;
  claims: Claim[][];
}

/** An alias that accounts for this much of a name is all of it. */
const WHOLE_NAME = 0.85;
/** The likeness of a name that has all the words of an alias. */
const OUTRIGHT = 0.9;

const defined = (name: string, type: string, aliases: string[], description?: string): Label => ({
  name,
  description,
  type,
  cardinality: 'many',
  aliases,
  unlike: [],
  codes: [],
});

/** Collects triplets in any order, and writes them label by label. */
class ClaimWriter {
  readonly writer = new PhraseBagWriter();
  private readonly byLabel: { claim: Claim; bags: number[] }[][];

  constructor(labelCount: number) {
    this.byLabel = Array.from({ length: labelCount }, () => []);
  }

  add(label: number, claim: Claim, bags: number[]): void {
    this.byLabel[label]!.push({ claim, bags });
  }

  finish(): Claims {
    for (const own of this.byLabel) {
      for (const { bags } of own) this.writer.addTriplet(bags);
      this.writer.endLabel();
    }
    return { triplets: this.writer.finish(), claims: this.byLabel.map((own) => own.map(({ claim }) => claim)) };
  }
}

/** The triplets of one kind of record. Its labels are its columns, its sections, its keys and the kind itself. */
export class RecordTriplets {
  /** What the network makes each label's vector from. */
  readonly definitions: BaggedTriplets;
  private readonly starts: Record<'sections' | 'keys' | 'record' | 'context' | 'line' | 'end', number>;
  private readonly aliases: Record<'columns' | 'titles' | 'sections' | 'keys', AliasIndex>;
  private readonly keysBySymbol = new Map<string, number[]>();

  constructor(readonly kind: RecordKind) {
    const { columns, sections = [], keys = [] } = kind;
    const ofKind = kind.keys ? 'parameter' : 'row';
    this.definitions = definitionsOf([
      ...columns.map(({ name, type, aliases, description }) =>
        defined(name, `${ofKind} column ${type}`, aliases, description),
      ),
      ...sections.map(({ name, titles }) => defined(name, 'section', titles)),
      ...keys.map(({ name, aliases, symbols, units }) =>
        defined(name, 'key', aliases, [...symbols, ...units].join(' ')),
      ),
      defined(kind.name, ofKind, kind.titles, kind.description),
      defined('context', 'context', []),
      defined('line', 'line', []),
    ]);
    const first = columns.length + sections.length;
    const record = first + keys.length;
    this.starts = {
      sections: columns.length,
      keys: first,
      record,
      context: record + 1,
      line: record + 2,
      end: record + 3,
    };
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

  /** (role, is, column) for every column, and (section, is, group) for every group of rows. */
  ofTables(grids: readonly Grid[]): Claims {
    const claims = new ClaimWriter(this.starts.end);
    const { columns, sections = [] } = this.kind;
    const ofGroups = sections.length
      ? sectionFeatures(claims.writer, grids, this.aliases.sections, sections.length)
      : [];
    grids.forEach((grid, i) => {
      const seen = seeColumns(claims.writer, grid);
      roleFeatures(claims.writer, grid, seen, columns, this.aliases).forEach((ofRole, role) =>
        ofRole.forEach((bags, column) =>
          claims.add(role, { is: 'role', name: columns[role]!.name, grid, column }, bags),
        ),
      );
      for (const [group, ofGroup] of ofGroups[i] ?? [])
        ofGroup.forEach((bags, section) =>
          claims.add(
            this.starts.sections + section,
            { is: 'section', name: sections[section]!.name, grid, group },
            bags,
          ),
        );
    });
    return claims.finish();
  }

  /** (about its row, is, line) for every line that is not plainly a row's own. */
  ofLines(lines: Iterable<RowLine>): Claims {
    const claims = new ClaimWriter(this.starts.end);
    for (const line of lines) {
      if (!line.cues) continue;
      const { kind, text } = line.line;
      const words = kind === 'words' || kind === 'quantity' ? [claims.writer.words('ownWords', 'line', text)] : [];
      claims.add(this.starts.line, { is: 'line', line }, [claims.writer.bagOf('cue', line.cues), ...words]);
    }
    return claims.finish();
  }

  /** (kind, is, row) for every row, and (key, is, row) for the keys whose aliases or symbols the row resembles. */
  ofRows(drafts: readonly Draft[]): Claims {
    const claims = new ClaimWriter(this.starts.end);
    const { writer } = claims;
    for (const draft of drafts) {
      const {
        name = '',
        symbol = '',
        unit = '',
        conditions = '',
        section,
      } = draft.columns as Record<string, string | undefined>;
      const words = claims.writer.words('ownWords', 'row', this.kind.keys ? name : draft.text);
      const made = writer.bagOf('cue', draft.cues);
      claims.add(this.starts.record, { is: 'record', draft }, [words, made]);
      if (!this.kind.keys) continue;
      claims.add(this.starts.context, { is: 'context', draft }, [made]);
      // A mode, such as "Shutdown", may be printed among the conditions.
      const mode = /\b\p{L}\p{Ll}{4,}(?: mode)?/iu.exec(conditions)?.[0];
      const resemblances = this.aliases.keys.resemblances(mode ? `${name} ${mode}` : name);
      const bySymbol = [symbol, ...symbol.split(/[,/]/), name].flatMap(
        (each) => this.keysBySymbol.get(folded(each)) ?? [],
      );
      const byName = Object.keys(resemblances.aliases).map(Number);
      for (const key of new Set([...bySymbol, ...byName])) {
        const { name: keyName, units } = this.kind.keys[key]!;
        const bears = bySymbol.includes(key) ? 'own' : bySymbol.length ? 'rival' : symbol ? 'other' : 'none';
        const fits = unit ? units.includes(unit) : units.length ? 'lacking' : true;
        const naming = aliasFeatures('name', resemblances, key);
        // "Collector-emitter voltage, VCEO" is a few letters from the collector-base voltage, and plainly is not that.
        if (bears === 'rival' && naming[0] === 'name names rival' && resemblances.aliases[key]!.likeness < 1) continue;
        const outright = bears === 'own' || resemblances.aliases[key]!.likeness >= OUTRIGHT;
        const cues = [
          `symbol ${bears}`,
          `symbol ${bears}, named ${byName.includes(key)}`,
          `unit fits ${fits}`,
          `${naming[0]}, unit fits ${fits}`,
          `${naming[0]} at ${Math.floor(10 * (resemblances.aliases[key]?.likeness ?? 0))}, symbol ${bears}`,
          `${naming[0]}, whole ${(resemblances.aliases[key]?.coverage ?? 0) > WHOLE_NAME}, symbol ${bears}, unit fits ${fits}`,
          `key in ${section}`,
        ];
        claims.add(this.starts.keys + key, { is: 'key', name: keyName, draft, outright }, [
          claims.writer.words('ownWords', 'name', name),
          claims.writer.words('neighbourWords', 'symbol', symbol),
          writer.bagOf('alias', naming),
          writer.bagOf('cue', [...cues, ...reached('name length', name.length, [1, 20, 35])]),
        ]);
      }
    }
    return claims.finish();
  }
}

import type { Random } from '../../../domain/random.js';
import { maybe, oneOf } from '../wording.js';
import { type Parameter, parameter, type Wording } from './parameters.js';

/** A line in a datasheet's list of features, with the label and value that it states, if any. */
export interface Feature {
  text: string;
  label?: string;
  value?: string;
}

/** What a made-up datasheet is about, before it is laid out. */
export interface Device {
  headline: string;
  /** The rated current, where the headline has it. */
  headlineCurrent?: string;
  category: string;
  parts: string[];
  /**
   * Package names separated by "|", of which one is picked. Absent for an integrated circuit, which gets a `Packaging`.
   */
  packages?: string;
  ratings: Parameter[];
  /** Its recommended operating conditions. */
  operating?: Parameter[];
  characteristics: Parameter[];
  features?: Feature[];
  /** The columns of a table that has a row for each part. */
  columns?: Parameter[];
}

/** The random choices from which devices are built. */
export class DeviceGenerator {
  constructor(readonly random: Random) {}

  row(
    wording: Wording,
    figures: string | readonly (string | number)[],
    unit: string,
    label?: string,
    rest?: Partial<Parameter>,
  ): Parameter {
    return parameter(this.random, wording, figures, unit, { label, ...rest });
  }

  maybe(probability: number, ...rows: Parameter[]): Parameter[] {
    return maybe(this.random, probability, ...rows);
  }

  oneOf(alternatives: string): string {
    return oneOf(this.random, alternatives);
  }

  words(...cells: string[]): string {
    return cells
      .map((cellOf) => this.oneOf(cellOf))
      .filter(Boolean)
      .join(' ');
  }

  /** Up to `most` consecutive values from a series. */
  run(series: readonly number[], most: number): number[] {
    const length = this.random.integer(Math.ceil(most / 2), most) * Number(this.random.chance(0.85)) || 1;
    const first = this.random.integer(0, series.length - length);
    return series.slice(first, first + length);
  }

  prefix(): string {
    const digit = this.oneOf('|||1|2');
    const letters = this.random.shuffled([...'BDFGHKMPRSUZ']);
    return digit + letters.slice(0, this.random.integer(2, 3)).join('');
  }

  numbered(count: number): string[] {
    const prefix = this.random.chance(0.2) ? this.oneOf('1N|2N|2SC|BC|BD |BAS ') : this.prefix();
    const suffix = this.oneOf('||||A|W|G|CT|-T');
    const first = this.random.integer(101, this.random.pick([900, 6000]));
    return Array.from({ length: count }, (_, i) => `${prefix}${first + i}${suffix}`);
  }
}

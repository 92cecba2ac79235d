import type { Random } from '../../../domain/random.js';
import type { Typesetter } from '../typesetter.js';
import { listed, oneOf } from '../wording.js';

/** Each is a family, its pin counts, a maker's letters for it, and its name spelled out. */
const FAMILIES = [
  'SOIC;8 14 16;D;Small Outline',
  'SO;8 14 16;M;Small Outline',
  'SOP;8 16;NS;',
  'PDIP;8 14 16;N;Dual-In-Line',
  'DIP;8 14 20;P;Dual-In-Line',
  'CERDIP;8 14;J;Ceramic Dual-In-Line',
  'TSSOP;14 16 20;PW;',
  'SSOP;16 20 28;DB;',
  'MSOP;8 10;DGK;',
  'QFN;16 24 32;RGT;',
  'VQFN;16 20;RGY;',
  'DFN;6 8 10;DD;',
  'WSON;6 8;DRV;',
  'LQFP;32 48 64;PM;',
  'LGA;12 14;CC;',
  'WLCSP;9 12;YZP;',
  'SOT-23;5 6;DBV;',
  'SC-70;5 6;DCK;',
].map((entry) => entry.split(';') as [string, string, string, string]);
/** F is the family and # the pins. */
const SPELLINGS = 'F-#|F-#|F#|F-#L|#-Lead F|#-Pin F|#-pin F|#L-F|F (#)|F|F';
const PIN_NAMES = 'VCC|GND|EN|OUT|VIN|FB|SDA|CLK|NC|REF|SW|CS';

interface Package {
  name: string;
  letters: string;
  spelledOut: string;
  pins: string;
  /** All the names that are right for it. */
  truth: string;
}

/** An integrated circuit's packages, and the places in a datasheet that can name them. */
export class Packaging {
  private readonly packages: Package[];

  constructor(
    private readonly random: Random,
    private readonly part: string,
  ) {
    const spelling = oneOf(random, SPELLINGS);
    const chosen = random.shuffled(FAMILIES).slice(0, random.pick([1, 1, 2, 2, 3, 4]));
    this.packages = chosen.map(([family, counts, letters, spelledOut]) => {
      const pins = random.pick(counts.split(' '));
      const form = /\d/.test(family) && spelling === 'F#' ? 'F-#' : spelling;
      const name = form.replace('#', pins).replace('F', family);
      const truth = [name, family, `${family}-${pins}`, letters, spelledOut].filter(Boolean).join(' | ');
      return { name, letters, spelledOut, pins, truth };
    });
  }

  get truth(): string[] {
    return this.packages.map(({ truth }) => truth);
  }

  private get names(): string {
    return listed(this.packages.map(({ name }) => name));
  }

  get feature(): string {
    return oneOf(
      this.random,
      'Available in # packages|Space-saving # package|# packages|Package options: #|Offered in #',
    ).replace('#', this.names);
  }

  /** The last words of a description. */
  get sentence(): string {
    const ending = oneOf(
      this.random,
      'is available in # packages.|comes in #.|is packaged in # and works from -40 to 85.|is supplied in # surface-mount packages',
    );
    return `The ${this.part} ${ending.replace('#', this.names)}`;
  }

  /** Rows that give each package a figure which belongs to no label. */
  setRows(page: Typesetter, y: number): void {
    const { random } = this;
    const form = oneOf(random, '#|Pin capacitance, #|# (derate above +70°C)|Moisture sensitivity level, #|# package');
    page.place(oneOf(random, 'Soldering|Package Limits|Temperature Specifications'), 40, y, { size: 10, bold: true });
    this.packages.forEach(({ name }, i) => {
      page.place(form.replace('#', name), 50, y + 16 + 12 * i, { size: 8 });
      page.place(oneOf(random, '260|1|3|Note 2'), 330, y + 16 + 12 * i, { size: 8 });
    });
  }

  /** Pin diagrams, whose pins' names look like makers' names for packages. */
  setDiagrams(page: Typesetter, y: number): void {
    const { random } = this;
    const manner = random.pick(['name', 'name', 'figure', 'letters', 'spelledOut'] as const);
    this.packages.forEach((housing, i) => {
      const caption =
        manner === 'name'
          ? housing.name
          : manner === 'figure'
            ? `Figure ${i + 2}. ${housing.name}`
            : `${housing[manner] || housing.name} ${oneOf(random, 'PACKAGE|Package')}`;
      const [x, top] = [385 + 115 * (i % 2), y + 60 * (i >> 1)];
      page.place(caption, x, top, { size: 7, bold: true, align: 'centre' });
      for (let row = 1; row < 4; row++)
        for (const side of [-30, 20]) page.place(oneOf(random, PIN_NAMES), x + side, top + 12 * row, { size: 6 });
    });
  }

  /** A table of ordering numbers. Gives the y below it. */
  setTable(page: Typesetter, y: number): number {
    const { random, part } = this;
    const heading = oneOf(random, 'Ordering Information|ORDERING GUIDE|Device Information|Package Information');
    page.place(heading, 40, y, { size: 11, bold: true });
    const form = oneOf(random, '#|#|#|# – @|# (@)');
    const rows = [
      [oneOf(random, 'Part Number|Device|Model'), oneOf(random, 'Package|PACKAGE|Package Type'), 'Marking', 'Packing'],
      ...this.packages.map(({ name, letters }) => [
        part + letters,
        form.replace('#', name).replace('@', letters),
        oneOf(random, 'AXY|B2K|JE|T6G'),
        'Reel',
      ]),
    ];
    rows.forEach((row, i) =>
      row.forEach((text, column) => page.place(text, 40 + 130 * column, y + 18 + 13 * i, { size: 8, bold: !i })),
    );
    return y + 36 + 13 * rows.length;
  }

  /** Outline drawings, which have their own issue and date, and refer to a standard. */
  setOutlines(page: Typesetter): void {
    const { random } = this;
    page.place(oneOf(random, 'Package Outline|OUTLINE DIMENSIONS|Package Information'), 40, 60, {
      size: 12,
      bold: true,
    });
    if (random.chance(0.4))
      page.place(`${oneOf(random, '|DATE ')}${oneOf(random, '30 JAN 2029|14-Oct-2028|02/2029')}`, 480, 75, {
        size: 8,
      });
    this.packages.forEach(({ name }, i) => {
      const y = 85 + 160 * i;
      page.place(name, 300, y, { size: 10, bold: true, align: 'centre' });
      if (random.chance(0.4))
        page.place(`${oneOf(random, 'ISSUE|Rev.')} ${oneOf(random, 'K|AL|O|T')}`, 280, y + 13, { size: 8 });
      const note = oneOf(random, 'Conforms to JEDEC MS-012|Reference JEDEC MO-153|Dimensions in mm|SEATING PLANE');
      page.place(note, 40, y + 120, { size: 7 });
    });
  }
}

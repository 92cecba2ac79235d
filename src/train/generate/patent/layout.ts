import type { RawPage } from '../../../domain/page.js';

import { repeated, variant } from '../wording.js';
import { americanEntriesOf, heading } from './american-entries.js';
import { entriesOf } from './entries.js';
import type { Column } from '../typesetter.js';
import { EntrySetter, type Overflow } from './entry-setter.js';
import type { Entry, FrontPage } from './front-page.js';
import { scatterDrawing } from './other-pages.js';
import { proseIn, titleIn } from './prose.js';
import { captionFor, type Language } from './captions.js';

const TOP = 45;
const FOOTERS =
  'Printed by Imprimerie Nationale, 75001 PARIS (FR) | BUNDESDRUCKEREI 03.92 208 016/123 | [Continued on next page]';

class FrontPageLayout {
  private readonly setter: EntrySetter;
  private readonly whole: Column;
  private readonly halves: [Column, Column];
  private readonly ruled: boolean;

  constructor(
    private readonly front: FrontPage,
    private readonly american: boolean,
  ) {
    const { random } = front;
    this.setter = new EntrySetter(random, american);
    const x = random.between(45, 80);
    const gutter = random.between(10, 30);
    this.whole = { x, width: 595 - x - random.between(35, 65) };
    const width = (this.whole.width - gutter) / 2;
    this.halves = [
      { x, width },
      { x: x + width + gutter, width },
    ];
    this.ruled = random.chance(0.75);
  }

  page(): RawPage {
    const { front, setter } = this;
    const { random } = front;
    const { head, columns } = (this.american ? americanEntriesOf : entriesOf)(front);
    let y = this.divide(this.head(head));
    if (this.american) {
      y = this.americanBody(columns, y);
    } else {
      const titleFirst = random.chance(0.2);
      if (titleFirst) y = this.divide(this.titles(y));
      const above = random.chance(0.25) ? columns.splice(0, 3) : [];
      if (above.length) y = this.divide(setter.stack(above, this.halves[0], y));
      const single = (random.chance(0.1) || setter.bodyPlace === 'far') && columns.length < 12;
      const ends = single
        ? [setter.stack(columns, this.whole, y)]
        : setter.flow(columns, this.halves, y, random.between(0.35, 0.6), random.chance(0.5));
      if (!single && random.chance(0.4))
        setter.page.rule(this.halves[1].x - 5, y, this.halves[1].x - 5, Math.max(...ends));
      y = this.divide(Math.max(...ends) + random.between(0, 30));
      if (!titleFirst) y = this.titles(y) + setter.size * random.between(0.6, 2);
      if (random.chance(0.85)) y = this.abstracts(y);
      else if (random.chance(0.5))
        y = setter.set({ codes: [], caption: 'Note', body: proseIn(random, 'en', 3, false) }, this.whole, y + 60).next;
      if (random.chance(0.5))
        setter.page.place(variant(random, FOOTERS), 300, Math.max(y + 25, 800), { size: 6.5, align: 'centre' });
    }
    const page = setter.page.page(1);
    page.height = Math.max(page.height, y + 60);
    if (random.chance(0.4)) {
      const bold = new Set(front.names.flatMap((name) => name.split(/[ ,]+/)));
      for (const word of page.words) if (bold.has(word.text.replace(/[,;]+$/, ''))) word.bold = true;
    }
    return page;
  }

  /** Ends a band of the page, and gives the top of the next. */
  private divide(y: number): number {
    const { x, width } = this.whole;
    if (this.ruled) this.setter.page.rule(x, y + 2, x + width, y + 2);
    return y + this.setter.size * this.front.random.between(1.2, 2.5);
  }

  private head(entries: Entry[]): number {
    const { front, setter, american } = this;
    const { random, office } = front;
    const [left, right] = this.halves;
    const large = setter.style({ size: setter.size * random.between(1.2, 2), bold: true });
    const corner = { x: right.x + random.between(0, 40), width: right.width };
    if (american && random.chance(0.6))
      setter.page.place(`US00${front.number.replace(/^US|[^\dA-Z]/g, '')}`, 420, TOP - 18, setter.style());
    const banner = setter.set(
      { codes: ['19'], caption: '', body: variant(random, office.banner) },
      { ...left, width: left.width + 10 },
      TOP,
      american ? large : setter.style(),
    ).next;
    const captioned = front.number.length < 15 && random.chance(american ? 0.85 : 0.5);
    const caption = american
      ? variant(random, front.granted ? 'Patent No. | Patent Number' : 'Pub. No.')
      : captionFor(random, '11', front.language);
    const number = front.entry(variant(random, '10 | 11'), front.ownNumber(), captioned ? caption : '');
    if (office.code === 'CA' && /^\d/.test(front.number)) {
      number.codes.push('21');
      front.state('application_number', front.number);
    }
    const numberStyle = captioned ? setter.style({ size: setter.size * 1.15, bold: true }) : large;
    let y = setter.set(number, corner, TOP + random.between(0, american ? 2 : 20), numberStyle).next + 3;
    if (american) {
      const surname = front.names[0]?.split(' ').at(-1);
      setter.page.place(`${surname} et al.`, left.x + setter.hang, banner + 1, setter.style({ bold: true }));
      return Math.max(banner + 14, setter.stack(entries, corner, y));
    }
    const kind = { codes: ['12'], caption: '', body: variant(random, office.heading) };
    if (random.chance(0.5)) {
      const belowKind = setter.set(kind, left, banner + 12, setter.style({ bold: true })).next;
      return Math.max(belowKind, setter.stack(entries, corner, y + 6)) + 4;
    }
    const kindStyle = setter.style({ size: setter.size * 1.3, bold: true, indent: random.between(0, 120) });
    y = setter.set(kind, this.whole, Math.max(y, banner) + 12, kindStyle).next + 12;
    const first = entries.filter(({ codes }) => codes[0]! < '50');
    const second = entries.filter(({ codes }) => codes[0]! >= '50');
    return Math.max(setter.stack(first, left, y), setter.stack(second, right, y));
  }

  private languages(): Language[] {
    const { random, office, language } = this.front;
    return /EP|WO|CA/.test(office.code) && random.chance(0.35)
      ? random.shuffled<Language>(['en', 'de', 'fr']).slice(random.integer(0, 1))
      : [language];
  }

  private titles(top: number): number {
    const { front, setter } = this;
    const { random } = front;
    const [capitals, captioned, stop, bold] = [0.45, front.office.code === 'WO' ? 0.95 : 0.3, 0.25, 0.5].map((share) =>
      random.chance(share),
    );
    const below = random.chance(0.15);
    const titles: string[] = [];
    let y = top;
    for (const [i, language] of this.languages().entries()) {
      const title = titleIn(random, language) + (stop ? '.' : '');
      titles.push(capitals ? title.toUpperCase() : title);
      const entry = {
        codes: i && !captioned ? [] : ['54'],
        caption: captioned ? captionFor(random, '54', language) : '',
        body: titles[i]!,
      };
      y =
        setter.set({ ...entry, form: below ? 'below' : undefined }, this.whole, y, setter.style({ bold: bold && !i }))
          .next +
        setter.size * random.between(0.6, 1.3);
    }
    // A title in any language is right, but always taking the first makes the model's choice consistent.
    front.state('title', titles[0]!);
    return y;
  }

  /** Sets one abstract, and gives the y below it and its lines. */
  private abstract(entry: Entry, column: Column, top: number, overflow?: Overflow): { next: number; lines: string[] } {
    const { front, setter } = this;
    const indent = entry.form !== 'heading' && front.random.chance(0.3) ? setter.size : 0;
    return setter.set(entry, column, top, setter.style({ justified: front.random.chance(0.75), indent }), overflow);
  }

  private abstracts(top: number): number {
    const { front, setter } = this;
    const { random } = front;
    const place = random.pick(['whole', 'left', 'left', 'right', 'both'] as const);
    const column = { whole: this.whole, left: this.halves[0], right: this.halves[1], both: this.halves[0] }[place];
    const captioned = random.chance(front.office.code === 'WO' ? 0.95 : 0.35);
    let y = top;
    if (place === 'whole' && random.chance(0.4))
      y = scatterDrawing(setter.page, random, { ...column, y, height: 120 }) + 10;
    const set = (captioned ? this.languages().slice(0, 2) : [front.language]).map((language) => {
      const paragraphs = repeated(random.pick([1, 1, 1, 2]), () =>
        proseIn(random, language, random.integer(1, 4), random.chance(0.6)),
      );
      const entry: Entry = {
        codes: ['57'],
        caption: captioned ? captionFor(random, '57', language) : '',
        body: paragraphs.join('\n'),
        form: random.pick(['below', 'flush', 'flush', undefined, undefined] as const),
      };
      const half = setter.page.wrap(entry.body, column.width, setter.style()).length / 2;
      const [start, foot] = [y, y + Math.max(2.5, half) * setter.size * setter.leading];
      let turned = place !== 'both';
      const result = this.abstract(entry, column, y, (at) => {
        if (turned || at < foot) return undefined;
        turned = true;
        return { column: this.halves[1], y: start };
      });
      y = Math.max(result.next, foot + setter.size) + setter.size * 1.3;
      return result;
    });
    front.stateAbstract(set[0]!.lines);
    const free =
      place === 'whole' || place === 'both'
        ? { ...column, y: y + 15 }
        : { ...this.halves[place === 'left' ? 1 : 0], y: top };
    return random.chance(0.8) ? Math.max(y, scatterDrawing(setter.page, random, { ...free, height: 150 })) : y;
  }

  private americanBody(entries: Entry[], top: number): number {
    const { front, setter } = this;
    const { random } = front;
    const [leftEnd, rightEnd] = setter.flow(entries, this.halves, top, random.between(0.55, 0.85), true);
    const column = this.halves[1];
    let y: number;
    if (/D/.test(front.number)) {
      const claim = `The ornamental design for a ${titleIn(random, 'en').toLowerCase()}, as shown and described.`;
      const views = `FIG. 1 is a perspective view of the new design;\nFIG. 2 is a front view thereof. ${proseIn(random, 'en', 1, false)}`;
      y = setter.stack([heading('CLAIM', claim, '57'), heading('DESCRIPTION', views)], column, rightEnd);
    } else {
      const text = proseIn(random, 'en', random.integer(2, 5), random.chance(0.2));
      const { next, lines } = this.abstract(heading('ABSTRACT', text, '57'), column, rightEnd + 3);
      front.stateAbstract(lines);
      y = next;
    }
    if (front.granted)
      setter.page.place(
        `${random.integer(1, 40)} Claims, ${random.integer(2, 20)} Drawing Sheets`,
        column.x + column.width / 2,
        y + setter.size,
        setter.style({ align: 'centre', bold: true }),
      );
    return scatterDrawing(setter.page, random, { ...this.whole, y: Math.max(y, leftEnd) + 40, height: 150 });
  }
}

/** Sets a front page, and notes what it states in `front.truth`. */
export const setFrontPage = (front: FrontPage): RawPage =>
  new FrontPageLayout(front, front.office.code === 'US').page();

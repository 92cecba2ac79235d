import type { RawPage } from '../../../../domain/page.js';

import { type ParagraphStyle, Typesetter } from '../../typesetter.js';
import { variant } from '../../wording.js';
import type { FrontPage } from '../front-page.js';
import { ipcSymbols, isoOf } from '../identifiers.js';
import { scatterDrawing, setDescription } from '../other-pages.js';
import { lawFirm } from '../parties.js';
import { proseIn } from '../prose.js';
import { Heading } from './heading.js';

const [LEFT, MIDDLE, RIGHT, COLUMN] = [60, 300, 540, 230];
const CENTRED = { size: 8.5, align: 'centre', leading: 1 } as const;
const HANGING = { size: 8.5, indent: -9, justified: true, leading: 1 } as const;
/** Spans of years, which overlap where people look up most patents. */
const ERAS = [
  [1860, 1875],
  [1873, 1922],
  [1905, 1932],
  [1933, 1954],
  [1933, 1970],
  [1955, 1970],
] as const;
const LARGE = { size: 12, bold: true };

/** Sets paragraphs one under another between two margins. */
class Stack {
  constructor(
    private readonly page: Typesetter,
    private readonly x: number,
    private readonly width: number,
    public y: number,
    private readonly spacing: number,
  ) {}

  set(text: string, style: ParagraphStyle = CENTRED): string[] {
    const hang = Math.max(0, -(style.indent ?? 0));
    const fits = this.page.measure(text, style.size) < this.width;
    const used = fits && hang ? CENTRED : style;
    const { next, lines } = this.page.paragraph(text, this.x + hang, this.y, this.width - hang, used);
    this.y = next + this.spacing;
    return lines;
  }
}

/** Until 1932: the names and then the title, in capitals across the page. */
function setInCapitals(page: Typesetter, front: FrontPage, heading: Heading, top: number): void {
  const { random } = front;
  const { year, number, title } = heading;
  const issued = heading.day(heading.issued, year > 1922);
  if (year > 1922) {
    page.place(`Patented ${issued}.`, LEFT, top - 30, LARGE);
    page.place(number, RIGHT, top - 30, { ...LARGE, align: 'right' });
  }
  page.place('UNITED STATES PATENT OFFICE.', MIDDLE, top, { ...CENTRED, size: 22 });
  const stack = new Stack(page, LEFT, RIGHT - LEFT, top + 40, random.between(5, 14));
  stack.set(heading.parties(), random.chance(0.6) ? HANGING : CENTRED);
  stack.set(`${title}.`);
  if (year < 1904) stack.set(`SPECIFICATION forming part of Letters Patent No. ${number}, dated ${issued}.`);
  else if (year <= 1922) {
    page.place(`${year < 1909 ? 'No. ' : ''}${number}.`, LEFT, stack.y, { size: 10, bold: true });
    page.place(`Patented ${issued}.`, RIGHT, stack.y, { size: 10, bold: true, align: 'right' });
    stack.set('Specification of Letters Patent.');
  }
  stack.set(heading.application() + (year > 1922 && random.chance(0.2) ? `, ${heading.priority()}.` : ''));
  if (year < 1926) page.place('To all whom it may concern:', LEFT, (stack.y += 8), { size: 9 });
  setDescription(page, front, stack.y + 11);
}

/** From 1933 to 1954 the heading is centred over both columns, and from then on it opens the left one. */
function setUnderTitle(page: Typesetter, front: FrontPage, heading: Heading, top: number): void {
  const { random } = front;
  const { year, number, title } = heading;
  const inColumn = year > 1954;
  const issued = `${number.startsWith('Re') ? 'Reissued' : 'Patented'} ${heading.day(heading.issued, true)}`;
  if (inColumn) page.place('United States Patent Office', LEFT, top, { size: 24, bold: true });
  else page.place('UNITED STATES PATENT OFFICE', MIDDLE, top, { ...CENTRED, size: 22 });
  page.place(number, RIGHT, inColumn ? top - 2 : top - 35, { ...LARGE, align: 'right' });
  if (inColumn) page.place(issued, RIGHT, top + 17, { size: 10, align: 'right' });
  else page.place(issued, LEFT, top - 35, LARGE);

  const start = top + random.between(45, 100);
  const spacing = year > 1962 ? 0 : random.between(3, 8);
  const stack = new Stack(page, inColumn ? LEFT : 175, inColumn ? COLUMN : 250, start, spacing);
  if (inColumn) page.place('1', LEFT + COLUMN / 2, start - 18, LARGE);
  stack.set(number.replace(/^\D+/, ''));
  stack.set(title);
  stack.set(heading.parties(), HANGING);
  stack.set(heading.application(), random.chance(0.5) ? HANGING : CENTRED);
  if (random.chance(0.25)) stack.set(heading.priority());
  const [claims, usClass] = [`${random.integer(2, 30)} Claims`, `${random.integer(1, 350)}—${random.integer(1, 400)}`];
  if (year > 1968) {
    const symbols = ipcSymbols(random, random.integer(1, 3));
    front.state('classification', ...symbols.map(({ symbol }) => symbol));
    const printed = symbols.map(({ subclass, group }, i) =>
      subclass === symbols[i - 1]?.subclass
        ? `, ${group}`
        : `; ${subclass.slice(0, 3)}${subclass[3]!.toLowerCase()} ${group}`,
    );
    stack.set(`Int. Cl.${printed.join('').slice(1)}`);
    page.place(claims, LEFT + COLUMN, stack.y, { size: 8.5, align: 'right' });
    stack.set(`U.S. Cl. ${usClass}`, { size: 8.5 });
  } else stack.set(`${number.startsWith('Des') ? 'Term of patent 14 years' : claims}. (Cl. ${usClass})`);
  if (year > 1966) {
    stack.y += 14;
    stack.set('ABSTRACT OF THE DISCLOSURE');
    stack.y += 4;
    const lines = stack.set(proseIn(random, 'en', random.integer(1, 4), false), {
      size: 8.5,
      justified: true,
      indent: 9,
    });
    front.stateAbstract(lines);
  }
  setDescription(page, front, stack.y + random.between(12, 22), inColumn ? start : undefined);
}

/** A drawing sheet. Its head repeats a few facts, with the inventor's initials, and its foot has signatures. */
function setDrawingSheet(page: Typesetter, front: FrontPage, heading: Heading, top: number): void {
  const { random } = front;
  const [{ given, name: surname }, ...others] = heading.inventors as [Heading['inventors'][number]];
  const name = `${given!.map((each) => `${each[0]}.`).join(' ')} ${surname}`.toUpperCase();
  front.state('inventor', name);
  front.state('filing_date', isoOf(heading.filed));
  const isEarly = heading.year < 1923;
  const [issued, filed] = [heading.day(heading.issued, true), heading.day(heading.filed, true)];
  page.place(name + (others.length ? ' ET AL' : ''), MIDDLE, top + 2, CENTRED);
  let y = page.paragraph(heading.title, 130, top + random.between(14, 22), 340, CENTRED).next + 8;
  if (isEarly) page.place(`APPLICATION FILED ${filed.toUpperCase()}.`, MIDDLE, y, CENTRED);
  else page.place(`${random.chance(0.1) ? 'Original ' : ''}Filed ${filed}`, random.pick([70, 250]), y, { size: 8.5 });
  const level = isEarly ? (y += 14) : top;
  page.place(isEarly ? heading.number : issued, 70, level, LARGE);
  page.place(isEarly ? `Patented ${issued}.` : heading.number, 520, level, { ...LARGE, align: 'right' });
  if (random.chance(0.6)) page.place('3 Sheets-Sheet 1', 440, isEarly ? (y += 14) : y, { size: 8.5 });
  scatterDrawing(page, random, { x: LEFT, y: y + 30, width: 480, height: 480 });
  const signature = (): string =>
    random.chance(0.4) ? lawFirm(random, 'US').name.slice(0, random.integer(4, 20)) : '';
  const foot = `INVENTOR.\n${signature()}\nBY\n${signature()}\n${variant(random, 'ATTORNEYS | ATTORNEY | his Attorney')}`;
  page.paragraph(foot, 400, 720, 150, CENTRED);
  if (isEarly) page.paragraph(`WITNESSES:\n${signature()}`, LEFT, 730, 150, CENTRED);
}

/** A US patent from before INID codes: the first page of its text, or a drawing sheet that has come without that. */
export function oldPatentPage(front: FrontPage): RawPage {
  const { random } = front;
  const page = new Typesetter(595, 842, random.between(0.8, 1));
  const [from, to] = random.pick(ERAS);
  const heading = new Heading(front, random.integer(from, to));
  const set =
    heading.year > 1900 && random.chance(0.25) ? setDrawingSheet : heading.inCapitals ? setInCapitals : setUnderTitle;
  set(page, front, heading, random.between(65, 125));
  return page.page(1);
}

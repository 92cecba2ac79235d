import type { Box } from '../../../domain/box.js';
import type { RawPage } from '../../../domain/page.js';
import type { Random } from '../../../domain/random.js';
import { Typesetter } from '../typesetter.js';
import { repeated, variant } from '../wording.js';
import type { FrontPage } from './front-page.js';
import { company, person } from './parties.js';
import { proseIn } from './prose.js';
import { publication } from './related-entries.js';

const HEADINGS = 'BACKGROUND OF THE INVENTION | Description | Beschreibung | FIELD | SUMMARY | Claims';
const BODY = { size: 8.5, justified: true };
const CENTRED = { size: 9, align: 'centre' } as const;

/** What OCR finds in a drawing: numerals and a few words. Gives the y below it. */
export function scatterDrawing(page: Typesetter, random: Random, area: Box): number {
  repeated(random.integer(0, 14), () => {
    const label = random.chance(0.75)
      ? String(random.integer(1, 120))
      : variant(random, 'FIG. 1 | Fig. 2 | CONTROL UNIT | Data Input | Figure 3 | START | A | Prior Art | Memory');
    page.place(label, area.x + random.between(0.1, 0.8) * area.width, area.y + random.next() * area.height, {
      size: random.between(6, 12),
    });
  });
  return area.y + area.height + 12;
}

const cite = (front: FrontPage): string => Object.values(front.otherPatent()).join(' ').trim();

/** Two columns of description, which mention other patents, applications and dates. The right may begin higher. */
export function setDescription(page: Typesetter, front: FrontPage, top: number, rightTop = top): void {
  const { random, language } = front;
  for (const x of [60, 310]) {
    let y = x === 60 ? top : rightTop;
    repeated(3, (i) => {
      if (random.chance(0.4))
        y = page.paragraph(variant(random, HEADINGS), x, y + 6, 230, { size: 9, bold: true }).next + 4;
      const mention = variant(
        random,
        `See ${cite(front)}. | This application claims priority to application No. ${front.application()}, filed ${front.interimDate()}. | U.S. Pat. No. ${front.otherPatent('US').digits} to ${person(random, 'US').name} shows another.`,
      );
      const text = `[000${i + 1}] ${proseIn(random, language, 1, true)} ${mention} ${proseIn(random, language, 1, true)}`;
      y = page.paragraph(text, x, y, 230, BODY).next;
    });
  }
}

function setSearchReport(page: Typesetter, front: FrontPage): void {
  const { random } = front;
  const box = (x: number, y: number, width: number, ...lines: string[]): unknown =>
    page.paragraph(lines.join('\n'), x, y, width, { size: 8 });
  const title = variant(random, 'INTERNATIONAL SEARCH REPORT | EUROPEAN SEARCH REPORT');
  page.place(title, 200, 70, { ...CENTRED, bold: true });
  box(400, 65, 150, variant(random, 'International application No. | Application Number'), front.application());
  const classes = `${variant(random, 'IPC | INV. | Int. Cl.')} ${front.symbols()}`;
  box(60, 110, 400, 'A. CLASSIFICATION OF SUBJECT MATTER', classes, 'C. DOCUMENTS CONSIDERED TO BE RELEVANT');
  for (let y = 240; y < 400; y += 40) {
    page.place(random.pick(['X', 'Y', 'A']), 65, y, BODY);
    box(110, y, 330, `${cite(front)} (${company(random, 'US').name.toUpperCase()})`, front.interimDate());
  }
  const mailed = `Date of mailing of the search report\n${front.interimDate()}`;
  box(320, 450, 220, mailed, 'Examiner', `${person(random, 'EP').name}, A`);
}

/** A page after the front page. Its running head repeats the number, and nothing else on it is a fact. */
export function laterPage(front: FrontPage, number: number): RawPage {
  const { random } = front;
  const page = new Typesetter();
  page.place(front.number, random.pick([297, 480]), 40, { ...CENTRED, bold: true });
  const kind = random.pick(['description', 'description', 'drawing', 'report']);
  if (kind === 'description') setDescription(page, front, 80);
  else if (kind === 'report') setSearchReport(page, front);
  else scatterDrawing(page, random, { x: 60, y: 100, width: 480, height: 600 });
  if (kind === 'drawing' && front.office.code === 'US')
    page.place(`U.S. Patent ${front.date(front.published)} Sheet 1 of 4`, 50, 40, BODY);
  return page.page(number);
}

/** The page that stands in for a European application which WIPO has published: its own number, and WIPO's. */
export function stubPage(front: FrontPage): RawPage {
  const { random } = front;
  const page = new Typesetter();
  const international = publication(front, 'international_publication', 'WO', false);
  const article = variant(random, '(art. 158 of the EPC). | (Art. 153(3) EPC).');
  page.paragraph(front.office.banner, 130, 60, 180, { size: 9, leading: 2 });
  for (const [i, caption] of ['Veröffentlichungsnummer:', 'Publication number:', 'Numéro de publication:'].entries())
    page.place(`(11) ${caption}`, 300, 60 + 18 * i, { size: 7 });
  page.place(front.ownNumber(), 440, random.between(68, 80), { size: 12, bold: true });
  const notice = 'International application published by the World\nIntellectual Property Organization under number:';
  for (const y of [250, 400, 550]) {
    page.paragraph(notice, 100, y, 400, { ...CENTRED, leading: 2 });
    page.place(`${international} ${article}`, random.between(80, 200), y + 50, { size: 11, bold: true });
  }
  return page.page(1);
}

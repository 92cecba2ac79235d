import type { RawPage } from '../../domain/page.js';
import type { Random } from '../../domain/random.js';
import type { GeneratedDocument } from '../truth.js';
import { FrontPage } from './patent/front-page.js';
import { setFrontPage } from './patent/layout.js';
import { type Office, OFFICES } from './patent/offices.js';
import { eastAsianPages } from './patent/east-asian/pages.js';
import { firstCodedPage } from './patent/old/first-coded.js';
import { oldPatentPage } from './patent/old/pages.js';
import { laterPage, stubPage } from './patent/other-pages.js';
import { continuedEntriesPage } from './patent/related-entries.js';
import { repeated, total } from './wording.js';

function drawOffice(random: Random): Office {
  let lot = random.between(0, total(OFFICES.map(({ weight }) => weight)));
  return OFFICES.find(({ weight }) => (lot -= weight) < 0)!;
}

function firstPage(front: FrontPage): RawPage {
  const { random, office } = front;
  if (office.code === 'US' && random.chance(0.5)) return oldPatentPage(front);
  if (office.code === 'US' && /^\d/.test(front.number) && random.chance(0.3)) return firstCodedPage(front);
  return office.code === 'EP' && random.chance(0.12) ? stubPage(front) : setFrontPage(front);
}

/** One in five has pages after the first. */
function pagesOf(front: FrontPage): RawPage[] {
  const { random, office } = front;
  if (office.gazette) return eastAsianPages(front, office.gazette);
  const first = firstPage(front);
  const later =
    front.truth.cpc_classification!.length > 0 && office.code === 'US' && random.chance(0.4)
      ? [continuedEntriesPage(front)]
      : repeated(random.chance(0.2) ? random.integer(1, 2) : 0, (i) => laterPage(front, i + 2));
  return [first, ...later];
}

/** A made-up patent of a random office, era, language and layout. */
export function generatePatent(random: Random): GeneratedDocument {
  const front = new FrontPage(random, drawOffice(random));
  return { pages: pagesOf(front), truth: { class: 'patent', issuer: front.office.code, fields: front.truth } };
}

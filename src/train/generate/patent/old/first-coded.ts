import type { RawPage } from '../../../../domain/page.js';

import { americanEntriesOf } from '../american-entries.js';
import { EntrySetter } from '../entry-setter.js';
import type { Entry, FrontPage } from '../front-page.js';
import { scatterDrawing } from '../other-pages.js';
import { company } from '../parties.js';
import { proseIn } from '../prose.js';

/**
 * A US front page of 1970 or 1971: each name has a row, the date of grant is among the fields, and the abstract has no
 * code.
 */
export function firstCodedPage(front: FrontPage): RawPage {
  const { random } = front;
  const setter = new EntrySetter(random, true);
  const { page } = setter;
  // The title, the classes and the references are those of the later pages.
  const later = americanEntriesOf(front).columns;
  const kept = later.filter(
    ({ codes, caption }) => /^5/.test(codes[0] ?? '') || /PATENT[S ]|Examiner|Attorney/.test(caption),
  );
  const restated = Object.keys(front.truth).filter((label) => !/title|classification|cited|representative/.test(label));
  for (const label of restated) front.truth[label] = [];

  page.place('United States Patent', 60, 50, { size: 18, bold: true });
  page.place(`[11] ${front.ownNumber()}`, 540, 54, { size: 13, bold: true, align: 'right' });
  const inventors = front
    .list('inventor')
    .replace(/, (?=[^,;]+(?:, [^,;]+)?;)/, '\n')
    .replace('; ', ';\n');
  const owner = company(random, 'US');
  const [priority] = random.chance(0.3) ? front.priorities() : [];
  front.truth.priority = priority ? [priority.number] : [];
  const entries: Entry[] = [
    front.entry('72', inventors.includes('\n') ? inventors : inventors.replace(/, (?!Jr|Sr|II)/, '\n'), 'Inventors'),
    front.entry('21', front.application('application_number'), 'Appl. No.'),
    front.entry('22', front.date(front.filed, 'filing_date'), 'Filed'),
    front.entry('45', front.date(front.published, 'publication_date'), 'Patented'),
    front.entry('73', `${owner.name}\n${owner.address.city}, N.Y.`, 'Assignee'),
    ...(priority
      ? [
          front.entry('32', priority.date, 'Priority'),
          front.entry('33', priority.country, ''),
          front.entry('31', priority.number, ''),
        ]
      : []),
  ];
  front.state('applicant', owner.name);
  const [left, right] = [60, 315].map((x) => ({ x, width: 230 }));
  const end = setter.stack(kept.slice(0, 4), left!, setter.stack(entries, left!, 95) + 25);
  const top = setter.stack(kept.slice(4), right!, 95) + 25;
  const abstract = `ABSTRACT: ${proseIn(random, 'en', 3, false)}`;
  const { lines, next } = page.paragraph(abstract, right!.x, top, right!.width, setter.style({ justified: true }));
  front.stateAbstract(lines.with(0, lines[0]!.replace('ABSTRACT: ', '')));
  scatterDrawing(page, random, { x: 60, y: Math.max(end, next) + 40, width: 480, height: 150 });
  return page.page(1);
}

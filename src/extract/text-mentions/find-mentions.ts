import type { SubjectType } from '../../domain/class-links.js';
import type { DocumentClass } from '../../domain/document-class.js';
import type { Fact } from '../../domain/fact.js';
import { isInFlow, type Paragraph } from '../../domain/page.js';
import { TEXT_MENTION_LABELS } from '../../domain/text-mentions.js';
import { partKey } from '../../values/part-number.js';
import { fixedScores } from '../calibration.js';
import { patentKeyOf } from '../citations/with-citations.js';
import { classLinks } from '../class-links.js';
import type { SourcePage } from '../documents/source-page.js';
import type { Extraction } from '../extractor.js';
import { ownPartTest, statedPatentTest } from './own-numbers.js';
import { findMentionedParts, isAboutElectronics } from './parts.js';
import { findMentionedPatents } from './patents.js';
import { placeOf } from './place.js';
import { type FoundNumber, isProse } from './found-number.js';

/** Only the first mentions of each type are kept. A catalogue lists thousands, and none of them says much. */
const MAX_MENTIONS = 200;
/** A misread digit would make a part or a patent that does not exist. */
const MIN_LEGIBILITY = 0.8;
/** The annex of a search report lists the relatives of what it cites, and the patent says nothing of those. */
const FAMILY_ANNEX = /patent family members|patent family[^]{0,80}member\(s\)|Mitglied\(er\) der|Membre\(s\) de la/i;

interface Finder {
  type: SubjectType;
  /** The numbers in a paragraph that are not the document's own. */
  find(paragraph: string, page: SourcePage): FoundNumber[];
  /** What two printings of one number share. */
  keyOf(value: string): string;
}

const isRunningHead = (paragraph: Paragraph): boolean => !isInFlow(paragraph) && paragraph.role !== 'label';

function mentionsBy(finder: Finder, pages: readonly SourcePage[]): Fact[] {
  const facts = new Map<string, Fact>();
  const isNew = ({ value }: FoundNumber): boolean => facts.size < MAX_MENTIONS && !facts.has(finder.keyOf(value));
  for (const source of pages) {
    // Few pages name anything new, and only those are laid out.
    if (!source.text.split('\n').some((line) => finder.find(line, source).some(isNew))) continue;
    const page = source.laidOut();
    for (const paragraph of page.paragraphs.filter((each) => !isRunningHead(each))) {
      let offset = 0;
      for (const line of paragraph.text.split('\n')) {
        for (const number of finder.find(line, source)) {
          const { start, end, value, probability } = number;
          const found = isNew(number) && placeOf(page, paragraph, { start: offset + start, end: offset + end });
          if (!found || found.legibility < MIN_LEGIBILITY) continue;
          const { legibility, ...place } = found;
          facts.set(finder.keyOf(value), {
            label: TEXT_MENTION_LABELS[finder.type].name,
            value,
            text: line.slice(start, end),
            ...fixedScores(probability * legibility),
            rank: facts.size + 1,
            status: 'accepted',
            entityType: finder.type,
            ...place,
          });
        }
        offset += line.length + 1;
      }
    }
  }
  return [...facts.values()];
}

function partFinder({ facts, records = [] }: Extraction, isDatasheet: boolean): Finder {
  const isOwn = ownPartTest(facts, records);
  return {
    type: 'Part',
    find: (text) => findMentionedParts(text, !isDatasheet).filter(({ value }) => !isOwn(value, isProse(text))),
    keyOf: partKey,
  };
}

function patentFinder({ facts }: Extraction, ownLabels: readonly string[]): Finder {
  const isStated = statedPatentTest(facts, ownLabels);
  return {
    type: 'Patent',
    find: (text, page) => findMentionedPatents(text).filter(({ value }) => !isStated(value, page.flow().number)),
    keyOf: patentKeyOf,
  };
}

/** The parts and patents that a document's text names besides its own, each at its first place, in reading order. */
export function textMentions(
  pages: readonly SourcePage[],
  found: Extraction,
  classes: readonly DocumentClass[],
): Fact[] {
  const { roles } = classLinks(found.class, classes);
  const ownLabels = [...roles].flatMap(([label, role]) => (role === 'publication_number' ? label : []));
  const isDatasheet = found.facts.some(({ entityType, status }) => entityType === 'Part' && status === 'accepted');
  const electronic = pages.filter(({ text }) => isDatasheet || isAboutElectronics(text));
  const written = pages.filter(({ text }) => !FAMILY_ANNEX.test(text));
  return [
    ...mentionsBy(partFinder(found, isDatasheet), electronic),
    ...mentionsBy(patentFinder(found, ownLabels), written),
  ];
}

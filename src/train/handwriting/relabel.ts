import type { Random } from '../../domain/random.js';
import { ENTITY_TAGS, type EntityTag } from '../../ml/handwriting/tags.js';
import type { Sentence } from './token.js';

// IAM's entity tags follow OntoNotes. These rules bring the other texts' tags, or their lack of any, close to that.

const SHORT_NAMES: Record<string, EntityTag> = { O: 'NONE', PER: 'PERSON' };

/** Our entity class for one of the eighteen in OntoNotes. */
export const fromOntoNotes = (name: string): EntityTag =>
  SHORT_NAMES[name] ?? ENTITY_TAGS.find((tag) => tag === name) ?? 'OTHER';

/** OntoNotes has "the" in "the Labour Party" and "the following year". IAM mostly does not. */
export function untagArticles(sentence: Sentence): void {
  const opens = (i: number): boolean => sentence[i]!.entity !== sentence[i - 1]?.entity;
  for (const token of sentence.filter(({ text }, i) => (text === 'the' || (text === 'The' && !i)) && opens(i))) {
    token.entity = 'NONE';
  }
}

const oneOf = (words: string, flags = 'i'): RegExp => new RegExp(`^(${words.replaceAll(' ', '|')})('s?)?$`, flags);

const NUMBER = oneOf(
  '[$£]?\\d[\\d.,/-]*%? two three four five six seven eight nine ten eleven twelve (thir|four|fif|six|seven|eigh|nine)teen ' +
    '(twenty|thirty|forty|fifty|sixty|seventy|eighty|ninety)(-\\w+)? (hundred|thousand|million|billion|dozen)s? half',
);
const ORDINAL = oneOf('first second third fourth fifth sixth seventh eighth ninth tenth \\d+(st|nd|rd|th)');
const MEASURE = oneOf('% percent miles? kilometers? meters? feet inches tons? pounds? dollars? cents? acres?');
const NAMED_DAY = oneOf(
  '(Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day January February March April May June July August September October ' +
    'November December (Jan|Feb|Aug|Sept|Oct|Nov|Dec)\\. Christmas [Tt]oday [Yy]esterday [Tt]omorrow (1[5-9]|20)\\d\\ds?',
  '',
);
const PERIOD = oneOf('(day|week|weekend|fortnight|month|year|decade)s? century centuries summer winter autumn');
const HOURS = oneOf('(hour|minute|night|morning|evening|afternoon)s? seconds tonight midnight noon [ap]\\.m\\.');
const BEFORE_PERIOD = oneOf('last next this past recent coming previous following few several many a an one earlier');
const AFTER_PERIOD = oneOf('ago later earlier old');
const TITLE = oneOf(
  '(Mr|Mrs|Ms|Dr|Gen|Sen|Lt|Col)\\.? Miss Sir Lord Lady President Vice Prime Foreign Defense Interior Finance Deputy ' +
    'Minister Secretary Secretary-General General Senator King Queen Prince Pope Chancellor Chairman Chief Judge ' +
    'Governor Mayor Colonel Lieutenant Major Captain Admiral Ambassador Ayatollah Sheikh Professor Justice Leader',
);
const REGION = oneOf(
  'Asia Africa Europe East West Mideast Sea Ocean River Gulf Mount Mountains Valley Pacific Atlantic',
);
const LEGAL_FORM = oneOf('(Corp|Inc|Co|Ltd)\\.? PLC Corporation Company Group Industries Systems AG S\\.A\\.', '');

const isName = ({ text, pos }: Sentence[number], i: number): boolean =>
  pos ? pos.startsWith('NNP') || (i > 0 && /^[A-Z]./.test(text)) : /^[A-Z]/.test(text);

/** Tags dates, times and numbers, which the other texts tag in their own ways or not at all. */
export function tagAmounts(sentence: Sentence): void {
  const is = (pattern: RegExp, i: number): boolean => pattern.test(sentence[i]?.text ?? '');
  const tag = (entity: EntityTag, from: number, to = from): void => {
    for (const token of sentence.slice(from, to + 1)) token.entity = entity;
  };
  sentence.forEach((token, i) => {
    if (token.entity && token.entity !== 'NONE') return;
    if (is(NAMED_DAY, i) && token.pos !== 'MD') {
      tag('DATE', is(NUMBER, i - 1) || is(/^(last|next)$/i, i - 1) ? i - 1 : i, is(NUMBER, i + 1) ? i + 1 : i);
    } else if (is(PERIOD, i) || is(HOURS, i)) {
      let from = i;
      while (is(BEFORE_PERIOD, from - 1) || is(NUMBER, from - 1) || is(ORDINAL, from - 1)) from--;
      if (from < i || is(/^the$/i, i - 1) || is(/s$|^to/, i))
        tag(is(PERIOD, i) ? 'DATE' : 'OTHER', from, is(AFTER_PERIOD, i + 1) ? i + 1 : i);
    } else if (is(NUMBER, i) || is(ORDINAL, i) || token.pos === 'CD') tag('OTHER', i, is(MEASURE, i + 1) ? i + 1 : i);
  });
}

/** For a text with parts of speech only: a name's class is unknown, unless it ends as a company's does. */
export function tagCompanies(sentence: Sentence): void {
  sentence.forEach((token, i) => {
    if (!isName(token, i)) token.entity = 'NONE';
    if (!LEGAL_FORM.test(token.text)) return;
    let from = i;
    while (from && (sentence[from - 1]!.pos?.startsWith('NNP') || sentence[from - 1]!.text === '&')) from--;
    if (from < i) for (const part of sentence.slice(from, i + 1)) part.entity = 'ORG';
  });
}

/** Tags a name from GMB or wikigold. OntoNotes leaves out titles and "southern", and counts regions apart. */
export function tagName(name: Sentence, entity: EntityTag): void {
  const start = name.findIndex(({ text }) => /^[A-Z]|^al-/.test(text) && !(entity === 'PERSON' && TITLE.test(text)));
  const region = entity === 'GPE' && REGION.test(name.at(-1)!.text) && name[0]!.text !== 'South';
  name.forEach((token, i) => (token.entity = start < 0 || i < start ? 'NONE' : region ? 'OTHER' : entity));
}

const TRADES = (
  'Semiconductor Semiconductors Electronics Electric Instruments Devices Systems Technologies Technology Components ' +
  'Microsystems Laboratories Labs Industries Engineering Chemical Motors Computer Pharmaceuticals Research Machines'
).split(' ');
const LEGAL_FORMS = 'Inc. Inc Ltd Ltd. Limited Corp. Corporation Company Co. GmbH AG plc LLC'.split(' ');

/** Invents a manufacturer's name. Patents and datasheets are full of them, and the training texts have few. */
export function inventCompany(surnames: readonly string[], random: Random): Sentence {
  const words = [random.pick(surnames)];
  if (random.chance(0.25)) words.push(random.pick(random.chance(0.5) ? surnames : TRADES));
  const trade = random.chance(0.75);
  if (trade) words.push(random.pick(TRADES));
  if (!trade || random.chance(0.4)) words.push(random.pick(LEGAL_FORMS));
  return words.map((text) => ({ text, pos: 'NNP', entity: 'ORG' }));
}

import { withPlainDashes } from '../../values/folding.js';
import { familyPattern } from '../../values/part-number.js';
import { matchesIn, type Span, spanOf } from '../../values/span.js';
import { findKnownMakers } from '../candidates/datasheet/known-makers.js';
import { isBoard } from '../candidates/datasheet/part-family.js';
import { findPartNames } from '../candidates/datasheet/part-names.js';
import { isOfKnownSeries } from './part-series.js';
import { type FoundNumber, isListGap, isProse } from './found-number.js';

/** Probabilities: for a number in a known series, one identified by its context, and one in a list with either. */
const [BY_SERIES, BY_CONTEXT, BY_LIST] = [0.98, 0.93, 0.85];
/** How far the words that mark a part may stand from it, in characters. */
const REACH = 70;

const DEVICE = String.raw`(?:(?:micro|co)-?processor|micro-?controller|microcomputer|(?:photo)?(?:diode|transistor)|rectifier|MOSFET|J?FET|IGBT|thyristor|triac|op[- ]?amp|amplifier|comparator|regulator|opto-?(?:coupler|isolator)|transceiver|integrated circuit|IC|chip|MCU|DSP|FPGA|E?EPROM|[SD]RAM|ADC|DAC|converter|multiplexer|flip-flop|timer|inductor|capacitor|thermistor|LED)s?`;
/** Words too common outside electronics to mark a part in just any document. */
const VAGUE_DEVICE = String.raw`(?:processor|controller|driver|receiver|sensor|detector|emitter|reference|switch|gate|buffer|latch|counter|oscillator)s?`;
const ELECTRONICS = new RegExp(String.raw`\b(?:${DEVICE}|circuit|voltage|semiconductor|resistor)`, 'gi');
/** A single such word may be a chemist's amplifier or a biologist's chip. */
const MIN_ELECTRONIC_WORDS = 2;

const NAMES_DEVICE = new RegExp(String.raw`\b(?:${DEVICE}|${VAGUE_DEVICE})\b`, 'i');
/** In English a part number precedes its noun, and a reference numeral follows: "an NV340 diode", "diode D101". */
const BEFORE_DEVICE = new RegExp(
  String.raw`^ (?:(?!(?:and|or|of|to|is|are|in|on|the|an?|for|with|from|by|at|as|has|that|which|via) )[\w.-]+ ){0,3}(?:${DEVICE}|${VAGUE_DEVICE})\b`,
  'i',
);
const ARTICLE = /\b(?:an?|the|one|two|type) $/i;
/** A maker that is not known is still written with a capital: "the Norvane NV340 diode", "Norvane's NV340 diode". */
const AFTER_NAME = /(?:\b(?:an?|[Tt]he)(?: \p{Lu}\p{Ll}+){1,2}|\p{Lu}\p{Ll}+['’]s) $/u;
/** No noun follows, so the number is the noun: "D1 is an NV340.", "the NV340 has". */
const AS_NOUN = /^(?:[.,;)]|$| (?:and|or|is|was|has|can|may|from|by|of|in|with|for|as|that|which)\b)/;
const EXAMPLE =
  /(?:such as|e\.g\.|for (?:example|instance)|like|\btype|\bmodel(?: n(?:umber|o\.))?|part n(?:umber|o\.)|designated|known as),? (?:(?:an?|the) )?$/i;
const COUNTERPART =
  /(?:(?:compatible|interchangeable) with|(?:replacement|substitute|second source) (?:for|of|to)|replaces|(?:complement(?:ary)?|equivalent|similar) (?:to|of)|complement(?:ary|s)?(?: (?:[NP]{3}|types?|available|is)){0,3}|superseded by) ?[:(]? ?(?:(?:an?|the) )?$/i;
const SOLD_BY = /^[^.;]{0,40}\b(?:(?:manufactured|made|sold|produced|marketed) by|available from)\b/;

/** The prefixes of reference signs, signals, bits, documents and package drawings. */
const NO_PART =
  /^(?:[A-Z]|IC|TR|SW|LED|FET|MOS|[NP]M(?:OS)?|M[NP]|Q[NP]|[BW]L|CR|VR|ZD|TP|JP|CN|AMP|INV|CLK|REG|BIT|GPIO|ADDR|DATA|IRQ|STEP|AND?|APP|TN|TB|UM|DS|EN|DIN|JIS|ASTM|ANSI|ISO|IEC|ITU|CCI[RT]+|RFC|RGB|YUV|SHA|AES|DDR|[UJ]S|EP|WO|DE|GB)-?\d{1,5}[A-Z]?(?:-\d+)*$/;
/** Translations close up a block's name and its reference numeral: "the CPU101 reads the ROM102". */
const NUMBERED_BLOCK =
  /^(?:[CGM]PU|[EMPTV]CU|MMU|ALU|DSP|ADC|DAC|[DS]?RAM|E{0,2}P?ROM|HDD|SSD|LCD|CCD|LSI|ASIC|FPGA|DMAC?|PLL|VCO|LNA|[BHL]PF|MUX|SEL|CMP|IGBT|MOSFET|TFT|OLED|BMS|UE|[eg]NB|AP|STA)-?\d{3,4}[a-z]?$/;
/** These stand before a device as a part's number does: "a CDMA2000 receiver", "the SUS304 sensor housing". */
const STANDARD_OR_GRADE =
  /^PT-?1000?$|^(?:ARINC|CDMA|GSM|DCS|PCS|UMTS|LTE|[JM]PEG|SMPTE|NMEA|DMX|QAM|OC|BT|USB|SUS|AISI|SAE|RAL|FR|NMC|NCM|HEK|[AD]C|UV|YAG)-?\d+[A-Z]?$/;
/** As in "the TRA101 is turned on". An article alone does not tell a part from such a sign, but "D1 is an" does. */
const MAY_BE_SIGN = /^[A-Za-z]{2,4}\d{3}[a-z]?$/;
const AFTER_VERB = /\b(?:(?:is|was|be|uses?|using) an?|type) $/i;
/** Without a known series, a part has at least three digits in a row, after letters, and no date in it. */
const FREE_FORM = /^(?!.*\.)\d{0,2}[A-Za-z]{1,6}-?(?:\d{1,2}[A-Z]{1,3})?\d{3,}/;
/** "PC817" follows a maker's name as a part does, but "Intel 8080" has no letters at all. */
const BARE = /(?<=[a-z] )(?!(?:19|20)\d\d\b)(?:[1-9]\d{3,4}[AB]?|Z-?80A?)(?![\p{L}\d]|[-.,/]\d)/gu;
const PROCESSOR_MAKER =
  /\b(?:Intel|Motorola|Zilog|MOS Technology|Rockwell|Signetics|Mostek)(?:'s)? (?:(?:type|model) )?$/i;
const BEFORE_PROCESSOR = /^ (?:type |family |series )?(?:micro-?(?:processor|controller|computer)|CPU)s?\b/i;
/** A street follows its number, and a country its postcode. */
const BEFORE_NAME = /^,? \p{Lu}\p{Ll}/u;

export const isAboutElectronics = (text: string): boolean =>
  matchesIn(text, ELECTRONICS).length >= MIN_ELECTRONIC_WORDS;

const around = (text: string, { start, end }: Span): [before: string, after: string] => [
  text.slice(Math.max(0, start - REACH), start),
  text.slice(end, end + REACH),
];

function isMarkedAsPart(name: string, [before, after]: [string, string], hasSigns: boolean): boolean {
  const maker = findKnownMakers(before).at(-1);
  if (maker && /^(?:['’]s)? $/.test(before.slice(maker.end)) && isProse(before + after)) return true;
  if (COUNTERPART.test(before)) return true;
  if (STANDARD_OR_GRADE.test(name)) return false;
  if ((ARTICLE.test(before) || AFTER_NAME.test(before)) && BEFORE_DEVICE.test(after)) return true;
  if (hasSigns && NUMBERED_BLOCK.test(name)) return false;
  const opening = hasSigns && MAY_BE_SIGN.test(name) ? AFTER_VERB : ARTICLE;
  return (
    (opening.test(before) && AS_NOUN.test(after) && isProse(before + after)) ||
    ((EXAMPLE.test(before) || SOLD_BY.test(after)) && NAMES_DEVICE.test(before + after))
  );
}

function bareNumbersIn(text: string): FoundNumber[] {
  return matchesIn(text, BARE).flatMap((match) => {
    const [before, after] = around(text, spanOf(match));
    const isPart = BEFORE_PROCESSOR.test(after)
      ? ARTICLE.test(before) || PROCESSOR_MAKER.test(before)
      : PROCESSOR_MAKER.test(before) && !BEFORE_NAME.test(after);
    return isPart ? { ...spanOf(match), value: match[0], probability: BY_CONTEXT } : [];
  });
}

/** The part numbers in a paragraph about electronics. `hasSigns`: it may have reference signs, as patents do. */
export function findMentionedParts(paragraph: string, hasSigns = true): FoundNumber[] {
  if (!/\d/.test(paragraph)) return [];
  // Blank out plural endings and the very long words of sequence listings, keeping all positions.
  const text = withPlainDashes(paragraph)
    .replace(/(?<!\S)\S{80,}/g, (word) => ' '.repeat(word.length))
    .replace(/(?<=[A-Z]\d{3,5})s\b/g, ' ');
  const found: FoundNumber[] = [];
  for (const { name, start, end } of findPartNames(text)) {
    if (familyPattern(name) || isBoard(name) || /[()_]|\.\./.test(name)) continue;
    const last = found.at(-1);
    const isInList = (): boolean => !!last && isListGap(text.slice(last.end, start)) && isProse(text);
    const mayBePart = FREE_FORM.test(name) && !NO_PART.test(name);
    let probability = 0;
    if (isOfKnownSeries(name)) probability = BY_SERIES;
    else if (mayBePart && isMarkedAsPart(name, around(text, { start, end }), hasSigns)) probability = BY_CONTEXT;
    else if (mayBePart && !STANDARD_OR_GRADE.test(name) && isInList()) probability = BY_LIST;
    if (probability) found.push({ start, end, value: name, probability });
  }
  return [...found, ...bareNumbersIn(text)].sort((a, b) => a.start - b.start);
}

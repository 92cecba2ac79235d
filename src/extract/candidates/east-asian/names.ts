import type { Label } from '../../../domain/document-class.js';
import type { Candidate } from '../../candidate.js';
import { upTo } from '../../features/cues.js';
import { candidateIn, gapName } from '../field-candidate.js';
import type { Field } from '../fields.js';
import { NAME_END, type PartyRow, partyRowsOf, type PlacedWord, splitAfter } from './party-rows.js';
import { countLetters, LETTER, type Script } from './script.js';

/** The INID codes of inventors and of agents. */
const [INVENTORS, AGENTS] = ['72', '74'];
/** A foreign company's name, spelled phonetically, may fill this many rows. */
const MAX_ROWS = 4;
/** A row with at most this many letters under a name is most likely the rest of that name. */
const LONGEST_REST = 4;
const FIRM =
  /公司|[会會]社|事[务務]所|法人|大[学學]|研究|中心|[集财財][团団]|合伙|インコーポ|リミテッド|カンパニー|コーポレ|회사|법인|사무소|대학|연구|기술원|재단|리미티드|인크|코포레이|컴퍼니|가이샤|\(주\)/;
/** What OCR makes of the dot between the parts of a foreign name in Chinese. */
const DOT = String.raw`[·•・.。*'"…:-]`;
const [ENDS_IN_DOT, OPENS_WITH_DOT] = [new RegExp(`${DOT}$`), new RegExp(`^${DOT}`)];
const DOTS = new RegExp(String.raw`\s*(?:[·•・。*'"…]\s*|(?<=^[A-Z]|[^\p{L}][A-Z])\.\s*)+`, 'gu');
const SPACE_IN_CHINESE = new RegExp(String.raw`(?<=${LETTER}|\)) (?=${LETTER}|\()`, 'gu');

const textOf = (words: readonly PlacedWord[]): string => words.map(({ text }) => text).join(' ');

/** Splits a row into Chinese names. A two-character name has a space in the middle, and a foreign one has dots. */
function chineseNames(words: readonly PlacedWord[]): PlacedWord[][] {
  const names: PlacedWord[][] = [];
  for (const word of words) {
    const last = textOf(names.at(-1) ?? []);
    const isHalf = countLetters(last) === 1 && last.length === 1 && countLetters(word.text) === 1;
    const goesOn = !countLetters(last) || ENDS_IN_DOT.test(last) || OPENS_WITH_DOT.test(word.text) || isHalf;
    if (last && goesOn && !/[、;,]$/.test(last)) names.at(-1)!.push(word);
    else names.push([word]);
  }
  return names;
}

/** The names of a row that lists several. Undefined where a row is one name, or part of one. */
function listedIn(row: PartyRow, { codes, heading }: Field, script: Script): PlacedWord[][] | undefined {
  // Korean agents share a row, with commas between them.
  if (script === 'korean')
    return codes.includes(AGENTS) ? splitAfter(row.words, ({ text }) => text.endsWith(',')) : undefined;
  const ofPeople =
    codes.includes(INVENTORS) || (codes.includes(AGENTS) && (row.introduced || !/机构/.test(heading?.text ?? '')));
  return script === 'chinese' && ofPeople && !(codes.includes(AGENTS) && FIRM.test(textOf(row.words)))
    ? chineseNames(row.words)
    : undefined;
}

/** These scripts break a row anywhere, so rows are joined with no space. */
function valueOf(rows: readonly PlacedWord[][], script: Script): string {
  const text = rows.map(textOf).join('');
  const plain = script === 'chinese' ? text.replace(DOTS, '·').replace(SPACE_IN_CHINESE, '') : text;
  return plain.replace(/^[^\p{L}\d(]+|[\s,;:·、]+$/gu, '');
}

/** The names in a field of an East Asian page, where a new row, not a comma, separates a name from its address. */
export function eastAsianNames(field: Field, labels: readonly Label[], script: Script): Candidate[] {
  const rows = partyRowsOf(field, script);
  const kindAt = (i: number): string => rows[i]?.kind ?? 'nothing';
  const offer = (words: PlacedWord[][], cues: string[]): Candidate[] => {
    const value = valueOf(words, script);
    if (countLetters(value) < 2) return [];
    const span = { start: words[0]![0]!.start, end: words.at(-1)!.at(-1)!.end };
    const form = `firm:${FIRM.test(value)} letters:${upTo(Math.floor(Math.log2(countLetters(value))), 4)}`;
    const own = [form, ...cues].flatMap((cue) => [`${script} ${cue}`, `${script} ${field.codes[0]} ${cue}`]);
    return [{ ...candidateIn(field, span, { value }, labels, own), words: words.flat().map(({ word }) => word) }];
  };

  return rows.flatMap((row, from) => {
    if (row.kind !== 'name') return [];
    const above = rows[from - 1];
    const before = `before:${kindAt(from - 1)} ${Boolean(above?.wraps && !above.closed)} ${row.introduced}`;
    const listed = listedIn(row, field, script);
    if (listed) return listed.flatMap((words) => offer([words], [`listed ${gapName(row.gap)}`, `listed ${before}`]));

    const candidates: Candidate[] = [];
    for (let to = from; to < from + MAX_ROWS && kindAt(to) === 'name'; to++) {
      if (to > from && (rows[to]!.introduced || rows[to - 1]!.closed)) break;
      const run = rows.slice(from, to + 1);
      const [last, next] = [run.at(-1)!, rows[to + 1]];
      const after = `after:${last.closed || next?.introduced ? 'closed' : kindAt(to + 1)}`;
      const cues = [
        before,
        after,
        `${before} ${after}`,
        `${after} wraps:${last.wraps}`,
        `inner rows wrap:${run.length > 1 ? run.slice(0, -1).every(({ wraps }) => wraps) : 'none'}`,
        `ends a name:${NAME_END.test(textOf(last.words))} ${after} ${last.wraps}`,
        `inner name ends:${run.slice(0, -1).some(({ words }) => NAME_END.test(textOf(words)))}`,
        `above ends:${kindAt(from - 1)} ${above && (above.kind === 'name' ? NAME_END.test(textOf(above.words)) : above.endsAddress)}`,
        `rest below:${after === 'after:name' && countLetters(textOf(next!.words)) <= LONGEST_REST} ${last.wraps}`,
        `first name:${!rows.slice(0, from).some(({ kind }) => kind === 'name')} ${after}`,
        `bold:${[above, row, last, next].map((each) => Number(Boolean(each?.words[0]?.word.bold))).join('')}`,
      ];
      const words = run.map((each) => each.words);
      candidates.push(...offer(words, cues));
    }
    return candidates;
  });
}

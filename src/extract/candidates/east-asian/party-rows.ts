import type { Word } from '../../../domain/page.js';
import { matchesIn, type Span } from '../../../values/span.js';
import type { Field } from '../fields.js';
import { countLetters, type Script } from './script.js';

export type PlacedWord = Span & { word: Word; text: string };

/** A row among a field's names. */
export interface PartyRow {
  /** A `place` opens an address. An `address` only has numbers or words that names lack. */
  kind: 'name' | 'place' | 'address' | 'latin' | 'note';
  /** The name's words, without what introduces or follows it on its row. */
  words: PlacedWord[];
  /** A profession or a caption comes before the name. */
  introduced: boolean;
  /** Something follows the name on its row, so it cannot go on in the next. */
  closed: boolean;
  /** It ends as an address does, so that the next row begins something else. */
  endsAddress: boolean;
  wraps: boolean;
  gap: number;
}

/** The countries that file most, as each language spells them, and the country's own provinces and cities. */
const PLACES: Record<Script, RegExp> = {
  chinese: /^.?地.?址|^.址|^\d{6}/u,
  japanese:
    /^(?:東京都|北海道|(?:京都|大阪)[府市]|\p{sc=Han}{2,3}県(?!立)|\p{sc=Han}{1,4}市\p{sc=Han}{1,4}[区町]|\S{0,12}(?:合衆国|共和国|連邦|王国|民国)|(?:\p{sc=Katakana}[\p{sc=Katakana}ー]+|[英米中韓])国(?![立際])|(?:台湾|カナダ|オーストラリア|イスラエル)(?:[\s,、]|$))/u,
  korean:
    /^(?:(?:서울|부산|대구|인천|광주|대전|울산|세종|경기|강원|제주|충[청남북]|전[라남북]|경[상남북])\S*[시도](?![^\s,])|(?:서울|부산|대구|인천|광주|대전|울산|경기|강원|제주|충[남북]|전[남북]|경[남북]) \S+[시구군] |(?:미합중국|미국|일본국?|중국|중화\S+|대만|타이완|독일\S*|프랑스\S*|영국|스위스\S*|스웨덴\S*|네덜란드\S*|핀란드|캐나다|이탈리아\S*|이스라엘|벨기에|덴마크|오스트\S+|호주|싱가포르)[\s,])/u,
};
const ADDRESS = /\d\D{0,3}\d|\d$|\d[번호층동길番号]|丁目|番地|(?:[社所場学ー]内| 내)$|[동리]\)$/u;
const ADDRESS_END = /[\d)호층내内号地]$/u;
/** Rows that other fields leave among the names: examiners, counts of claims and pages, and registers' numbers. */
const NOTE =
  /^.?(?:[审審].[员官]|심\s?사|전체\s?청구|权利要求|說明書|说明书|F\s?ターム|最終頁)|[页頁]\S*$|^[\d\s()-]*$|^【(?!氏名)/u;
/** A profession, or a caption that OCR or the office has run into the name. */
const INTRODUCTION =
  /^(?:【氏名[^】]*】|[弁辨]\s?[理護]\s?士(?!法人)|.理士(?!法人)|(?:专利)?代\s?理\s?[人师]|(?:共同)?申请人|专利权人|변리사|변호사)[\s:,]*/u;
/** An agency's code, and "and two others". */
const TAIL = /\s*(?:\(?\s*[外외]\s*\d+\s*[名명]\s*\)?|(?<!\d)\d{5})$/u;

/** The last word of an organization's name. */
export const NAME_END =
  /(?:公司|[会會]社|大[学學]|[学医]院|研究[所院]|事[务務]所|中心|[厂局]|合伙\)|リミテッド|ポレ.テッド|カンパニー|ション|회사|법인|협력단|(?:연구|기술)[소원]|재단|리미티드|인크\.?|레이티드|레이션|엘엘씨|게엠베하|가이샤)$/;

/** The words in a span, also split at the separators of a Chinese list, which have no space after them. */
function wordsIn({ passage }: Field, span: Span): PlacedWord[] {
  return passage.wordsIn(span).flatMap(({ word, ...at }) => {
    const from = Math.max(at.start, span.start);
    const items = matchesIn(passage.text.slice(from, Math.min(at.end, span.end)), /[^、;]+[、;]?/g);
    const letter = word.box.width / (at.end - at.start);
    return items.map(({ 0: text, index }) => {
      const start = from + index;
      const box = { ...word.box, x: word.box.x + letter * (start - at.start), width: letter * text.length };
      return { word: items.length > 1 ? { ...word, text, box } : word, start, end: start + text.length, text };
    });
  });
}

/** Splits a row after each word that ends a name. */
export function splitAfter(
  words: PlacedWord[],
  endsName: (word: PlacedWord, next: PlacedWord) => boolean,
): PlacedWord[][] {
  const names: PlacedWord[][] = [[]];
  for (const [i, word] of words.entries()) {
    if (i > 0 && endsName(words[i - 1]!, word)) names.push([]);
    names.at(-1)!.push(word);
  }
  return names;
}

/** China's joint applicants share rows, with only a space between them. Each is given a row of its own. */
function jointNames(row: PartyRow): PartyRow[] {
  const names = splitAfter(
    row.words,
    ({ text }, next) => NAME_END.test(text.replace(/[、;]$/, '')) && !next.text.startsWith('('),
  );
  return names.map((words, i) => ({
    ...row,
    words,
    ...(i > 0 && { introduced: true }),
    ...(i < names.length - 1 && { closed: true, wraps: false }),
  }));
}

/** The rows of a field of applicants, inventors or agents. */
export function partyRowsOf(field: Field, script: Script): PartyRow[] {
  const { passage, body } = field;
  return passage.rows
    .filter(({ end }) => end > body)
    .map(({ wraps, gap, end, ...row }): PartyRow => {
      const from = Math.max(row.start, body);
      const printed = passage.text.slice(from, end);
      const [lead, tail] = [INTRODUCTION, TAIL].map((pattern) => pattern.exec(printed)?.[0].length ?? 0);
      const all = wordsIn(field, { start: from + lead!, end: end - tail! });
      // Until 1993 a Japanese address follows its name on the same row.
      const place = all.findIndex(({ start }) => PLACES[script].test(passage.text.slice(start, end)));
      const words = place > 0 && script === 'japanese' ? all.slice(0, place) : all;
      const text = words.map((word) => word.text).join(' ');
      const kindOf = (): PartyRow['kind'] => {
        if (place === 0 || /^【住所/.test(printed)) return 'place';
        if (NOTE.test(text) || (script === 'korean' && /^\([^)]*\)$/.test(text))) return 'note';
        if (!countLetters(text)) return 'latin';
        return ADDRESS.test(text) ? 'address' : 'name';
      };
      return {
        kind: kindOf(),
        endsAddress: ADDRESS_END.test(text),
        words,
        introduced: lead! > 0,
        closed: tail! > 0 || words !== all,
        wraps,
        gap,
      };
    })
    .flatMap((row) => (script === 'chinese' && row.kind === 'name' ? jointNames(row) : row));
}

import { matchesIn, type Span, spanOf } from '../../../values/span.js';

/** A part of a heading's sentence, with the INID codes that a front page would give it. Its value begins at `body`. */
export interface Clause extends Span {
  body: number;
  codes: string[];
}

const [INVENTOR, ASSIGNEE] = [['72'], ['73']];
const SHARE = String.raw`(?:one|two|three|four|five|six|seven|eight|nine|ten)[\w-]*(?: [\w-]+){0,5}?`;
/** Matches "assignors, by direct and mesne assignments, of one-half to", and what introduces each further owner. */
const ASSIGNMENT = new RegExp(
  [
    String.raw`(?:\bsaid (?:\S+ ){1,5}?)?\b(?:\w?s+[il1][gq]n[eo]r|assig\w{2,3}|as\wignor|assi\wnor)s?\b(?:.{0,90}?\bt[o0]\b(?: (?:(?:him|her|them)sel\w+|said \w+),?(?: and\b)?)?)?`,
    String.raw`\bvested in\b`,
    String.raw`(?<=[,;] |and )${SHARE} to\b`,
    String.raw`(?<=(?:corporation|company|partnership) of [\w .]{3,30}[,;] )and(?: to)?\b(?! ${SHARE} to\b)`,
  ].join('|'),
  'gi',
);
/** What follows an owner's name and town, and names nobody. */
const INCORPORATION =
  /[,.]? (?:both |all |each )?(?:an? (?:[\w-]+ ){0,2}?)(?:corpora\w+|company|firm|(?:co)?partnership|association|body|trust)\b|[,.]? (?:both |all )?corporations\b/i;

/** Someone who applied in the inventor's place is named first: a dead inventor's executor, or the head of NASA. */
const PROXY = /^.*?\b(?:(?:administrat|execut)\w+ of (?=[^,]+(?:, [JS]r\.)?, deceased)|an invention of )/i;
const AGENCY = /(?<=Administrator of the )National Aeronautics[^,]+/;

/** The inventors, and then each owner. */
export function partyClauses(text: string): Clause[] {
  const assignments = matchesIn(text, ASSIGNMENT);
  const owners = assignments.map(({ index: start, 0: words }, i): Clause => {
    const [body, next] = [start + words.length, assignments[i + 1]?.index ?? text.length];
    const tail = text.slice(body, next).search(INCORPORATION);
    return { start, body, end: tail > 0 ? body + tail : next, codes: ASSIGNEE };
  });
  const end = owners[0]?.start ?? text.length;
  const proxy = PROXY.exec(text.slice(0, end))?.[0] ?? '';
  const agency = AGENCY.exec(proxy);
  return [
    ...(agency ? [{ ...spanOf(agency), body: agency.index, codes: ASSIGNEE }] : []),
    { start: proxy.length, body: proxy.length, end, codes: INVENTOR },
    ...owners,
  ];
}

/** The kinds of clause in the rows under the names, each with the words that open it. */
const PROCEDURE = {
  own: { codes: ['21', '22'], opening: String.raw`[Tt]his\s?app\w+|[Aa]pplication for reissue` },
  filed: { codes: ['21', '22'], opening: String.raw`[Aa]pp[l1i]\w{5,8}|APPLICATION|[Ff][i1l]{2}ed|Ser(?:ial|\.) No` },
  earlier: { codes: ['63'], opening: 'Original|Continuation|Division|Substitute|Refile' },
  priority: { codes: ['30'], opening: String.raw`C\w{4,5} priority|(?:In|and in) (?=\p{Lu})` },
  // The 19th century lists patents that were granted abroad. They are no applications, and give no priority.
  abroad: { codes: [], opening: 'Patented in|patented in' },
  classes: { codes: ['51'], opening: String.raw`[Il1]nt[.,]? ?C[lI1]\b` },
  other: {
    codes: [],
    opening: String.raw`U\.? ?S\.? ?C[lI1]\b|\d+ Claims?\b(?! priority)|\(C[lI1]\b|[Aa]nte-?dated|Term of|The portion|\(Granted|\(Filed under`,
  },
};
type Topic = keyof typeof PROCEDURE;
const OPENING = new RegExp(
  Object.entries(PROCEDURE)
    .map(([topic, { opening }]) => `(?<${topic}>${opening})`)
    .join('|'),
  'gu',
);
/** The grant's number and date, which come before the application until the 1920s. */
export const GRANT = ['11', '45'];

/** The grant, earlier applications, this application, priorities and classes, as far as the heading has them. */
export function procedureClauses(text: string): Clause[] {
  const clauses: Clause[] = [{ start: 0, body: 0, end: text.length, codes: GRANT }];
  let current: Topic | undefined;
  for (const { index: start, 0: words, groups } of matchesIn(text, OPENING)) {
    const topic = (Object.keys(PROCEDURE) as Topic[]).find((name) => groups![name])!;
    // "Application" opens no new clause in "Continuation of application …" or "Claims priority, application …".
    if (topic === current || (topic === 'filed' && current && PROCEDURE[current].codes.length)) continue;
    if (topic === 'priority' && current === 'abroad') continue;
    current = topic;
    clauses.at(-1)!.end = start;
    const body = topic === 'earlier' ? start : start + words.length;
    clauses.push({ start, body, end: text.length, codes: PROCEDURE[topic].codes });
  }
  return clauses.filter(({ codes }) => codes.length);
}

// Scores the claims, their dependencies and the citations of whole patents against the truth files beside them.
import { folded, similarity } from '#dist/values/folding.js';
import { patentNumber } from '#dist/values/patent-number.js';
import { readTruth } from '../harness/files.js';
import { extractReports, type Report } from '../harness/measure.js';

const SAME_TEXT = 0.95;
const CONFIDENT = 0.9;

interface Claim {
  number: number;
  text: string;
  dependsOn: number[];
}
interface PatentTruth {
  claims?: Claim[];
  cited?: string[];
}

const claimsIn = (report?: Report) =>
  (report?.records?.claims ?? []).map(({ number, text, dependsOn, confidence }) => ({
    number,
    text: String(text),
    dependsOn: String(dependsOn),
    confidence,
  }));
const citationsIn = (report?: Report) => (report?.facts ?? []).filter(({ label }) => label === 'cited_patent');

/** For claims, dependencies and citations: F1, and the counts of true, found, right and confident items. */
export function scoreClaims(files: readonly string[]) {
  const reports = extractReports(files);
  function score<Found extends { confidence: number }, Wanted>(
    foundIn: (report?: Report) => Found[],
    wantedIn: (truth: PatentTruth) => Wanted[] | undefined,
    isSame: (found: Found, wanted: Wanted) => boolean,
  ) {
    const counts = { truths: 0, found: 0, right: 0, confident: 0, confidentlyWrong: 0 };
    for (const file of files) {
      const wanted = wantedIn(readTruth(file));
      if (!wanted) continue;
      const unmatched = new Set(wanted);
      counts.truths += wanted.length;
      for (const item of foundIn(reports.find((report) => report.file === file))) {
        const match = [...unmatched].find((other) => isSame(item, other));
        const isRight = match !== undefined && unmatched.delete(match);
        const isConfident = item.confidence >= CONFIDENT;
        counts.found++;
        if (isRight) counts.right++;
        if (isConfident) counts.confident++;
        if (isConfident && !isRight) counts.confidentlyWrong++;
      }
    }
    return { f1: (2 * counts.right) / (counts.found + counts.truths), ...counts };
  }
  const trueClaims = ({ claims }: PatentTruth) => claims;
  return {
    claims: score(
      claimsIn,
      trueClaims,
      (a, b) => a.number === b.number && similarity(folded(a.text), folded(b.text)) >= SAME_TEXT,
    ),
    dependencies: score(claimsIn, trueClaims, (a, b) => a.number === b.number && a.dependsOn === b.dependsOn.join()),
    citations: score(
      citationsIn,
      ({ cited }) => cited,
      (a, b) => patentNumber.same(a.value, b),
    ),
  };
}

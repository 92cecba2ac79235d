import type { Statement } from '../domain/document-graph.js';
import { FILED_ON, isFamilyRelation } from '../domain/family.js';
import type { HeldValue } from './held-values.js';

/** From this confidence up, a number is trusted without a date, and a filing date is trusted to contradict a number. */
const TRUSTED_CONFIDENCE = 0.9;

/** A confirmed number has confidence 1. The date beside it is still unchecked OCR, and must not count against it. */
const isConfirmed = ({ confidence }: HeldValue): boolean => confidence === 1;

/** Adds `filed` and `doubtful` to family statements. `families.ts` uses them to detect misread numbers. */
export function withFilingDates(statements: readonly Statement[], facts: readonly HeldValue[]): Statement[] {
  const byKey = new Map(facts.map((fact) => [fact.key, fact]));
  const ownDay = facts.find(({ role, confidence }) => role === 'filing_date' && confidence >= TRUSTED_CONFIDENCE)?.date;
  const isNationalPhase = statements.some(({ type }) => type === 'NATIONAL_PHASE_OF');
  return statements.map((statement) => {
    const { type } = statement;
    if (!isFamilyRelation(type)) return statement;
    const [number] = statement.facts
      .flatMap((key) => byKey.get(key) ?? [])
      .filter(({ role }) => role !== 'publication_number')
      .sort((a, b) => b.confidence - a.confidence);
    if (!number || isConfirmed(number)) return statement;
    // A US national phase has two dates: others cite its start, while its own page has the international filing date.
    const hasTwoDays = type === 'PUBLISHED_AS' && isNationalPhase;
    const filed = FILED_ON[type] === 'earlier' ? number.qualifiers?.date : hasTwoDays ? undefined : ownDay;
    return { ...statement, ...(filed && { filed }), ...(number.confidence < TRUSTED_CONFIDENCE && { doubtful: true }) };
  });
}

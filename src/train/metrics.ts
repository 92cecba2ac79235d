import type { DocumentClass } from '../domain/document-class.js';
import type { Fact } from '../domain/fact.js';
import type { Tally } from '../extract/model-file.js';
import { judge, type Outcome } from './judge.js';
import type { Truth } from './truth.js';

/** One extracted or missed value of one document, judged against the truth. */
export interface JudgedValue {
  document: string;
  label: string;
  result: Outcome<Fact>['result'];
  value: string;
  /** 0 for a missed value. */
  confidence: number;
}

export interface Metrics {
  precision: number;
  recall: number;
  f1: number;
  /** The number of true values. */
  truths: number;
}

export interface Evaluation {
  labels: Record<string, Metrics>;
  overall: Metrics;
  /** Of the facts with a confidence of 0.9 or more. */
  confident: Metrics;
}

const CONFIDENT = 0.9;

export function judgeFacts(
  document: string,
  { labels }: DocumentClass,
  facts: readonly Fact[],
  truth: Truth,
): JudgedValue[] {
  return labels.flatMap((label) => {
    const accepted = facts.filter((fact) => fact.label === label.name && fact.status === 'accepted');
    return judge(label, accepted, truth).map(({ result, value, statements }) => {
      const confidence = statements.length ? Math.min(...statements.map((fact) => fact.confidence)) : 0;
      return { document, label: label.name, result, value, confidence };
    });
  });
}

export function metricsFrom(right: number, claims: number, truths: number): Metrics {
  const share = (part: number, whole: number): number => (whole ? part / whole : 0);
  return {
    precision: share(right, claims),
    recall: share(right, truths),
    f1: share(2 * right, claims + truths),
    truths,
  };
}

export function tallyOf(judged: readonly JudgedValue[], leastConfidence = 0): Tally {
  const claims = judged.filter(({ result, confidence }) => result !== 'missed' && confidence >= leastConfidence);
  const truths = judged.filter(({ result }) => result !== 'wrong');
  return [claims.filter(({ result }) => result === 'right').length, claims.length, truths.length];
}

export const metricsOf = (judged: readonly JudgedValue[], leastConfidence = 0): Metrics =>
  metricsFrom(...tallyOf(judged, leastConfidence));

export function evaluationOf(judged: readonly JudgedValue[]): Evaluation {
  const names = [...new Set(judged.map(({ label }) => label))].sort();
  return {
    labels: Object.fromEntries(names.map((name) => [name, metricsOf(judged.filter(({ label }) => label === name))])),
    overall: metricsOf(judged),
    confident: metricsOf(judged, CONFIDENT),
  };
}

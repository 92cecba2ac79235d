import type { DocumentClass } from '../domain/document-class.js';
import type { Review, FactVerdict } from '../domain/review.js';
import { verdictsInForce } from '../review/fact-verdicts.js';
import { states } from './judge.js';
import type { Truth } from './truth.js';

/** A document's truth with people's decisions applied on top of it. */
export function truthWithDecisions({ rulings }: Review, { name, labels }: DocumentClass, known: Truth = {}): Truth {
  const [fields, decided] = [{ ...known.fields }, { ...known.decided }];
  const inForce = verdictsInForce(rulings, name);
  for (const label of labels) {
    const own = inForce.filter((decision) => decision.fact.label === label.name);
    const valuesOf = (verdict: FactVerdict['verdict']): string[] =>
      own.filter((decision) => decision.verdict === verdict).map(({ fact }) => fact.value);
    const [confirmed, rejected] = [valuesOf('confirmed'), valuesOf('rejected')];
    const sole = own.find((decision) => decision.sole && !decision.fact.parts);
    const listed = known.fields?.[label.name];
    if (sole) fields[label.name] = [sole.fact.value];
    else if (listed && !own.some(({ fact }) => fact.parts))
      fields[label.name] = [
        ...listed.filter((item) => ![...confirmed, ...rejected].some((value) => states(label, value, item))),
        ...confirmed,
      ];
    else if (own.length) decided[label.name] = { confirmed, rejected };
  }
  return { ...known, fields, decided };
}

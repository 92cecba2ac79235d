import type { Calibration } from '../extract/calibration.js';
import { ClassExtractor } from '../extract/class-extractor.js';
import { evaluationOf } from './metrics.js';
import { calibrate, type HeldOut, judgeHeldOut } from './cross-validation.js';

/**
 * Sets `needsAlias` on each label of an extension, so that it takes only values printed beside an alias, unless the
 * held-out examples score better without that restriction.
 */
export function withAliasRule(
  extractor: ClassExtractor,
  heldOut: readonly HeldOut[],
  prior?: Calibration,
): ClassExtractor {
  const { documentClass } = extractor;
  if (!documentClass.base) return extractor;
  const restricted = (needsAlias: (label: string) => boolean): ClassExtractor =>
    new ClassExtractor({
      ...documentClass,
      labels: documentClass.labels.map((label) => ({ ...label, needsAlias: needsAlias(label.name) })),
    });
  const [strict, free] = [restricted(() => true), restricted(() => false)].map(
    (each) => evaluationOf(judgeHeldOut(each, heldOut, calibrate(each, heldOut, prior))).labels,
  );
  return restricted((label) => (strict![label]?.f1 ?? 0) >= (free![label]?.f1 ?? 0));
}

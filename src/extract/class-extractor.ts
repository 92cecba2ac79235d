import type { DocumentClass } from '../domain/document-class.js';
import type { Page } from '../domain/page.js';
import type { BaggedTriplets } from '../ml/bags.js';
import { AliasIndex } from './alias-index.js';
import type { Calibration } from './calibration.js';
import type { Candidate } from './candidate.js';
import { rankValues } from './ranked-values.js';
import { classWithRivals } from './extension/merged-class.js';
import { tripletsOf } from './features/triplets.js';
import { findCandidates } from './find-candidates.js';
import { penalizeLookAlikes, penalizeUncaptioned } from './penalties.js';
import { type SelectedFact, select } from './select.js';

/** A document's candidates for each label of a class, and their features, ready to be scored. */
export interface CandidateSet {
  candidates: Candidate[][];
  triplets: BaggedTriplets;
}

/** The steps before and after scoring, which extraction and training share. */
export class ClassExtractor {
  readonly aliases: AliasIndex;

  constructor(readonly documentClass: DocumentClass) {
    this.aliases = new AliasIndex(classWithRivals(documentClass).labels);
  }

  candidateSet(pages: readonly Page[]): CandidateSet {
    const candidates = findCandidates(this.documentClass, pages);
    return { candidates, triplets: tripletsOf(classWithRivals(this.documentClass).labels, this.aliases, candidates) };
  }

  choose({ candidates }: CandidateSet, scores: readonly ArrayLike<number>[], calibration: Calibration): SelectedFact[] {
    return this.documentClass.labels.flatMap((label, index) => {
      const [own, context] = [candidates[index]!, { label, index, aliases: this.aliases, calibration }];
      const adjusted = penalizeUncaptioned(context, own, penalizeLookAlikes(label, own, scores[index]!));
      return select(rankValues(label, own, adjusted), context);
    });
  }
}

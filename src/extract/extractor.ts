import type { DocumentClass } from '../domain/document-class.js';
import { FactloomError } from '../domain/errors.js';
import type { Fact } from '../domain/fact.js';
import type { Page } from '../domain/page.js';
import { useInferenceBackend } from '../ml/backend.js';
import { fold, type FoldedNtn, release } from '../ml/ntn.js';
import { scoreDocument } from '../ml/scorer.js';
import { ClassExtractor } from './class-extractor.js';
import { claimsOn } from './classify.js';
import { type ClassModel, loadModels } from './model-file.js';
import { withPackagedParts } from './packaged-parts.js';

export interface Extraction {
  class: string | null;
  facts: Fact[];
}

export interface Extractor {
  classes: DocumentClass[];
  /** Recognises the class unless one is named. A document that fits none gets no facts. */
  extract(pages: readonly Page[], className?: string): Extraction;
  /** Frees the networks. */
  close(): void;
}

/** A back end must be in use. */
export function extractorOf(models: readonly ClassModel[]): Extractor {
  const classes = models.map((model) => model.documentClass);
  const loaded = new Map<ClassModel, { steps: ClassExtractor; ntn: FoldedNtn }>();

  function extractAs(model: ClassModel, pages: readonly Page[]): Extraction {
    const { documentClass, scorer, calibration } = model;
    if (!loaded.has(model)) loaded.set(model, { steps: new ClassExtractor(documentClass), ntn: fold(scorer.ntn) });
    const { steps, ntn } = loaded.get(model)!;
    const prospects = steps.prospects(pages);
    const scores = scoreDocument(scorer.embeddings, ntn, prospects.triplets);
    const facts = steps.choose(prospects, scores, calibration).map(({ fact }) => fact);
    return { class: documentClass.name, facts: withPackagedParts(facts, pages.slice(0, documentClass.pages)) };
  }

  function recognise(pages: readonly Page[]): Extraction {
    for (const { model, holds } of claimsOn(models, pages)) {
      const extraction = extractAs(model, pages);
      if (holds(extraction.facts)) return extraction;
    }
    return { class: null, facts: [] };
  }

  return {
    classes,
    extract(pages, className) {
      if (className === undefined) return recognise(pages);
      const model = models.find(({ documentClass }) => documentClass.name === className);
      if (model) return extractAs(model, pages);
      const names = classes.map(({ name }) => name).join(', ');
      throw new FactloomError(
        'NOT_FOUND',
        `There is no class "${className}". Use one of ${names}, or make it with "factloom train".`,
      );
    },
    close() {
      for (const { ntn } of loaded.values()) release(ntn);
      loaded.clear();
    },
  };
}

/** Loads the shipped classes, and those that were trained into `classesFolder`. */
export async function openExtractor({ classesFolder }: { classesFolder?: string } = {}): Promise<Extractor> {
  await useInferenceBackend();
  return extractorOf(loadModels(classesFolder));
}

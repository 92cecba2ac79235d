import type { DocumentClass } from '../domain/document-class.js';
import { FactloomError } from '../domain/errors.js';
import type { Fact } from '../domain/fact.js';
import type { Page } from '../domain/page.js';
import { useInferenceBackend } from '../ml/backend.js';
import { fold } from '../ml/ntn.js';
import { scoreDocument } from '../ml/scorer.js';
import { ClassExtractor } from './class-extractor.js';
import { countSigns } from './classify.js';
import { type ClassModel, loadModels } from './model-file.js';

export interface Extraction {
  class: string | null;
  facts: Fact[];
}

export interface Extractor {
  classes: DocumentClass[];
  /** Recognises the class unless one is named. A document that fits none gets no facts. */
  extract(pages: readonly Page[], className?: string): Extraction;
}

/** A class is tried where the document shows this many of its signs. */
const FEWEST_SIGNS = 1;
/** It fits where signs and labels with a confident fact, counted together, reach this. */
const LEAST_FIT = 5;
const CONFIDENT = 0.8;

function factFinder({ documentClass, scorer, calibration }: ClassModel): (pages: readonly Page[]) => Fact[] {
  const steps = new ClassExtractor(documentClass);
  const ntn = fold(scorer.ntn);
  return (pages) => {
    const prospects = steps.prospects(pages);
    return steps
      .choose(prospects, scoreDocument(scorer.embeddings, ntn, prospects.triplets), calibration)
      .map(({ fact }) => fact);
  };
}

/** Loads the shipped classes, and those that were trained into `classesFolder`. */
export async function openExtractor({ classesFolder }: { classesFolder?: string } = {}): Promise<Extractor> {
  await useInferenceBackend();
  const models = loadModels(classesFolder);
  const classes = models.map((model) => model.documentClass);
  const finders: ReturnType<typeof factFinder>[] = [];
  const extractAs = (index: number, pages: readonly Page[]): Extraction => ({
    class: classes[index]!.name,
    facts: (finders[index] ??= factFinder(models[index]!))(pages),
  });

  function recognise(pages: readonly Page[]): Extraction {
    const signs = countSigns(classes, pages);
    for (const index of [...signs.keys()]
      .filter((i) => signs[i]! >= FEWEST_SIGNS)
      .sort((a, b) => signs[b]! - signs[a]!)) {
      const extraction = extractAs(index, pages);
      const found = new Set(extraction.facts.filter((fact) => fact.confidence >= CONFIDENT).map((fact) => fact.label));
      if (signs[index]! + found.size >= LEAST_FIT) return extraction;
    }
    return { class: null, facts: [] };
  }

  return {
    classes,
    extract(pages, className) {
      if (className === undefined) return recognise(pages);
      const index = classes.findIndex(({ name }) => name === className);
      if (index >= 0) return extractAs(index, pages);
      const names = classes.map(({ name }) => name).join(', ');
      throw new FactloomError(
        'NOT_FOUND',
        `There is no class "${className}". Use one of ${names}, or make it with "factloom train".`,
      );
    },
  };
}

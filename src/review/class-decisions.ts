import type { DocumentState } from '../domain/document-graph.js';
import { FactloomError } from '../domain/errors.js';
import { isTextMention } from '../domain/text-mentions.js';
import type { Extraction } from '../extract/extractor.js';
import { Pipeline } from '../pipeline/pipeline.js';
import { CLASSES } from '../pipeline/trained-classes.js';
import { checkUnchanged } from './conflict.js';
import type { ReviewedDocuments } from './reviewed-documents.js';
import { openReview, reviewVersionOf, applyReview, withExtraction } from './open-review.js';

/** Applies decisions on a document's class. Each method extracts again from the stored pages and returns the id. */
export class ClassDecisions {
  constructor(private readonly documents: ReviewedDocuments) {}

  /** Null stands for no class. */
  async choose(document: string, className: string | null, reviewVersion?: string): Promise<string> {
    const found = await this.extractAs(await this.documents.state(document), className);
    return this.documents.revise(document, (state) => {
      checkUnchanged(state, reviewVersion);
      const review = withExtraction(openReview(state), found);
      const formerClass = review.class === undefined ? state.class : review.formerClass;
      return applyReview(className, { ...review, class: className, formerClass });
    });
  }

  /** Restores the class from before anyone chose one. Reclassifies if that is gone, or was not recorded (format 1). */
  async reset(document: string, reviewVersion?: string): Promise<string> {
    const before = await this.documents.state(document);
    if (before.review?.class === undefined) return document;
    const { formerClass } = before.review;
    const exists = formerClass === null || this.documents.classes.some(({ name }) => name === formerClass);
    const found = await this.extractAs(before, exists ? formerClass : undefined);
    return this.documents.revise(document, (state) => {
      checkUnchanged(state, reviewVersion ?? reviewVersionOf(before));
      const review = withExtraction(openReview(state), found);
      return applyReview(found.class, { ...review, class: undefined, formerClass: undefined });
    });
  }

  /** Runs in a worker, since a long document's tables would block a server. */
  private async extractAs(state: DocumentState, className: string | null | undefined): Promise<Extraction> {
    if (className === null) return { class: null, facts: openReview(state).extracted.filter(isTextMention) };
    const { graph, classes } = this.documents;
    const names = classes.map(({ name }) => name);
    if (className !== undefined && !names.includes(className)) {
      const remedy = `Use one of ${names.join(', ')}, or make it with "factloom train".`;
      throw new FactloomError('NOT_FOUND', `There is no class "${className}". ${remedy}`);
    }
    const [pages] = await graph.store.pagesOf([state.id]);
    const pipeline = await Pipeline.open({ jobs: 1, classesFolder: await graph.files?.mirror(CLASSES) });
    return pipeline.extractStored(state, pages!, className).finally(() => pipeline.close());
  }
}

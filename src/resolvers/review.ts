import { Arg, Args, ArgsType, Ctx, Field, FieldResolver, ID, InputType, Mutation, Resolver, Root } from 'type-graphql';
import { badInput } from '../domain/errors.js';
import type { NewValue } from '../review/fact-decisions.js';
import { type Reference, ReviewedDocuments } from '../review/reviewed-documents.js';
import { reviewVersionOf } from '../review/open-review.js';
import { MAX_PAGE_SIZE } from '../schema/connection.js';
import { Document } from '../schema/document.js';
import { ValueInput } from '../schema/value-input.js';
import type { Context } from './context.js';

@ArgsType()
export class ReviewArgs {
  @Field(() => ID, {
    nullable: true,
    description: 'The `reviewVersion` that you last saw. An earlier decision is overruled only if this is current.',
  })
  reviewVersion?: string | null;
}

@ArgsType()
class FactArgs extends ReviewArgs {
  @Field(() => ID, { description: 'The fact.' })
  id!: string;

  @Field(() => String, {
    nullable: true,
    description: 'The value that you saw. If it has changed since, nothing is done.',
  })
  seen?: string | null;
}

@InputType({ description: 'A fact as you saw it.' })
class SeenFact {
  @Field(() => ID, { description: 'The fact.' })
  id!: string;

  @Field(() => String, { nullable: true, description: 'Its value. If that has changed since, nothing is done.' })
  seen?: string | null;
}

@ArgsType()
class FactsArgs extends ReviewArgs {
  @Field(() => [SeenFact], { description: `Up to ${MAX_PAGE_SIZE} facts of one document.` })
  facts!: SeenFact[];
}

@ArgsType()
class DocumentArgs extends ReviewArgs {
  @Field(() => ID, { description: 'The document.' })
  document!: string;
}

export const referenceOf = ({ id, seen, reviewVersion }: FactArgs): Reference => ({
  id,
  seen: seen ?? undefined,
  reviewVersion: reviewVersion ?? undefined,
});

function referencesOf({ facts, reviewVersion }: FactsArgs): Reference[] {
  if (facts.length > MAX_PAGE_SIZE) throw badInput(`Decide on at most ${MAX_PAGE_SIZE} facts at once.`);
  return facts.map((fact) => referenceOf({ ...fact, reviewVersion }));
}

const newValueOf = ({ runnerUp, seen, text, page, box }: ValueInput): NewValue => ({
  runnerUp: runnerUp ?? undefined,
  seen: seen ?? undefined,
  text: text ?? undefined,
  page: page ?? undefined,
  box: box ? { ...box } : undefined,
});

/** Imported on the first decision, because they load layout and the value types, which slows the server's start. */
const loadDecisions = async (documents: ReviewedDocuments) => ({
  facts: new (await import('../review/fact-decisions.js')).FactDecisions(documents),
  records: new (await import('../review/record-decisions.js')).RecordDecisions(documents),
  classes: new (await import('../review/class-decisions.js')).ClassDecisions(documents),
});

/** Applies a decision, and returns the updated document. */
export async function decide(
  context: Context,
  decision: (decisions: Awaited<ReturnType<typeof loadDecisions>>) => Promise<string>,
) {
  const documents = new ReviewedDocuments(context.graph, context.classes, context.decisionsTaken);
  const document = await decision(await loadDecisions(documents));
  context.clearCache();
  return context.document(document);
}

@Resolver(() => Document)
export class ReviewResolver {
  @FieldResolver(() => ID, {
    description: 'Changes with every decision on it. Pass it to a mutation to overrule a decision that you have seen.',
  })
  async reviewVersion(@Root() { id }: Document, @Ctx() context: Context) {
    return reviewVersionOf((await context.stateOf(id)) ?? {});
  }

  @FieldResolver(() => Boolean, { description: 'Whether a person chose its class, which `resetDocumentClass` undoes.' })
  async classChosen(@Root() { id }: Document, @Ctx() context: Context) {
    return (await context.stateOf(id))?.review?.class !== undefined;
  }

  @Mutation(() => Document, {
    description: 'Records that a fact is right. If its label takes one value, it replaces any other.',
  })
  confirmFact(@Args(() => FactArgs) fact: FactArgs, @Ctx() context: Context) {
    return decide(context, ({ facts }) => facts.setVerdict(referenceOf(fact), 'confirmed'));
  }

  @Mutation(() => Document, { description: 'Records that a fact is wrong.' })
  rejectFact(@Args(() => FactArgs) fact: FactArgs, @Ctx() context: Context) {
    return decide(context, ({ facts }) => facts.setVerdict(referenceOf(fact), 'rejected'));
  }

  @Mutation(() => Document, { description: 'Confirms several facts of one document, all or none.' })
  confirmFacts(@Args(() => FactsArgs) args: FactsArgs, @Ctx() context: Context) {
    return decide(context, ({ facts }) => facts.setVerdicts(referencesOf(args), 'confirmed'));
  }

  @Mutation(() => Document, { description: 'Rejects several facts of one document, all or none.' })
  rejectFacts(@Args(() => FactsArgs) args: FactsArgs, @Ctx() context: Context) {
    return decide(context, ({ facts }) => facts.setVerdicts(referencesOf(args), 'rejected'));
  }

  @Mutation(() => Document, {
    description: 'Undoes the latest decision on a fact. For a correction, give either the old or the new fact.',
  })
  resetFact(@Args(() => FactArgs) fact: FactArgs, @Ctx() context: Context) {
    return decide(context, ({ facts }) => facts.reset(referenceOf(fact)));
  }

  @Mutation(() => Document, { description: 'Rejects a fact, and confirms another value in its place.' })
  correctFact(
    @Args(() => FactArgs) fact: FactArgs,
    @Arg('to', () => ValueInput, { description: 'The right value.' }) to: ValueInput,
    @Ctx() context: Context,
  ) {
    return decide(context, ({ facts }) => facts.correct(referenceOf(fact), newValueOf(to)));
  }

  @Mutation(() => Document, {
    description: 'Adds a confirmed fact, or one for each of a list of part numbers, patent numbers or class symbols.',
  })
  addFact(
    @Args(() => DocumentArgs) { document, reviewVersion }: DocumentArgs,
    @Arg('label', () => String, { description: 'A label of its class.' }) label: string,
    @Arg('value', () => ValueInput, { description: 'The value.' }) value: ValueInput,
    @Ctx() context: Context,
  ) {
    return decide(context, ({ facts }) => facts.add(document, label, newValueOf(value), reviewVersion ?? undefined));
  }

  @Mutation(() => Document, {
    description: 'Records a document’s class, and extracts its facts again from the stored pages.',
  })
  setDocumentClass(
    @Args(() => DocumentArgs) { document, reviewVersion }: DocumentArgs,
    @Arg('class', () => String, { nullable: true, description: 'The name of a class; null for none.' })
    name: string | null | undefined,
    @Ctx() context: Context,
  ) {
    return decide(context, ({ classes }) => classes.choose(document, name ?? null, reviewVersion ?? undefined));
  }

  @Mutation(() => Document, { description: 'Undoes `setDocumentClass`, restoring the previous class.' })
  resetDocumentClass(@Args(() => DocumentArgs) { document, reviewVersion }: DocumentArgs, @Ctx() context: Context) {
    return decide(context, ({ classes }) => classes.reset(document, reviewVersion ?? undefined));
  }
}

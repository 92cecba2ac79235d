import { Args, Ctx, FieldResolver, Query, Resolver, Root } from 'type-graphql';
import { PATENT_LABELS } from '../domain/patent-labels.js';
import { narrowedByEntity } from '../graph/fact-comparisons.js';
import { ascending } from '../graph/sort-key.js';
import { DateScalar } from '../schema/date.js';
import { Document } from '../schema/document.js';
import { type Entity, IpcClass, Patent } from '../schema/entity.js';
import { PatentCountArgs, PatentCountConnection } from '../schema/patent-count.js';
import { symbolPrefix } from './class-symbols.js';
import { conditionsOf, rangeOf } from './conditions.js';
import type { Context } from './context.js';
import { Connection } from './paging.js';
import { filterIds } from './predecessors.js';
import { Prefetch } from './prefetch.js';

/**
 * A label's value among the patent's own documents: a confirmed one, or else the most confident one in its latest
 * publication. The highest number is the latest, since a grant's kind code sorts after its application's.
 */
async function patentValue({ id }: Entity, label: string, context: Context): Promise<string | undefined> {
  const documents = await context.describing(id);
  const labels = documents.length > 1 ? [...new Set([label, PATENT_LABELS.number])] : [label];
  const selection = { labels, fields: ['value', 'confidence'] as const };
  const found = await Promise.all(documents.map((document) => context.factsOf(document.id, 'held', selection)));
  const facts = found.flatMap((own) => {
    const number = own.find((fact) => fact.label === PATENT_LABELS.number)?.value ?? '';
    return own
      .filter((fact) => fact.label === label)
      .map(({ value, confidence }) => ({ value, confidence, key: `${Number(confidence === 1)} ${number}` }));
  });
  return facts.sort((a, b) => ascending(b.key, a.key) || b.confidence - a.confidence)[0]?.value;
}

@Resolver(() => Patent)
export class PatentResolver {
  @Query(() => PatentCountConnection, {
    description: 'Counts of the patents whose documents are in the graph, the largest group first.',
  })
  async patentCounts(@Args(() => PatentCountArgs) args: PatentCountArgs, @Ctx() context: Context) {
    const facts = await conditionsOf(context, args.where);
    const filter = {
      ipcPrefix: symbolPrefix(args.ipc),
      cpcPrefix: symbolPrefix(args.cpc),
      filed: rangeOf(args.filedFrom, args.filedTo),
      holder: await filterIds(context, args.holder, args),
      documents: facts.length > 0 ? narrowedByEntity({ facts }) : undefined,
      families: args.unit === 'family' ? await context.familyKeys() : undefined,
    };
    const by = { applicant: args.by.includes('applicant'), year: args.by.includes('year') };
    return new Connection('patent counts', args, {
      find: (slice) => context.store.countPatents(filter, by, slice),
      count: () => context.store.countPatentGroups(filter, by),
    });
  }

  @Prefetch()
  @FieldResolver(() => [Document], {
    complexity: 1,
    description: 'Its own documents; none for a patent that is only cited.',
  })
  publications(@Root() { id }: Entity, @Ctx() context: Context) {
    return context.describing(id);
  }

  @Prefetch()
  @FieldResolver(() => String, {
    nullable: true,
    description: 'Its number with the kind code of its latest publication, such as "US6571328B2".',
  })
  number(@Root() patent: Entity, @Ctx() context: Context) {
    return patentValue(patent, PATENT_LABELS.number, context);
  }

  @Prefetch()
  @FieldResolver(() => String, { nullable: true, description: 'Its title.' })
  title(@Root() patent: Entity, @Ctx() context: Context) {
    return patentValue(patent, PATENT_LABELS.title, context);
  }

  @Prefetch()
  @FieldResolver(() => String, { nullable: true, description: 'Its abstract.' })
  abstract(@Root() patent: Entity, @Ctx() context: Context) {
    return patentValue(patent, 'abstract', context);
  }

  @Prefetch()
  @FieldResolver(() => DateScalar, { nullable: true, description: 'The day on which it was filed.' })
  filingDate(@Root() patent: Entity, @Ctx() context: Context) {
    return patentValue(patent, PATENT_LABELS.filingDate, context);
  }

  @Prefetch()
  @FieldResolver(() => DateScalar, { nullable: true, description: 'The day of its latest publication.' })
  publicationDate(@Root() patent: Entity, @Ctx() context: Context) {
    return patentValue(patent, PATENT_LABELS.publicationDate, context);
  }
}

@Resolver(() => IpcClass)
export class IpcClassResolver {
  @FieldResolver(() => [String], {
    description: 'Its section, class, subclass and main group, such as H, H01, H01L and H01L 29/00.',
  })
  hierarchy(@Root() { name }: Entity) {
    return [name.slice(0, 1), name.slice(0, 3), name.slice(0, 4), name.replace(/\/.*/, '/00')];
  }
}

import type { GraphQLResolveInfo } from 'graphql';
import { Args, Ctx, FieldResolver, Info, Resolver, Root } from 'type-graphql';
import { type ClaimColumns, CLAIMS, OTHER_CLAIMS, parentsAmong } from '../domain/claim.js';
import { saysCancelled } from '../extract/claims/numbers.js';
import type { Position, RecordField, StoredRecord } from '../graph/queries.js';
import { Claim, ClaimArgs, ClaimConnection } from '../schema/claim.js';
import { Document } from '../schema/document.js';
import { type Entity, Patent } from '../schema/entity.js';
import type { Context } from './context.js';
import { fullestPublication } from './fullest-publication.js';
import { ReadsAhead } from './look-ahead.js';
import { arrayConnection } from './paging.js';
import { selectionOf, themselves } from './selection.js';

/** Most patents have fewer claims, and need one read. */
const CLAIMS_A_READ = 100;

/** Its columns are always read, since they say which set it is in and what it refers to. */
const IN_COLUMNS = ['number', 'text', 'set', 'language', 'independent', 'refersTo'];
const selectedOfClaims = selectionOf<RecordField>(
  {
    ...themselves<RecordField>('id', 'document', 'score', 'confidence', 'status', 'page', 'box'),
    ...Object.fromEntries(IN_COLUMNS.map((field) => [field, []])),
  },
  ['dependsOn', 'dependents'],
);

/** A claim may refer to any other, so a document's are read whole. */
async function storedClaims(
  document: string,
  kind: string,
  context: Context,
  fields?: RecordField[],
): Promise<StoredRecord[]> {
  const records: StoredRecord[] = [];
  for (let after: Position | undefined, hasMore = true; hasMore;) {
    const listing = await context.recordsOf(document, { kind }, { first: CLAIMS_A_READ, after }, fields);
    records.push(...listing.items.map(({ item }) => item));
    [after, hasMore] = [listing.items.at(-1)?.position, listing.hasMore];
  }
  return records;
}

function linked(records: readonly StoredRecord[]): Claim[] {
  const parents = parentsAmong(records);
  const claims = new Map<StoredRecord, Claim>();
  for (const record of parents.keys()) {
    const { dependsOn: refersTo, set = 'main' as const, ...columns } = record.columns as ClaimColumns;
    // An amended set has its own cancelled claims.
    const independent = refersTo.length === 0 && set !== 'cancelled' && !saysCancelled(columns.text);
    claims.set(record, { ...record, ...columns, set, independent, refersTo, dependsOn: [], dependents: [] });
  }
  for (const [record, claim] of claims) {
    claim.dependsOn = parents.get(record)!.map((parent) => claims.get(parent)!);
    if (claim.status !== 'rejected') for (const parent of claim.dependsOn) parent.dependents.push(claim);
  }
  return [...claims.values()];
}

export const claimWithId = async (document: string, id: string, context: Context): Promise<Claim | undefined> =>
  linked(await storedClaims(document, CLAIMS, context)).find((claim) => claim.id === id);

const kindOf = ({ set }: ClaimArgs): string => (set === 'main' ? CLAIMS : OTHER_CLAIMS);
const fieldsOf = (info: GraphQLResolveInfo) => selectedOfClaims(info)?.concat('otherColumns');

async function claimsOfPatent(patent: Entity, kind: string, context: Context, fields?: RecordField[]) {
  // Most patents have one publication, whose claims can be read before it is known to be the fullest.
  const [fullest, sole] = await Promise.all([
    fullestPublication(patent, context),
    context.recordsOfSoleDocument(patent.id, { kind }, { first: CLAIMS_A_READ }, fields),
  ]);
  if (!fullest) return [];
  if (sole?.document === fullest.id && !sole.hasMore) return sole.items.map(({ item }) => item);
  return storedClaims(fullest.id, kind, context, fields);
}

function claimList(records: readonly StoredRecord[], args: ClaimArgs) {
  const wanted = linked(records).filter(
    ({ set, language, independent, status }) =>
      set === args.set &&
      language === (args.language?.toLowerCase() ?? language) &&
      independent === (args.independent ?? independent) &&
      (args.rejected || status !== 'rejected'),
  );
  return arrayConnection('claims', args, wanted);
}

@Resolver(() => Claim)
export class ClaimResolver {
  @FieldResolver(() => Document, { description: 'The publication that prints it.' })
  document(@Root() { document }: StoredRecord, @Ctx() context: Context) {
    return context.source(document);
  }
}

@Resolver(() => Document)
export class DocumentClaimsResolver {
  @ReadsAhead()
  @FieldResolver(() => ClaimConnection, { description: 'A patent’s claims, by number.' })
  async claims(
    @Root() { id }: Document,
    @Args(() => ClaimArgs) args: ClaimArgs,
    @Ctx() context: Context,
    @Info() info: GraphQLResolveInfo,
  ) {
    return claimList(await storedClaims(id, kindOf(args), context, fieldsOf(info)), args);
  }
}

@Resolver(() => Patent)
export class PatentClaimsResolver {
  @ReadsAhead()
  @FieldResolver(() => ClaimConnection, {
    description: 'The claims of its latest publication that has any, so a grant’s and not its application’s.',
  })
  async claims(
    @Root() patent: Entity,
    @Args(() => ClaimArgs) args: ClaimArgs,
    @Ctx() context: Context,
    @Info() info: GraphQLResolveInfo,
  ) {
    return claimList(await claimsOfPatent(patent, kindOf(args), context, fieldsOf(info)), args);
  }
}

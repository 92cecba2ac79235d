import type { GraphQLResolveInfo } from 'graphql';
import { Args, Ctx, FieldResolver, Info, Resolver, Root } from 'type-graphql';
import { type ClaimColumns, CLAIMS, OTHER_CLAIMS, parentsAmong } from '../domain/claim.js';
import { saysCancelled } from '../extract/claims/numbers.js';
import type { Position, RecordField, StoredRecord } from '../graph/queries.js';
import { Claim, ClaimArgs, ClaimConnection } from '../schema/claim.js';
import { Document } from '../schema/document.js';
import { type Entity, Patent } from '../schema/entity.js';
import type { Context } from './context.js';
import { arrayConnection } from './paging.js';
import { preferredPublication } from './preferred-publication.js';
import { Prefetch } from './prefetch.js';
import { fieldSelector, sameNamed } from './selection.js';

/** Most patents have fewer claims, and need one read. */
const CLAIMS_PER_READ = 100;

/** These need no entry: a claim's columns are always read, for its set and its references. */
const IN_COLUMNS = ['number', 'text', 'set', 'language', 'independent', 'refersTo'];
const selectedClaimFields = fieldSelector<RecordField>(
  {
    ...sameNamed<RecordField>('id', 'document', 'score', 'confidence', 'status', 'page', 'box'),
    ...Object.fromEntries(IN_COLUMNS.map((field) => [field, []])),
  },
  ['dependsOn', 'dependents'],
);

/** Reads all of a document's claims, since any claim may refer to any other. */
async function storedClaims(
  document: string,
  kind: string,
  context: Context,
  fields?: RecordField[],
): Promise<StoredRecord[]> {
  const records: StoredRecord[] = [];
  for (let after: Position | undefined, hasMore = true; hasMore;) {
    const listing = await context.recordsOf(document, { kind }, { first: CLAIMS_PER_READ, after }, fields);
    records.push(...listing.items.map(({ item }) => item));
    [after, hasMore] = [listing.items.at(-1)?.position, listing.hasMore];
  }
  return records;
}

/** Turns records into claims, with `dependsOn` and `dependents` filled in. */
function linkClaims(records: readonly StoredRecord[]): Claim[] {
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
  linkClaims(await storedClaims(document, CLAIMS, context)).find((claim) => claim.id === id);

const kindOf = ({ set }: ClaimArgs): string => (set === 'main' ? CLAIMS : OTHER_CLAIMS);
const fieldsOf = (info: GraphQLResolveInfo) => selectedClaimFields(info)?.concat('otherColumns');

async function claimsOfPatent(patent: Entity, kind: string, context: Context, fields?: RecordField[]) {
  // Most patents have one publication, so read its claims without waiting to learn which is preferred.
  const [preferred, sole] = await Promise.all([
    preferredPublication(patent, context),
    context.recordsOfSoleDocument(patent.id, { kind }, { first: CLAIMS_PER_READ }, fields),
  ]);
  if (!preferred) return [];
  if (sole?.document === preferred.id && !sole.hasMore) return sole.items.map(({ item }) => item);
  return storedClaims(preferred.id, kind, context, fields);
}

function claimList(records: readonly StoredRecord[], args: ClaimArgs) {
  const wanted = linkClaims(records).filter(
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
  @Prefetch()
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
  @Prefetch()
  @FieldResolver(() => ClaimConnection, {
    description: 'The claims of its latest publication that has any, so the grant’s and not the application’s.',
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

import 'reflect-metadata';
import { assertInterfaceType, type GraphQLSchema } from 'graphql';
import { buildSchemaSync, type PubSub } from 'type-graphql';
import { type Entity, Place } from '../schema/entity.js';
import { BomResolver, OrderableResolver, PartOrderablesResolver } from './bom.js';
import { ClaimResolver, DocumentClaimsResolver, PatentClaimsResolver } from './claims.js';
import { DecisionResolver } from './decisions.js';
import { DocumentDescriptionResolver, PatentDescriptionResolver } from './description.js';
import { DocumentResolver } from './documents.js';
import { CitedByResolver } from './earlier-publications.js';
import { EntityResolver } from './entities.js';
import { FactResolver } from './facts.js';
import { FamilyResolver, KinshipResolver } from './families.js';
import { HandwritingResolver } from './handwriting.js';
import { JobResolver } from './jobs.js';
import { useReadsAhead } from './look-ahead.js';
import { meterFields } from './metering.js';
import { OrganizationResolver } from './organizations.js';
import { DocumentPagesResolver, PageResolver } from './pages.js';
import { DocumentSearchResolver, PageMatchResolver } from './page-matches.js';
import { FacetResolver, PartSearchResolver } from './part-search.js';
import { FigureResolver, PartSheetResolver } from './part-sheets.js';
import { AlternativeResolver, PartResolver } from './parts.js';
import { IpcClassResolver, PatentResolver } from './patents.js';
import { ParameterResolver, RecordResolver } from './records.js';
import { DocumentRelatedResolver, RelatedDocumentResolver } from './related-documents.js';
import { RELATED_RESOLVERS } from './related.js';
import { EntityRelationGroupsResolver, RelationGroupResolver } from './relation-groups.js';
import { RelationNameResolver, RelationResolver } from './relations.js';
import { ReviewResolver } from './review.js';
import { SearchResolver } from './search.js';
import { UndoResolver } from './undo.js';

export const schema: GraphQLSchema = buildSchemaSync({
  resolvers: [
    DocumentResolver,
    HandwritingResolver,
    FactResolver,
    EntityResolver,
    PatentResolver,
    CitedByResolver,
    FamilyResolver,
    KinshipResolver,
    IpcClassResolver,
    PartSearchResolver,
    FacetResolver,
    PartSheetResolver,
    FigureResolver,
    PartResolver,
    PartOrderablesResolver,
    OrderableResolver,
    BomResolver,
    AlternativeResolver,
    RelationResolver,
    RelationNameResolver,
    EntityRelationGroupsResolver,
    RelationGroupResolver,
    SearchResolver,
    DocumentSearchResolver,
    PageMatchResolver,
    DecisionResolver,
    ReviewResolver,
    UndoResolver,
    RecordResolver,
    ParameterResolver,
    ClaimResolver,
    DocumentClaimsResolver,
    PatentClaimsResolver,
    DocumentDescriptionResolver,
    PatentDescriptionResolver,
    DocumentRelatedResolver,
    RelatedDocumentResolver,
    OrganizationResolver,
    JobResolver,
    DocumentPagesResolver,
    PageResolver,
    ...RELATED_RESOLVERS,
  ],
  orphanedTypes: [Place],
  // type-graphql insists on one, and uses it only for subscriptions that bring no stream of their own.
  pubSub: {} as PubSub,
  // It would run an introspection query at every start; a test validates the schema instead.
  skipCheck: true,
});

// The resolveType that type-graphql makes is asynchronous, and a compiled query needs the answer at once.
assertInterfaceType(schema.getType('Entity')).resolveType = (entity: Entity) => entity.type;
useReadsAhead(schema);
meterFields(schema);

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
import { JobResolver } from './jobs.js';
import { meterFields } from './metering.js';
import { OrganizationResolver } from './organizations.js';
import { DocumentSearchResolver, PageMatchResolver } from './page-matches.js';
import { DocumentPagesResolver, PageResolver } from './pages.js';
import { FacetResolver, PartSearchResolver } from './part-search.js';
import { FigureResolver, PartSheetResolver } from './part-sheets.js';
import { AlternativeResolver, PartResolver } from './parts.js';
import { IpcClassResolver, PatentResolver } from './patents.js';
import { installPrefetch } from './prefetch.js';
import { ParameterResolver, RecordResolver } from './records.js';
import { DocumentRelatedResolver, RelatedDocumentResolver } from './related-documents.js';
import { RELATED_RESOLVERS } from './related-entities.js';
import { EvidenceResolver, RelationGroupResolver, RelationResolver } from './relations.js';
import { ReviewResolver } from './review.js';
import { SearchResolver } from './search.js';
import { UndoResolver } from './undo.js';

export const schema: GraphQLSchema = buildSchemaSync({
  resolvers: [
    DocumentResolver,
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
    EvidenceResolver,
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
  // type-graphql requires one, but uses it only for subscriptions without their own `subscribe`.
  pubSub: {} as PubSub,
  // The check runs an introspection query at every start. A test validates the schema instead.
  skipCheck: true,
});

// type-graphql's own resolveType is asynchronous, and graphql-jit needs a synchronous one.
assertInterfaceType(schema.getType('Entity')).resolveType = (entity: Entity) => entity.type;
installPrefetch(schema);
meterFields(schema);

import 'reflect-metadata';
import { registerEnumType } from 'type-graphql';
import type { BuiltInRelation } from '../domain/document-graph.js';
import type { Decision } from '../domain/entity.js';
import type { EntityType, FactStatus } from '../domain/fact.js';
import type { SuccessionKind } from '../domain/ownership.js';
import type { Direction, FactOrder, SearchSection } from '../graph/queries.js';
import type { JobState } from '../jobs/job.js';
import type { SearchKind } from '../search/terms.js';

/** Registers a GraphQL enum from its values and their descriptions. Lower-case values get upper-case names. */
export function registerEnum<T extends string>(name: string, description: string, values: Record<T, string>): object {
  const nameOf = (value: string): string => (/^[a-z]/.test(value) ? value.toUpperCase() : value);
  const entries = Object.entries<string>(values);
  const type = Object.fromEntries(entries.map(([value]) => [nameOf(value), value]));
  const valuesConfig = Object.fromEntries(entries.map(([value, text]) => [nameOf(value), { description: text }]));
  registerEnumType(type, { name, description, valuesConfig });
  return type;
}

export const EntityTypeEnum = registerEnum<EntityType>('EntityType', 'The kinds of entity.', {
  Organization: 'A company, an institution or a law firm.',
  Person: 'An inventor, an applicant or an attorney.',
  Patent: 'A publication, by office and number.',
  Application: 'A filing, by office and number.',
  Part: 'A part number, shared by all its makers.',
  Package: 'A package outline.',
  IpcClass: 'A symbol of the International Patent Classification, or of the CPC, which extends it.',
  Place: 'A place.',
});

export type RelationKind = BuiltInRelation | 'OTHER';

export const RelationTypeEnum = registerEnum<RelationKind>(
  'RelationType',
  'The ways in which two entities are related.',
  {
    HOLDS: 'From an applicant or assignee to a patent.',
    INVENTED: 'From a person to a patent.',
    INVENTED_FOR: 'From an inventor to an organization that holds one of their patents.',
    REPRESENTS: 'From an attorney or a firm to a patent.',
    CITES: 'From a patent to a patent that it cites.',
    PUBLISHED_AS: 'From an application to its publication or grant.',
    CLAIMS_PRIORITY: 'From a patent to an earlier application.',
    DERIVES_FROM: 'From a patent to a parent or provisional application, or to a parent’s patent.',
    NATIONAL_PHASE_OF: 'From a patent to its international or European application, or to the publication of that.',
    PUBLISHED_EARLIER_AS: 'From a grant to its application’s publication, where that has a number of its own.',
    CLASSIFIED_AS: 'From a patent to an IPC class.',
    CPC_CLASSIFIED_AS: 'From a patent to a CPC class.',
    MAKES: 'From an organization to a part.',
    PACKAGED_AS: 'From a part to a package.',
    PROTECTED_BY: 'From a part to a patent that its datasheet names.',
    MENTIONS_PART: 'From a patent or a part to a part that its document mentions.',
    MENTIONS_PATENT: 'From a patent or a part to a patent that its document mentions.',
    RENAMED_TO: 'From a company to the one that it was renamed to.',
    ACQUIRED_BY: 'From a company to the one that acquired it.',
    OTHER: 'A relation that a class file declares.',
  },
);

export const EntityDecisionKindEnum = registerEnum<Decision['kind']>(
  'EntityDecisionKind',
  'The decisions on entities.',
  {
    merge: 'Its sides are one entity.',
    split: 'Its first side was taken out of an entity, and its second remained.',
    keep_apart: 'Its two sides are not one entity.',
    name: 'Its one side was given a display name.',
    dismiss: 'Its one side is junk.',
    renamed: 'Its first side was renamed to its second.',
    acquired: 'Its first side was acquired by its second.',
  },
);

export const SuccessionKindEnum = registerEnum<SuccessionKind>('SuccessionKind', 'How one company succeeds another.', {
  renamed: 'The predecessor took the successor’s name.',
  acquired: 'The successor bought all of the predecessor.',
});

export const DirectionEnum = registerEnum<Direction>('Direction', 'Which end of a relation an entity is at.', {
  out: 'Relations from this entity.',
  in: 'Relations to this entity.',
});

export const FactStatusEnum = registerEnum<FactStatus>('FactStatus', 'What was decided about a triplet.', {
  candidate: 'Scored, and not accepted.',
  accepted: 'Accepted by the model.',
  confirmed: 'Confirmed by a person.',
  rejected: 'Rejected by a person.',
});

export const FactOrderEnum = registerEnum<FactOrder>('FactOrder', 'The orders in which facts are listed.', {
  score: 'The highest score first.',
  doubt: 'The lowest confidence first: those that most need review.',
});

export const SearchKindEnum = registerEnum<SearchKind>('SearchKind', 'Where a search looks.', {
  page: 'The text of pages.',
  value: 'The values of accepted facts.',
  name: 'The names of entities.',
  claim: 'Each claim of the main set, separately.',
});

export const SearchSectionEnum = registerEnum<SearchSection>('SearchSection', 'A part of a document to search.', {
  title: 'A patent’s title, or a datasheet’s headline description.',
  abstract: 'A patent’s abstract.',
  claims: 'Each of a patent’s claims, separately.',
});

export const JobStateEnum = registerEnum<JobState>('JobState', 'The state of a job.', {
  queued: 'It is waiting for a worker, or for the outage in its error to end.',
  running: 'Its file is being read.',
  done: 'Its document is in the graph.',
  failed: 'Nothing was stored. It can be retried.',
  cancelled: 'It was stopped, and nothing was stored. It can be retried.',
});

export type PatentGrouping = 'applicant' | 'year';

export const PatentGroupingEnum = registerEnum<PatentGrouping>('PatentGrouping', 'What patents are counted by.', {
  applicant: 'The applicant. A patent with several counts for each.',
  year: 'The year of filing.',
});

export type PatentUnit = 'application' | 'family';

export const PatentUnitEnum = registerEnum<PatentUnit>('PatentUnit', 'What counts as one patent.', {
  application: 'An application, with its publication and its grant.',
  family: 'A family. It counts once in each group that has any of its members.',
});

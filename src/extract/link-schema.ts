import { z } from 'zod';
import {
  allowedEnds,
  columnEnd,
  type DeclaredRelation,
  recordKindOf,
  relationIn,
  type Role,
  ROLES,
  SUBJECT_TYPES,
} from '../domain/class-links.js';
import type { DocumentClass, Label } from '../domain/document-class.js';
import { RELATION_NAME } from '../domain/document-graph.js';
import type { EntityType } from '../domain/fact.js';
import { isSuccession } from '../domain/ownership.js';
import { oneOf } from './schema-terms.js';

const FORM = 'write it as "label RELATION label", such as "manufacturer MAKES model"';

/** The graph and its exports use these names for their own edges. OTHER is a value of the GraphQL enum. */
const RESERVED =
  /^(?:IS|HAS_(?:FIELD|FACT|KEY|PAGE|RECORD|ROW|TABLE)|DESCRIBES|LISTS|FIGURE_OF|MENTIONS|REFERS_TO|APPLIES_TO|NAMES|IN_BLOCK|MAY_MATCH|OTHER)$/;

export const roleSchema = oneOf(ROLES).optional().describe('What its value is to the document, for linking.');

export const linkKeys = {
  describes: oneOf(SUBJECT_TYPES).optional().describe('The kind of entity that its documents are about.'),
  relations: z
    .array(
      z
        .string(FORM)
        .regex(/^\s*\S+\s+\S+\s+\S+\s*$/, FORM)
        .transform(relationIn),
      'give a list, with a relation on each line',
    )
    .optional()
    .describe('The relations that its documents state, each as "from RELATION to".'),
};

/** The entity types that a label with each role may have. Labels with other roles name no entity. */
const ROLE_ENTITIES: Partial<Record<Role, EntityType[]>> = {
  applicant: ['Organization', 'Person'],
  inventor: ['Person'],
  representative: ['Organization', 'Person'],
  manufacturer: ['Organization'],
  publication_number: ['Patent'],
  application_number: ['Application'],
};

type Declarations = Pick<DocumentClass, 'describes' | 'relations' | 'records'> & {
  labels: Record<string, Pick<Label, 'entity' | 'role'>>;
};

/** Every label, column and subject that can be an end of a relation, with its entity type. */
function endsOf({ labels, records = [], describes }: Declarations): Map<string, EntityType> {
  const ends = [
    ...Object.entries(labels).map(([name, { entity }]) => [name, entity] as const),
    ...records.flatMap((kind) => kind.columns.map(({ name, entity }) => [columnEnd(kind.name, name), entity] as const)),
    [describes ?? '', describes] as const,
  ];
  return new Map(ends.flatMap(([name, entity]) => (entity ? [[name, entity] as const] : [])));
}

function relationProblem(relation: DeclaredRelation, ends: Map<string, EntityType>): string | undefined {
  const { from, type, to } = relation;
  const unknown = [from, to].find((end) => !ends.has(end));
  if (unknown) {
    const remedy = 'give a label or a column an "entity"';
    return `"${unknown}" names no entity; ${ends.size > 0 ? `use one of ${[...ends.keys()].join(', ')}, or ` : ''}${remedy}`;
  }
  const [fromKind, toKind] = [from, to].map(recordKindOf);
  if (fromKind && toKind && fromKind !== toKind) return 'nothing pairs the rows of two kinds of record; use one kind';
  if (!RELATION_NAME.test(type)) return 'write a relation’s name in capitals, with digits and "_" after the first';
  if (RESERVED.test(type)) return `the name ${type} is reserved; choose another`;
  if (isSuccession(type))
    return `${type} is recorded by people, and no class can state it; give the relation another name`;
  const allowed = allowedEnds(type);
  if (!allowed) return undefined;
  const wrong = (['from', 'to'] as const).find((end) => !allowed[end].includes(ends.get(relation[end])!));
  return (
    wrong &&
    `${type} leads from ${allowed.from.join(' or ')} to ${allowed.to.join(' or ')}, and "${relation[wrong]}" is ${ends.get(relation[wrong])}; change the relation or the entity`
  );
}

/** Checks that a class's roles and relations fit its labels and columns. */
export function checkLinks(declarations: Declarations, context: z.RefinementCtx): void {
  if (context.issues.length > 0) return;
  for (const [name, { role, entity }] of Object.entries(declarations.labels)) {
    const fitting = role && ROLE_ENTITIES[role];
    if (fitting && !(entity && fitting.includes(entity))) {
      const message = `a label with this role needs the entity ${fitting.join(' or ')}`;
      context.addIssue({ code: 'custom', path: ['labels', name, 'role'], message });
    }
  }
  const ends = endsOf(declarations);
  for (const [index, relation] of (declarations.relations ?? []).entries()) {
    const message = relationProblem(relation, ends);
    if (message) context.addIssue({ code: 'custom', path: ['relations', index], message });
  }
}

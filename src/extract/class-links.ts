import { type ClassLinks, relationIn, type Role, ROLES } from '../domain/class-links.js';
import type { DocumentClass } from '../domain/document-class.js';

/*
 * A class that declares no links gets these defaults, by the names of the class and its labels. That covers models of
 * format 1, which could not declare any, and classes whose model has been removed.
 */
const IMPLIED_ROLES = new Map<string, Role>([
  ...ROLES.map((role) => [role, role] as const),
  ['voltage', 'family_range'],
]);

const IMPLIED_FOR_PATENTS = {
  describes: 'Patent' as const,
  relations: [
    'applicant HOLDS Patent',
    'inventor INVENTED Patent',
    'inventor INVENTED_FOR applicant',
    'representative REPRESENTS Patent',
    'application_number PUBLISHED_AS Patent',
    'Patent CITES cited_patent',
    'Patent CLAIMS_PRIORITY priority',
    'Patent CLASSIFIED_AS classification',
  ].map(relationIn),
};

const IMPLIED_FOR_OTHERS = {
  describes: 'Part' as const,
  relations: ['manufacturer MAKES Part', 'Part PACKAGED_AS case', 'Part PROTECTED_BY cited_patent'].map(relationIn),
};

/** How the documents of the named class are linked. The class need not be among `classes`. */
export function classLinks(name: string | null, classes: readonly DocumentClass[]): ClassLinks {
  const { labels = [], records = [], describes, relations } = classes.find((each) => each.name === name) ?? {};
  const roles = labels.flatMap(({ name, role }) => (role ? [[name, role] as const] : []));
  const columns = records.flatMap((kind) => {
    const orderNumber = kind.from === 'ordering' && 'number';
    return kind.columns.flatMap(({ name, entity }) =>
      entity ? { kind: kind.name, name, entity, ...(entity === 'Part' && orderNumber && { orderNumber }) } : [],
    );
  });
  if (describes || relations) {
    // Stored facts may have labels that only an earlier model of the class had. They keep their default roles.
    const former = [...IMPLIED_ROLES].filter(([label]) => !labels.some((each) => each.name === label));
    return { describes, relations: relations ?? [], roles: new Map([...former, ...roles]), columns };
  }
  const implied = name === 'patent' ? IMPLIED_FOR_PATENTS : IMPLIED_FOR_OTHERS;
  return { ...implied, roles: new Map([...IMPLIED_ROLES, ...roles]), columns };
}

import { Link } from 'wouter';
import type { DocumentHead, Entity, Fact } from '../types.ts';
import { percent, typeName } from '../wording.ts';

/** A fact below this confidence should be reviewed. */
export const CONFIDENT = 0.9;

export const Confidence = ({ value }: { value: number }) => (
  <span className={`confidence ${value >= CONFIDENT ? 'high' : value >= 0.6 ? 'middling' : 'low'}`} title="Confidence">
    {percent(value)}
  </span>
);

export const TypeTag = ({ type }: { type: string }) => <span className={`tag type-${type}`}>{typeName(type)}</span>;

export const entityPath = (id: string): string => `/entities/${encodeURIComponent(id)}`;

export const EntityLink = ({ entity }: { entity: Pick<Entity, 'id' | 'name'> }) => (
  <Link href={entityPath(entity.id)}>{entity.name}</Link>
);

export const documentPath = (id: string, at?: Record<string, string>): string =>
  `/documents/${id}${at ? `?${new URLSearchParams(at)}` : ''}`;

export const DocumentLink = ({ document, at }: { document: DocumentHead; at?: Record<string, string> }) => (
  <Link href={documentPath(document.id, at)}>{document.name}</Link>
);

const MAX_PARTS_NAMED = 4;

/** The parts, packages, condition and doubts that go with a value. */
export function Notes({ fact: { parts, packages, qualifiers, ambiguous } }: { fact: Fact }) {
  const more = (parts?.length ?? 0) - MAX_PARTS_NAMED;
  const named = parts && parts.slice(0, MAX_PARTS_NAMED).join(', ') + (more > 0 ? ` and ${more} more` : '');
  const notes = [named, packages?.join(', '), ...Object.values(qualifiers ?? {}), ambiguous && 'ambiguous'].filter(
    Boolean,
  );
  return notes.length > 0 && <small className="notes">{notes.join(' · ')}</small>;
}

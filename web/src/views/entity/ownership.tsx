import type { ReactNode } from 'react';
import { useAddress } from '../../address.ts';
import { Checkbox } from '../../components/checkbox.tsx';
import { EntityLink } from '../../components/marks.tsx';
import { Problem } from '../../components/states.tsx';
import { useGraphql } from '../../graphql.ts';
import { ENTITY, type Entity } from '../../types.ts';
import { relationName } from './relations.ts';

/** The relation that each kind of succession gives. */
export const SUCCESSIONS = { RENAMED: 'RENAMED_TO', ACQUIRED: 'ACQUIRED_BY' };

interface Succession {
  kind: keyof typeof SUCCESSIONS;
  date: string;
  current: boolean;
  predecessorName: string | null;
  successorName: string | null;
  predecessors: Entity[];
  successors: Entity[];
}

interface Company {
  successions: { nodes: Succession[] };
  predecessors: { nodes: Entity[] };
}

const OWNERSHIP = `query ($id: ID!) { entity(id: $id) { ... on Organization {
  predecessors(first: 100) { nodes { ${ENTITY} } }
  successions(first: 100) { nodes {
    kind date current predecessorName successorName predecessors { ${ENTITY} } successors { ${ENTITY} } } } } } }`;

function Step({ id, step }: { id: string; step: Succession }) {
  const isEarlier = step.predecessors.some((company) => company.id === id);
  const [name, [other]] = isEarlier ? [step.successorName, step.successors] : [step.predecessorName, step.predecessors];
  const words = relationName({ name: SUCCESSIONS[step.kind], direction: isEarlier ? 'OUT' : 'IN' });
  return (
    <li>
      {words} {other ? <EntityLink entity={other} /> : (name ?? 'a company that has gone')}{' '}
      <span className="count">
        {step.date} {!step.current && '(no longer holds)'}
      </span>
    </li>
  );
}

/** Sets `predecessors` in the address. Its children say what that adds. */
export function IncludePredecessors({ children }: { children: ReactNode }) {
  const [address, change] = useAddress();
  return (
    <Checkbox
      name="Include predecessors"
      note={children}
      checked={address.has('predecessors')}
      onChange={(checked) => change({ predecessors: checked ? 'yes' : '' })}
    />
  );
}

/** A company's renamings and acquisitions. Most have none, and then nothing is shown. */
export function Ownership({ id }: { id: string }) {
  const { data, error } = useGraphql<{ entity: Company | null }>(OWNERSHIP, { id });
  if (!data?.entity?.successions.nodes.length) return <Problem error={error} />;
  const { successions, predecessors } = data.entity;
  return (
    <section className="ownership">
      <h2>Ownership</h2>
      <ul>
        {successions.nodes.map((step, i) => (
          <Step key={i} id={id} step={step} />
        ))}
      </ul>
      {predecessors.nodes.length > 0 && (
        <IncludePredecessors>
          The patents, parts and documents of {predecessors.nodes.map(({ name }) => name).join('; ')}
        </IncludePredecessors>
      )}
    </section>
  );
}

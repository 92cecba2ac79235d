import { EVIDENCE, type Evidence, EvidenceList } from '../../components/evidence.tsx';
import { Confidence, EntityLink, TypeTag } from '../../components/marks.tsx';
import { Listed } from '../../components/states.tsx';
import { PAGING, useList } from '../../graphql.ts';
import { counted } from '../../wording.ts';
import { relationName, TITLED_ENTITY, type TitledEntity } from '../entity/relations.ts';

interface Step {
  name: string;
  from: { id: string };
  confidence: number;
  date: string | null;
  evidence: Evidence[];
}

interface Path {
  confidence: number;
  entities: TitledEntity[];
  steps: Step[];
}

const PATHS = `query ($from: String!, $to: String!, $maxSteps: Int!, $after: String) {
  list: path(from: $from, to: $to, maxSteps: $maxSteps, first: 5, after: $after) {
    nodes { confidence entities { ${TITLED_ENTITY} } steps { name from { id } confidence date ${EVIDENCE} } } ${PAGING} } }`;

function Stop({ entity, step }: { entity: TitledEntity; step?: Step }) {
  return (
    <li>
      <p>
        <EntityLink entity={entity} /> <TypeTag type={entity.type} /> {entity.title}
      </p>
      {step && (
        <div className="step">
          <strong>{relationName({ name: step.name, direction: step.from.id === entity.id ? 'OUT' : 'IN' })}</strong>{' '}
          {step.date} <Confidence value={step.confidence} />
          <EvidenceList evidence={step.evidence} />
          {step.evidence.length === 0 && (
            <small className="notes">From the record of owners, not from a document</small>
          )}
        </div>
      )}
    </li>
  );
}

/** The paths between two entities, the most informative first. Each reads from top to bottom. */
export function Paths(variables: { from: string; to: string; maxSteps: number }) {
  const list = useList<Path>(PATHS, variables);
  return (
    <Listed list={list} empty={`No path of up to ${counted(variables.maxSteps, 'step')} joins them.`}>
      {(paths) => (
        <div className="paths">
          {paths.map(({ confidence, entities, steps }, i) => (
            <section key={i}>
              <h2>
                Path {i + 1} <span className="count">{counted(steps.length, 'step')}</span>{' '}
                <Confidence value={confidence} />
              </h2>
              <ol>
                {entities.map((entity, k) => (
                  <Stop key={entity.id} entity={entity} step={steps[k]} />
                ))}
              </ol>
            </section>
          ))}
        </div>
      )}
    </Listed>
  );
}

import { useAddress, useTitle } from '../../address.ts';
import { EntityPicker } from '../../components/entity-picker.tsx';
import { Empty, Loading, Problem } from '../../components/states.tsx';
import { useGraphql } from '../../graphql.ts';
import { ENTITY, type Entity } from '../../types.ts';
import { Neighbourhood } from './neighbourhood.tsx';
import { Paths } from './paths.tsx';

const END = `query ($id: ID, $isGiven: Boolean!) { entity(id: $id) @include(if: $isGiven) { ${ENTITY} } }`;
const STEP_LIMITS = [2, 4, 6, 8];
const DEFAULT_STEPS = 6;

const useEnd = (id: string | null) => useGraphql<{ entity?: Entity | null }>(END, { id, isGiven: id !== null });

export function ConnectionsView() {
  useTitle('Connections');
  const [address, change] = useAddress();
  const answers = [useEnd(address.get('from')), useEnd(address.get('to'))];
  const [from, to] = answers.map(({ data }) => data?.entity);
  const maxSteps = STEP_LIMITS.find((limit) => String(limit) === address.get('steps')) ?? DEFAULT_STEPS;
  const choose = (end: string) => (entity?: Entity) => change({ [end]: entity?.id ?? '', open: '' });

  function result() {
    if (answers.some(({ isPending }) => isPending)) return <Loading />;
    if (from && to && from.id === to.id) return <Empty>These are one and the same.</Empty>;
    if (from && to) return <Paths from={from.id} to={to.id} maxSteps={maxSteps} />;
    const only = from ?? to;
    if (only) return <Neighbourhood key={only.id} entity={only} />;
    return <Empty>Choose two companies, people, patents or parts to see what joins them.</Empty>;
  }
  return (
    <main className="page">
      <div className="heading">
        <h1>Connections</h1>
      </div>
      <div className="ends">
        <EntityPicker label="From" chosen={from} except={to?.id} onChoose={choose('from')} />
        <EntityPicker label="To" chosen={to} except={from?.id} onChoose={choose('to')} />
        <label>
          <span className="caption">Steps at most</span>
          <select value={maxSteps} onChange={({ target }) => change({ steps: target.value })}>
            {STEP_LIMITS.map((limit) => (
              <option key={limit}>{limit}</option>
            ))}
          </select>
        </label>
      </div>
      <Problem error={answers.find(({ error }) => error)?.error ?? null} />
      {(from === null || to === null) && <p role="status">An entity in this address is gone. Choose another.</p>}
      {result()}
    </main>
  );
}

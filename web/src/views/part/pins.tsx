import { Empty, Pending } from '../../components/states.tsx';
import { useGraphql } from '../../graphql.ts';
import { Doubt, SOURCE, type Source, SourceLink } from './figures.tsx';
import { DATASHEET_VARIABLES, type DatasheetAnswer, type DatasheetChoice, variablesOf } from './datasheet.ts';

type Pin = Source & Record<'number' | 'name' | 'signal' | 'description' | 'package', string | null>;

const PINS = `query (${DATASHEET_VARIABLES}) { entity(id: $part) { ... on Part { sheet(document: $document) {
  pins(package: $package) { ${SOURCE} number name signal description package } } } } }`;

const inOrder = (a: string | null, b: string | null): number =>
  (a ?? '').localeCompare(b ?? '', 'en', { numeric: true });

/** A name under a bar comes as ~{OE}. */
const PinName = ({ name }: { name: string }) =>
  name.split(/~\{([^}]*)\}/).map((piece, i) =>
    i % 2 ? (
      <span key={i} className="barred" title="Active low">
        <span className="unseen">not </span>
        {piece}
      </span>
    ) : (
      piece
    ),
  );

export function Pins({ choice }: { choice: DatasheetChoice }) {
  const { data, error } = useGraphql<DatasheetAnswer<{ pins: Pin[] }>>(PINS, variablesOf(choice));
  if (!data) return <Pending error={error} />;
  const pins = data.entity?.sheet?.pins.toSorted(
    (a, b) => inOrder(a.package, b.package) || inOrder(a.number, b.number),
  );
  if (!pins?.length) return <Empty>No pins were read for it{choice.package && ` in ${choice.package}`}.</Empty>;
  const namesPackages = pins.some((pin) => pin.package);
  return (
    <div className="wide long pins" role="group" aria-label="Pins" tabIndex={0}>
      <table>
        <thead>
          <tr>
            {namesPackages && <th>Package</th>}
            <th>Pin</th>
            <th>Name</th>
            <th>Description</th>
          </tr>
        </thead>
        <tbody>
          {pins.map((pin) => (
            <tr key={pin.id}>
              {namesPackages && <td>{pin.package ?? 'Any'}</td>}
              <td>{pin.number}</td>
              <td>
                <SourceLink document={choice.document.id} source={pin}>
                  <PinName name={pin.signal ?? pin.name ?? 'Unnamed'} />
                </SourceLink>
                <Doubt source={pin} />
              </td>
              <td>{pin.description}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

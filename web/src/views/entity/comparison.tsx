import { DocumentLink } from '../../components/marks.tsx';
import { Problem } from '../../components/states.tsx';
import { useAnswer } from '../../graphql.ts';
import type { DocumentHead } from '../../types.ts';
import { labelName } from '../../wording.ts';

interface Sheet {
  maker: { name: string } | null;
  document: DocumentHead;
}

interface Rating {
  label: string;
  disagree: boolean;
  values: { sheet: Sheet; facts: { value: string }[] }[];
}

const COMPARISON = `query ($id: ID!) { entity(id: $id) { ... on Part {
  comparison { label disagree values { sheet { maker { name } document { id name } } facts { value } } } } } }`;

/** A part's ratings, one column for each datasheet. */
export function Comparison({ id }: { id: string }) {
  const { data, error } = useAnswer<{ entity: { comparison: Rating[] } | null }>(COMPARISON, { id });
  const ratings = data?.entity?.comparison ?? [];
  const sheets = new Map(
    ratings.flatMap(({ values }) => values.map(({ sheet }) => [sheet.document.id, sheet] as const)),
  );
  if (!ratings.length) return <Problem error={error} />;
  return (
    <>
      <h2>Ratings</h2>
      <div className="wide" role="group" aria-label="Ratings" tabIndex={0}>
        <table>
          <thead>
            <tr>
              <th>Rating</th>
              {[...sheets.values()].map(({ maker, document }) => (
                <th key={document.id}>
                  <DocumentLink document={{ ...document, name: maker?.name ?? document.name }} />
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {ratings.map(({ label, disagree, values }) => (
              <tr key={label}>
                <th scope="row">
                  {labelName(label)} {disagree && <span className="confidence middling">disagree</span>}
                </th>
                {[...sheets.keys()].map((document) => (
                  <td key={document}>
                    {values
                      .find(({ sheet }) => sheet.document.id === document)
                      ?.facts.map((fact) => fact.value)
                      .join(', ')}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </>
  );
}

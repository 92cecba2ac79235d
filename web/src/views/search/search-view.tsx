import { useAddress, useTitle } from '../../address.ts';
import { Empty, Listed, Problem } from '../../components/states.tsx';
import { useList } from '../../graphql.ts';
import { labelName } from '../../wording.ts';
import { isEntityId, isNameError, SimilarNames } from '../tables/similar-names.tsx';
import { type DocumentHit, DocumentResult, DOCUMENTS, type PassageHit, PassageResult, PASSAGES } from './hits.tsx';
import { Names } from './names.tsx';
import { filterIn, SearchFilters } from './search-filters.tsx';

const NAMED_TYPES = ['Organization', 'Person', 'Part', 'Patent', 'Application', 'Package', 'Place'];

const Documents = ({ variables }: { variables: { text: string } }) => (
  <section className="documents">
    <h2>Documents</h2>
    <Listed list={useList<DocumentHit>(DOCUMENTS, variables)} empty="No page has all these words.">
      {(hits) => (
        <ul>
          {hits.map((hit) => (
            <DocumentResult key={hit.document.id} hit={hit} text={variables.text} />
          ))}
        </ul>
      )}
    </Listed>
  </section>
);

function Results({ text }: { text: string }) {
  const [address, go] = useAddress();
  const { isFiltered, section, entity, variables: filter } = filterIn(address);
  const variables = { text, ...filter };
  const passages = useList<PassageHit>(PASSAGES, { ...variables, sections: section && [section] });
  const name = entity && !isEntityId(entity) ? entity : undefined;
  const isRefused = name !== undefined && isNameError(passages.error);
  return (
    <>
      <SearchFilters key={address.toString()} />
      {name && (
        <SimilarNames
          name="Company or person"
          text={name}
          types={NAMED_TYPES}
          isRefused={isRefused}
          onChoose={(other) => go({ entity: other })}
        />
      )}
      {!isRefused && <Problem error={passages.error} />}
      {!passages.error && !isFiltered && <Names key={text} text={text} />}
      {!passages.error && (
        <div className="hits">
          {!section && <Documents variables={variables} />}
          <section>
            <h2>{section ? labelName(section) : 'Values'}</h2>
            <Listed list={passages} empty="None has all these words.">
              {(hits) => (
                <ul>
                  {hits.map((hit, i) => (
                    <PassageResult key={i} hit={hit} />
                  ))}
                </ul>
              )}
            </Listed>
          </section>
        </div>
      )}
    </>
  );
}

export function SearchView() {
  const text = useAddress()[0].get('q')?.trim();
  useTitle(text || 'Search');
  return (
    <main className="page">
      <div className="heading">
        <h1>{text ? `Results for “${text}”` : 'Search'}</h1>
      </div>
      {text ? (
        <Results text={text} />
      ) : (
        <Empty>Type a name, a number or some words in the box above. "A phrase", OR, -word and prefix* work too.</Empty>
      )}
    </main>
  );
}

import { useState } from 'react';
import { useLocation } from 'wouter';
import { Checkbox } from '../../../components/checkbox.tsx';
import { entityPath } from '../../../components/marks.tsx';
import { Listed } from '../../../components/states.tsx';
import { PAGING } from '../../../graphql.ts';
import type { DocumentHead, Value } from '../../../types.ts';
import { counted } from '../../../wording.ts';
import { type Details, useEntityList } from '../details.ts';
import { ChangeForm, type FormProps } from './change-form.tsx';

const SPLIT = `mutation ($id: ID!, $spellings: [String!]! = [], $documents: [ID!]! = [], $overrule: [ID!]!) {
  splitEntity(id: $id, spellings: $spellings, documents: $documents, overrule: $overrule) { remaining { id } } decisionsTaken }`;
const DOCUMENTS = `query ($id: ID!, $after: String) { entity(id: $id) { list: documents(first: 10, after: $after) {
  nodes { id name facts(labels: ["title", "applicant"]) { label value } } ${PAGING} } } }`;

type CheckboxProps = (value: string) => { checked: boolean; onChange(checked: boolean): void };

function DocumentChoices({ id, checkboxProps }: { id: string; checkboxProps: CheckboxProps }) {
  return (
    <Listed list={useEntityList<DocumentHead & { facts: Value[] }>(DOCUMENTS, { id })} empty="No document names it.">
      {(documents) =>
        documents.map(({ id, name, facts }) => (
          <Checkbox key={id} name={name} note={facts.map(({ value }) => value).join(' · ')} {...checkboxProps(id)} />
        ))
      }
    </Listed>
  );
}

/** Only a person's mentions can be told apart, by their applicants and co-inventors. */
const mayHaveNamesake = ({ type, documents }: Details): boolean => type === 'Person' && documents.totalCount > 1;

export const mayBeSplit = (entity: Details): boolean => entity.spellings.length > 1 || mayHaveNamesake(entity);

export function SplitForm({ entity, onClose }: FormProps) {
  const { id, name, spellings } = entity;
  const [by, setBy] = useState(spellings.length > 1 ? 'spellings' : 'documents');
  const [chosen, setChosen] = useState<string[]>([]);
  const taken = by === 'spellings' ? chosen.map((text) => `“${text}”`).join(', ') : counted(chosen.length, 'document');
  const change = { mutation: SPLIT, variables: { id, [by]: chosen }, notice: `Split ${taken} from “${name}”.` };
  const checkboxProps: CheckboxProps = (value) => ({
    checked: chosen.includes(value),
    onChange: (checked) => setChosen(checked ? [...chosen, value] : chosen.filter((each) => each !== value)),
  });
  const [, navigate] = useLocation();
  // The id in the URL may now belong to the part that was split off.
  const showRemaining = (answer: unknown) =>
    navigate(entityPath((answer as { splitEntity: { remaining: { id: string } } }).splitEntity.remaining.id), {
      replace: true,
    });
  return (
    <ChangeForm action="Split" onDone={showRemaining} change={chosen.length > 0 ? change : undefined} onClose={onClose}>
      <label>
        <span className="caption">Take out</span>
        <select
          autoFocus
          value={by}
          onChange={({ target }) => {
            setBy(target.value);
            setChosen([]);
          }}
        >
          {spellings.length > 1 && <option value="spellings">Spellings that mean another</option>}
          {mayHaveNamesake(entity) && <option value="documents">Documents that name a namesake</option>}
        </select>
      </label>
      <div role="group" aria-label="What to take out">
        {by === 'spellings' ? (
          spellings.map((text) => <Checkbox key={text} name={text} {...checkboxProps(text)} />)
        ) : (
          <DocumentChoices id={id} checkboxProps={checkboxProps} />
        )}
      </div>
    </ChangeForm>
  );
}

import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { Confidence, CONFIDENT, documentPath } from '../../components/marks.tsx';
import type { Fact } from '../../types.ts';

/** A record or a fact, as far as a link to its box needs it. */
export interface Source {
  id: string;
  page: number;
  confidence: number;
  status?: string;
}
export const SOURCE = 'id page confidence status';

export interface Parameter extends Source {
  section: string | null;
  name: string | null;
  symbol: string | null;
  texts: Record<'min' | 'typ' | 'max' | 'conditions', string | null>;
}
export const PARAMETER = `${SOURCE} section name symbol texts { min typ max conditions }`;

export type Limit = 'MIN' | 'TYP' | 'MAX';

export interface Figure {
  key: string;
  limit: Limit;
  text: string;
  parameter: Parameter;
}
export const FIGURE = `key limit text parameter { ${PARAMETER} }`;

export interface Rating extends Source, Pick<Fact, 'label' | 'value' | 'packages'> {
  evidence: { text: string } | null;
  qualifiers: { condition: string | null } | null;
  quantity: { min: number; max: number; unit: string } | null;
}
export const RATING = `${SOURCE} label value packages evidence { text } qualifiers { condition } quantity { min max unit }`;

const isDoubtful = ({ confidence, status }: Source): boolean => confidence < CONFIDENT && status !== 'CONFIRMED';

export const Doubt = ({ source }: { source: Source }) =>
  isDoubtful(source) && (
    <>
      {' '}
      <span className="unseen">Confidence:</span>
      <Confidence value={source.confidence} />
    </>
  );

interface LinkProps {
  /** The id of its document. */
  document: string;
  source: Source;
  kind?: 'record' | 'fact';
  children: ReactNode;
}

/** Opens the box on the page. */
export const SourceLink = ({ document, source, kind = 'record', children }: LinkProps) => (
  <Link
    className={`source ${isDoubtful(source) ? 'doubtful' : ''}`}
    title={`Check it on page ${source.page}`}
    href={documentPath(document, { [kind]: source.id })}
  >
    {children}
  </Link>
);

/** Prevents line breaks inside a condition, such as one after "VGS = -", which would part the sign from its figure. */
const withNoBreakSpaces = (text: string): string =>
  text
    .replace(/([=≤≥<>] ?[-−–+]) (?=\d)/g, '$1')
    .replace(/ (?=[=≤≥<>·])|(?<=[=≤≥<>]) |(?<=\d) (?=[\p{L}°%]{1,3}(?!\p{L}))/gu, '\u00a0');

export const Remarks = ({ items }: { items: (string | false | null | undefined)[] }) =>
  items.some(Boolean) && <small className="notes">{withNoBreakSpaces(items.filter(Boolean).join(' · '))}</small>;

const limitName = (limit: Limit, section: string | null): string =>
  `${section === 'absolute' ? 'abs. ' : ''}${limit.toLowerCase()}`;

/** `isRange` shows both ends, where the row has them. */
export function FigureCell({ document, figure, isRange }: { document: string; figure: Figure; isRange?: boolean }) {
  const { limit, text, parameter } = figure;
  const { min, typ, max, conditions } = parameter.texts;
  const range = min && max && `${min} to ${max}`;
  const showsRange = isRange && range && limit !== 'TYP';
  // A typical value without a text is the computed middle of a tolerance.
  const isMiddle = limit === 'TYP' && !typ;
  const tag = isMiddle
    ? 'middle'
    : showsRange && parameter.section !== 'absolute'
      ? ''
      : limitName(limit, parameter.section);
  return (
    <div className="measure">
      <SourceLink document={document} source={parameter}>
        {showsRange ? range : text}
      </SourceLink>{' '}
      <span className="limit">{tag}</span>
      <Doubt source={parameter} />
      <Remarks items={[parameter.symbol ?? parameter.name, isMiddle && range, conditions]} />
    </div>
  );
}

/** A headline rating has no symbol of its own, so it shows the caption that it was read against. */
export function RatingCell({ document, rating }: { document: string; rating: Rating }) {
  const caption = rating.quantity && rating.evidence?.text;
  const condition = rating.qualifiers?.condition;
  const compact = (text: string): string => text.replace(/[\s,;]/g, '');
  const isInCaption = caption && condition && compact(caption).includes(compact(condition));
  return (
    <div className="measure">
      <SourceLink document={document} source={rating} kind="fact">
        {rating.value}
      </SourceLink>
      <Doubt source={rating} />
      <Remarks items={[caption, !isInCaption && condition, rating.packages?.join(', ')]} />
    </div>
  );
}

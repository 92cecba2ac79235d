import type { GraphQLResolveInfo } from 'graphql';
import { Arg, Args, ArgsType, Ctx, Field, FieldResolver, ID, Info, Mutation, Resolver, Root } from 'type-graphql';
import type { ColumnValue } from '../domain/record.js';
import type { Table } from '../domain/table.js';
import type { RecordField, RecordFilter, Slice, StoredRecord } from '../graph/queries.js';
import { textsOf } from '../parametric/row-texts.js';
import { PageArgs } from '../schema/connection.js';
import { Document } from '../schema/document.js';
import {
  ColumnInput,
  ListArgs,
  Parameter,
  ParameterConnection,
  ParameterTexts,
  PinConnection,
  RecordConnection,
} from '../schema/record.js';
import { TableConnection } from '../schema/table.js';
import { checkName, namesOf } from './conditions.js';
import type { Context } from './context.js';
import { Connection } from './paging.js';
import { decide, referenceOf, ReviewArgs } from './review.js';
import { fieldSelector, sameNamed } from './selection.js';

@ArgsType()
class ParameterArgs extends ListArgs {
  @Field(() => String, { nullable: true, description: 'Only those of this section, such as "absolute".' })
  section?: string | null;

  @Field(() => String, { nullable: true, description: 'Only those with this key, such as "on_resistance".' })
  key?: string | null;
}

@ArgsType()
class RecordArgs extends ReviewArgs {
  @Field(() => ID, { description: 'The record, parameter, pin or claim.' })
  id!: string;
}

const SCORED = sameNamed<RecordField>('id', 'text', 'score', 'confidence', 'status', 'page', 'box');
const selectedRecordFields = fieldSelector<RecordField>({ ...SCORED, ...sameNamed<RecordField>('kind', 'columns') });
const selectedPinFields = fieldSelector<RecordField>({ ...SCORED, name: ['name'] });
const selectedParameterFields = fieldSelector<RecordField>({
  ...SCORED,
  ...sameNamed<RecordField>('section', 'name', 'symbol', 'keys', 'conditions', 'testConditions'),
  ...sameNamed<RecordField>('min', 'typ', 'max', 'unit', 'parts', 'packages'),
  formulas: ['min', 'typ', 'max'],
  texts: ['min', 'typ', 'max', 'unit', 'conditions', 'testConditions'],
});

const numberIn = (value: ColumnValue | undefined): number | undefined =>
  typeof value === 'number' ? value : undefined;
const textIn = (value: ColumnValue | undefined): string | undefined => (typeof value === 'string' ? value : undefined);

export function parameterOf({ columns = {}, testConditions = [], ...record }: StoredRecord): object {
  const { min, typ, max, keys = [] } = columns;
  const formulas = [min, typ, max].some(textIn) ? { min: textIn(min), typ: textIn(typ), max: textIn(max) } : null;
  return {
    ...columns,
    ...record,
    keys,
    testConditions,
    min: numberIn(min),
    typ: numberIn(typ),
    max: numberIn(max),
    formulas,
  };
}

export const pinOf = ({ columns, ...record }: StoredRecord): object => ({ ...columns, ...record });

const recordOf = ({ columns = {}, ...record }: StoredRecord): object => ({
  ...record,
  columns: Object.entries(columns)
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([name, value]) => ({ name, value: [value].flat().join(', '), number: numberIn(value) })),
});

const recordKindsIn = ({ classes }: Context) => classes.flatMap(({ records = [] }) => records);

function recordConnection(
  context: Context,
  { id }: Document,
  args: ListArgs,
  filter: RecordFilter,
  fields: RecordField[] | undefined,
  nodeOf: (record: StoredRecord) => object,
) {
  const find = (slice: Slice) => context.recordsOf(id, { ...filter, held: !args.rejected }, slice, fields);
  return new Connection(`records ${filter.kind}`, args, { find }, nodeOf);
}

@Resolver(() => Document)
export class RecordResolver {
  @FieldResolver(() => TableConnection, { description: 'Its tables, in reading order.' })
  tables(@Root() { id }: Document, @Args(() => PageArgs) page: PageArgs, @Ctx() context: Context) {
    const find = (slice: Slice) => context.tablesOf(id, slice);
    const nodeOf = (table: Table) => ({ ...table, footnotes: table.footnotes ?? [], continued: !!table.continued });
    return new Connection('tables', page, { find }, nodeOf);
  }

  @FieldResolver(() => ParameterConnection, {
    description: 'A datasheet’s ratings and characteristics, in reading order.',
  })
  parameters(
    @Root() document: Document,
    @Args(() => ParameterArgs) args: ParameterArgs,
    @Ctx() context: Context,
    @Info() info: GraphQLResolveInfo,
  ) {
    const declared = (list: 'sections' | 'keys') => recordKindsIn(context).flatMap((kind) => namesOf(kind[list] ?? []));
    const section = checkName(args.section, 'section', declared('sections'));
    const key = checkName(args.key, 'key', declared('keys'));
    const filter = { kind: 'parameters', section, keys: key === undefined ? undefined : [key] };
    return recordConnection(context, document, args, filter, selectedParameterFields(info), parameterOf);
  }

  @FieldResolver(() => PinConnection, { description: 'A datasheet’s pins, in reading order.' })
  pins(
    @Root() document: Document,
    @Args(() => ListArgs) args: ListArgs,
    @Ctx() context: Context,
    @Info() info: GraphQLResolveInfo,
  ) {
    return recordConnection(context, document, args, { kind: 'pins' }, selectedPinFields(info), pinOf);
  }

  @FieldResolver(() => RecordConnection, {
    description: 'Its records of any kind that its class declares, in reading order.',
  })
  records(
    @Root() document: Document,
    @Arg('kind', () => String, { description: 'Such as "orderables".' }) kind: string,
    @Args(() => ListArgs) args: ListArgs,
    @Ctx() context: Context,
    @Info() info: GraphQLResolveInfo,
  ) {
    checkName(kind, 'kind of record', namesOf(recordKindsIn(context)));
    return recordConnection(context, document, args, { kind }, selectedRecordFields(info), recordOf);
  }

  @Mutation(() => Document, { description: 'Records that a record is right.' })
  confirmRecord(@Args(() => RecordArgs) record: RecordArgs, @Ctx() context: Context) {
    return decide(context, ({ records }) => records.setVerdict(referenceOf(record), 'confirmed'));
  }

  @Mutation(() => Document, { description: 'Records that a record is wrong.' })
  rejectRecord(@Args(() => RecordArgs) record: RecordArgs, @Ctx() context: Context) {
    return decide(context, ({ records }) => records.setVerdict(referenceOf(record), 'rejected'));
  }

  @Mutation(() => Document, {
    description: 'Confirms a record with other values in some of its columns. It keeps its id.',
  })
  correctRecord(
    @Args(() => RecordArgs) record: RecordArgs,
    @Arg('columns', () => [ColumnInput], { description: 'The columns that change.' }) columns: ColumnInput[],
    @Ctx() context: Context,
  ) {
    return decide(context, ({ records }) => records.correct(referenceOf(record), columns));
  }

  @Mutation(() => Document, { description: 'Undoes the latest decision on a record.' })
  resetRecord(@Args(() => RecordArgs) record: RecordArgs, @Ctx() context: Context) {
    return decide(context, ({ records }) => records.reset(referenceOf(record)));
  }
}

@Resolver(() => Parameter)
export class ParameterResolver {
  @FieldResolver(() => ParameterTexts, { description: 'Its limits and conditions, formatted for display.' })
  texts(@Root() parameter: Parameters<typeof textsOf>[0]) {
    return textsOf(parameter);
  }
}

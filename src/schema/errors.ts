import { Field, ObjectType } from 'type-graphql';

@ObjectType()
abstract class CodedError {
  @Field(() => String, { description: 'A stable code.' })
  code!: string;

  @Field(() => String, { description: 'The cause and the remedy.' })
  message!: string;
}

@ObjectType({ description: 'Why a page could not be read.' })
export class PageError extends CodedError {}

@ObjectType({ description: 'What went wrong with a job.' })
export class JobError extends CodedError {}

import { Field, ID, InterfaceType, ObjectType } from 'type-graphql';
import type { EntityType } from '../domain/fact.js';
import { connectionOf } from './connection.js';
import { EntityTypeEnum } from './enums.js';

@InterfaceType({ description: 'One thing that documents name, under all its spellings.' })
export abstract class Entity {
  @Field(() => ID, { description: 'Its id. An id that a merge replaces still finds the entity.' })
  id!: string;

  @Field(() => EntityTypeEnum, { description: 'Its kind.' })
  type!: EntityType;

  @Field(() => String, { description: 'Its display name, or else the clearest of its spellings.' })
  name!: string;
}

const entity = (description: string) => ObjectType({ implements: Entity, simpleResolvers: true, description });

@entity('A company, an institution or a law firm.')
export class Organization {}

@entity('An inventor, an applicant or an attorney.')
export class Person {}

@entity('A publication, named by office and number. One that is only cited has no title, dates or holders.')
export class Patent {}

@entity('A filing, named by office and number. It joins an application’s publication to its grant.')
export class Application {}

@entity('A part number, shared by all its makers.')
export class Part {}

@entity('A package outline, under the usual one of its standard names.')
export class Package {}

@entity('A symbol of the International Patent Classification, such as "H01L 29/06", or of the CPC, which extends it.')
export class IpcClass {}

@entity('A place.')
export class Place {}

export const EntityConnection = connectionOf('Entity', () => Entity);

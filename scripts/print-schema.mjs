// Writes schema.graphql from the built resolvers. A test fails when the two differ.
import { writeFileSync } from 'node:fs';
import { printSchema } from 'graphql';
import { schema } from '../dist/resolvers/schema.js';

writeFileSync(new URL('../schema.graphql', import.meta.url), `${printSchema(schema)}\n`);

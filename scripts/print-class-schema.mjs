// Rewrites classes/class.schema.json from the schema that Factloom checks class files with. Build first.
import { writeFileSync } from 'node:fs';
import { format, resolveConfig } from 'prettier';
import { packagePath } from '../dist/domain/package-path.js';
import { classJsonSchema } from '../dist/extract/class-schema.js';

const filepath = packagePath('classes/class.schema.json');
writeFileSync(
  filepath,
  await format(JSON.stringify(classJsonSchema()), { ...(await resolveConfig(filepath)), filepath }),
);

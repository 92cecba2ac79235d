// Fails the explorer's build on a GraphQL operation that schema.graphql does not allow.
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { buildSchema, parse, validate } from 'graphql';
import { parseSync, Visitor } from 'vite';

/** Any string that begins like this is checked as an operation. There is no tag, which could be forgotten. */
const OPERATION = /^\s*((query|mutation|subscription)\s*\w*\s*[({]|\{\s+\w)/;

/** A source file, with its top-level constants and the origins of its imports. */
function readModule(path) {
  const source = readFileSync(path, 'utf8');
  const { program } = parseSync(path, source);
  const [constants, imports] = [new Map(), new Map()];
  for (const statement of program.body) {
    const { kind, declarations } = statement.declaration ?? statement;
    if (kind === 'const') for (const { id, init } of declarations) constants.set(id.name, init);
    if (statement.type !== 'ImportDeclaration') continue;
    for (const { local, imported } of statement.specifiers) {
      imports.set(local.name, { path: join(dirname(path), statement.source.value), name: imported?.name });
    }
  }
  return { source, program, constants, imports };
}

function constantIn(modules, module, name) {
  if (module?.constants.has(name)) return textOf(modules, module, module.constants.get(name));
  const origin = module?.imports.get(name);
  return origin && constantIn(modules, modules.get(origin.path), origin.name);
}

/** The text of a literal, a top-level constant, or a template of those. Anything else is known only when it runs. */
function textOf(modules, module, node) {
  if (node.type === 'Literal') return String(node.value);
  if (node.type === 'TemplateLiteral') {
    const fillings = node.expressions.map((expression) => textOf(modules, module, expression));
    return node.quasis.map(({ value }, i) => value.cooked + (fillings[i] ?? '')).join('');
  }
  const text = node.type === 'Identifier' ? constantIn(modules, module, node.name) : undefined;
  if (text !== undefined) return text;
  const code = module.source.slice(node.start, node.end);
  throw new Error(`"${code}" is not a top-level constant, so the operation cannot be checked. Use a GraphQL variable.`);
}

function operationsIn({ program }) {
  const found = [];
  const note = (node, beginning) => typeof beginning === 'string' && OPERATION.test(beginning) && found.push(node);
  new Visitor({
    Literal: (node) => note(node, node.value),
    TemplateLiteral: (node) => note(node, node.quasis[0].value.cooked),
  }).visit(program);
  return found;
}

/** What is wrong with the operations in a folder's TypeScript, each as "file:line: message". */
function queryProblems(folder, schemaFile) {
  const schema = buildSchema(readFileSync(schemaFile, 'utf8'));
  const names = readdirSync(folder, { recursive: true }).filter((name) => /\.tsx?$/.test(name));
  const modules = new Map(names.map((name) => [join(folder, name), readModule(join(folder, name))]));
  const errorsOf = (module, node) => {
    try {
      return validate(schema, parse(textOf(modules, module, node)));
    } catch (error) {
      return [error];
    }
  };
  return [...modules].flatMap(([path, module]) =>
    operationsIn(module).flatMap((node) => {
      const line = module.source.slice(0, node.start).split('\n').length;
      return errorsOf(module, node).map(({ message }) => `${relative(folder, path)}:${line}: ${message}`);
    }),
  );
}

/** The Vite plugin. It checks the `src` folder of whatever is being built. */
export function checkQueries(schemaFile) {
  let folder;
  return {
    name: 'check-queries',
    configResolved: ({ root }) => void (folder = join(root, 'src')),
    buildStart() {
      const problems = queryProblems(folder, schemaFile);
      if (problems.length === 0) return;
      const remedy = 'If the API has changed, run "npm run schema" first.';
      this.error(`The explorer's queries do not fit schema.graphql. ${remedy}\n${problems.join('\n')}`);
    },
  };
}

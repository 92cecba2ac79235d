import { beforeAll, describe, expect, test } from '@jest/globals';
import { parse as parseCsv } from 'csv-parse/sync';
import { buildSchema, getOperationAST, parse as parseGraphql, validate } from 'graphql';
import { cpSync, existsSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { basename, join } from 'node:path';
import { parse as parseYaml } from 'yaml';
import { packagePath } from '../../src/domain/package-path.js';
import { readClassFile } from '../../src/extract/class-file.js';
import { parseAliases } from '../../src/link/parse-aliases.js';
import { scratchFolder } from '../ingest/formats/fixtures.js';
import { filesIn, MANUAL } from './pages.js';
import { parseCommandLine } from './program.js';
import { commandsOf, EVERYDAY_TOOLS, needOf, runScript } from './shell.js';

const { folder, write } = scratchFolder();
const read = (path) => readFileSync(packagePath(path), 'utf8');
const SCHEMA = buildSchema(read('schema.graphql'));
const TESTS = filesIn('test', '.test.ts').map(read).join('\n');
const TIMEOUT_MS = 300_000;

/** These tests run all of a page's blocks in one language, and check what they print. */
const RUN_ELSEWHERE = [
  { page: 'docs/tutorial.md', language: 'sh', by: 'test/cli/tutorial.test.ts' },
  { page: 'docs/library.md', language: 'js', by: 'test/cli/ingest.test.ts' },
];

function runsElsewhere({ page, language, code }) {
  if (language === 'graphql') return TESTS.includes(`documented('${getOperationAST(parseGraphql(code)).name?.value}'`);
  return RUN_ELSEWHERE.some((run) => run.page === page && run.language === language && read(run.by).includes(page));
}

function checkCommand([name, ...args]) {
  if (name === 'factloom') parseCommandLine(args);
  if (name === 'node') {
    const script = args.find((argument) => !argument.startsWith('-'));
    expect({ script, exists: existsSync(packagePath(script)) }).toEqual({ script, exists: true });
  }
  if (name === 'npm' && args[0] === 'start') parseCommandLine(['serve', ...args.slice(2)]);
  if (name === 'npm' && args[0] === 'run') expect(JSON.parse(read('package.json')).scripts).toHaveProperty([args[1]]);
  if (name === 'npm' && args[1] === 'bench' && args[3])
    expect(filesIn('bench', '.ts')).toContain(`bench/${args[3]}.ts`);
}

/** For each language, what can be known of a block without running it. `text` is output or a diagram. */
const CHECKS = {
  sh(code) {
    const commands = commandsOf(code);
    commands.forEach(checkCommand);
    if (!needOf(code)) for (const [name] of commands) expect(['factloom', ...EVERYDAY_TOOLS]).toContain(name);
  },
  graphql: (code) => expect(validate(SCHEMA, parseGraphql(code))).toEqual([]),
  json: (code) => JSON.parse(code),
  csv: (code) => parseCsv(code),
  yaml(code) {
    const { labels, records, Organization } = parseYaml(code);
    if (labels || records) readClassFile(write('class.yaml', code));
    if (Organization) parseAliases(code, 'aliases.yaml');
  },
};

/** The shell command that runs a block. */
const RUNNERS = {
  sh: (code) => code,
  graphql: (code) => `factloom query - <<'END'\n${code}\nEND`,
  js: (code) => `"$NODE" --input-type=module <<'END'\n${code}\nEND`,
};

const runsHere = (block) =>
  block.language in RUNNERS && !runsElsewhere(block) && !(block.language === 'sh' && needOf(block.code));

const BLOCKS = MANUAL.flatMap(({ blocks }) => blocks);

test('every block is in a language that is run or checked', () => {
  const known = [...Object.keys({ ...CHECKS, ...RUNNERS }), 'text'];
  expect(BLOCKS.filter(({ language }) => !known.includes(language))).toEqual([]);
});

test.each(
  BLOCKS.filter(({ language }) => language in CHECKS).map((block) => [block.page, block.code.split('\n')[0], block]),
)('%s is valid at: %s', (_page, _opening, { language, code }) => void CHECKS[language](code));

test('a wrong command, option, value or script is noticed', () => {
  for (const wrong of [
    'factloom extrakt a',
    'x=$(npx factloom extract --jsn a)',
    'npm start -- --ocr best',
    'npm run none',
    'node scripts/none.mjs',
    'npm run bench -- none',
  ]) {
    expect(() => CHECKS.sh(wrong)).toThrow();
  }
});

describe('with the samples ingested', () => {
  function newFolder(name) {
    const place = join(folder, name);
    mkdirSync(join(place, 'node_modules'), { recursive: true });
    symlinkSync(packagePath(''), join(place, 'node_modules/factloom'));
    for (const shipped of ['samples', 'docs']) cpSync(packagePath(shipped), join(place, shipped), { recursive: true });
    return place;
  }

  beforeAll(async () => {
    expect(await runScript('factloom ingest samples', newFolder('ingested'))).toMatchObject({ status: 0 });
  }, TIMEOUT_MS);

  test.each(MANUAL.filter(({ blocks }) => blocks.some(runsHere)))(
    'the examples of $path run',
    async ({ path, blocks }) => {
      const place = newFolder(basename(path));
      cpSync(join(folder, 'ingested/.factloom'), join(place, '.factloom'), { recursive: true });
      const script = blocks.filter(runsHere).map(({ language, code }) => RUNNERS[language](code));
      const { status, stdout, stderr } = await runScript(script.join('\n'), place);
      const errors = stdout.match(/"errors".*/gs);
      expect({ status, errors, stderr: status === 0 ? '' : stderr }).toEqual({ status: 0, errors: null, stderr: '' });
    },
    TIMEOUT_MS,
  );
});

import { FactloomError } from '../domain/errors.js';
import { readTextFile } from '../domain/text-file.js';
import type { GraphStore } from '../graph/graph-store.js';
import { Aliases } from '../link/aliases.js';
import { relink } from '../link/linker.js';
import { spellingsMeant } from '../link/name-lookup.js';
import type { FileStore } from './file-store.js';

/** aliases.yaml, and the usual misspellings of that name. */
const ALIAS_FILE = /^alias(?:es)?\.ya?ml(?:\.txt)?$/i;
/** A name that may be meant as that file, but could also be a copy or another format. */
const NEAR_MISS = /^alias(?:es)?(?![a-z])(?:.*\.(?:ya?ml|txt|json|csv))?$/i;
/** A copy of the aliases that were last applied, so that removing one from the file undoes it. */
const APPLIED_ALIASES = '.aliases-applied.yaml';

/** The files that hold aliases, for a backup. */
export const aliasKeys = async (files: FileStore): Promise<string[]> =>
  (await files.topLevel()).filter((key) => ALIAS_FILE.test(key) || key === APPLIED_ALIASES);

function aliasFileAmong(keys: string[]): string | undefined {
  const [key, second] = keys.filter((each) => ALIAS_FILE.test(each)).sort();
  if (second)
    throw new FactloomError(
      'BAD_INPUT',
      `The data folder has both ${key} and ${second}. Put all aliases in one, and remove the other.`,
    );
  const near = !key && keys.find((each) => NEAR_MISS.test(each));
  if (!near) return key;
  throw new FactloomError(
    'BAD_INPUT',
    `The data folder has ${near}, but aliases are read from aliases.yaml. Rename it, or move it away.`,
  );
}

function typedText(path: string, key: string): string {
  try {
    return readTextFile(path, 'BAD_INPUT');
  } catch (cause) {
    // A bucket's file is read from a temporary path, which would mean nothing to the user.
    throw new FactloomError('BAD_INPUT', (cause as Error).message.replace(path, key), { cause });
  }
}

/** Most commands have no aliases, and loading the YAML parser would add a tenth to a query's time. */
const aliasesIn = async (yaml: string, file: string): Promise<Aliases> =>
  yaml.trim() ? (await import('../link/parse-aliases.js')).parseAliases(yaml, file) : new Aliases();

/** Reads `aliases.yaml`, and makes it take effect on what is already stored. */
export async function applyAliases(store: GraphStore, files: FileStore): Promise<Aliases> {
  const key = aliasFileAmong(await files.topLevel());
  const [yaml = '', applied = ''] = await Promise.all(
    [key, APPLIED_ALIASES].map((each) => each && files.withPath(each, async (path) => typedText(path, each))),
  );
  const aliases = await aliasesIn(yaml, key ?? '');
  const former = applied === yaml ? [] : (await aliasesIn(applied, APPLIED_ALIASES)).groups;
  const names = [...aliases.groups, ...former].flat();
  if (names.length > 0) {
    await store.write(async (transaction) => relink(transaction, aliases, await spellingsMeant(transaction, names)));
  }
  if (applied !== yaml) await files.write(APPLIED_ALIASES, yaml);
  return aliases;
}

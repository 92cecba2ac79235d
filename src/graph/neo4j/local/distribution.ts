import { createHash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { copyFile, mkdir, mkdtemp, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { delimiter, join } from 'node:path';
import { cacheFolder } from '../../../domain/cache-folder.js';
import { packagePath } from '../../../domain/package-path.js';
import { unavailable } from '../../outages.js';
import { checkJava, checkMaven, maven } from './tools.js';

const POM = packagePath('neo4j/pom.xml');
/** The server serves the class path's folder `browser`, so Neo4j Browser can load the files that are copied there. */
const SERVED = ['factloom.grass', 'guide.html'];

export interface Distribution {
  classPath: string;
  hasBrowser: boolean;
}

/** One copy for each user and each version of the pom, shared by all data folders. */
function distributionFolder(): string {
  const version = createHash('sha256').update(readFileSync(POM)).digest('hex').slice(0, 12);
  return join(cacheFolder(), `neo4j-${version}`);
}

/** Runs a Maven goal that makes the folder `name`, and moves that into place atomically. */
async function fetchFolder(name: string, goal: readonly string[]): Promise<void> {
  const target = join(distributionFolder(), name);
  await mkdir(distributionFolder(), { recursive: true });
  const staging = await mkdtemp(`${target}-`);
  try {
    await copyFile(POM, join(staging, 'pom.xml'));
    await maven(goal, staging);
    await rename(join(staging, name), target);
  } catch (error) {
    // Another process may have been quicker.
    if (!existsSync(target)) throw error;
  } finally {
    await rm(staging, { recursive: true, force: true });
  }
}

const firstError = (error: unknown): string =>
  /\[ERROR\] (.*)/.exec((error as { stdout?: string }).stdout ?? '')?.[1] ?? (error as Error).message;

/** Fails, saying what to install, unless a local Neo4j can be started. Maven is needed only until the jars are here. */
export async function checkTools(): Promise<void> {
  await checkJava();
  if (!existsSync(join(distributionFolder(), 'lib'))) await checkMaven();
}

export async function distribution(report: (message: string) => void): Promise<Distribution> {
  await checkTools();
  const [lib, web] = [join(distributionFolder(), 'lib'), join(distributionFolder(), 'web')];
  if (!existsSync(lib)) {
    report(`Fetching Neo4j Community with Maven, once, into ${distributionFolder()}`);
    await fetchFolder('lib', ['dependency:copy-dependencies@server']).catch((cause: unknown) => {
      const message = `Maven could not fetch Neo4j: ${firstError(cause)} Check the network and Maven's settings, then try again.`;
      throw unavailable(message, cause);
    });
  }
  if (!existsSync(web)) {
    await fetchFolder('web', ['dependency:unpack@browser']).catch((cause: unknown) =>
      report(`Neo4j Browser could not be fetched, so the server runs without it: ${firstError(cause)}`),
    );
  }
  const hasBrowser = existsSync(web);
  // Not `copyFile`, which would pass a read-only installation's permissions on, and fail at the next start.
  for (const name of hasBrowser ? SERVED : []) {
    await writeFile(join(web, 'browser', name), await readFile(packagePath(`neo4j/${name}`)));
  }
  return { classPath: [join(lib, '*'), web].join(delimiter), hasBrowser };
}

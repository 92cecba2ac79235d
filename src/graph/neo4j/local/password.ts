import { randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import { readFile, rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { unavailable } from '../../outages.js';
import { writePrivately } from './home.js';
import { withPrivateUmask } from './process.js';
import { execute, javaCommand } from './tools.js';

export const passwordFile = (home: string): string => join(home, 'password');
/** The password file has this name until the first successful start. Until then there is no data to lose. */
const pendingFile = (home: string): string => join(home, 'password.pending');

const readPassword = async (file: string): Promise<string> => (await readFile(file, 'utf8')).trim();

/** Sets the password of a server that has never started, and removes what an interrupted first start left behind. */
export async function setUpOnce(home: string, classPath: string): Promise<void> {
  if (existsSync(passwordFile(home))) return;
  if (!existsSync(pendingFile(home))) {
    if (existsSync(join(home, 'data', 'databases'))) {
      throw unavailable(
        `The password file of the Neo4j in ${home} is gone. Put ${passwordFile(home)} back, or restore a backup into a new data folder.`,
      );
    }
    await writePrivately(pendingFile(home), `${randomBytes(18).toString('hex')}\n`);
  }
  await rm(join(home, 'data'), { recursive: true, force: true });

  // The password goes to Java in an argument file, because every user of a machine can read a command line.
  const argumentFile = join(home, 'arguments');
  const password = await readPassword(pendingFile(home));
  await writePrivately(argumentFile, `org.neo4j.cli.AdminTool dbms set-initial-password ${password}`);
  try {
    const env = { ...process.env, NEO4J_HOME: home, NEO4J_CONF: join(home, 'conf') };
    await withPrivateUmask(() =>
      execute(javaCommand(), ['-XX:TieredStopAtLevel=1', '-cp', classPath, `@${argumentFile}`], { env }),
    );
  } catch (cause) {
    const said = ((cause as { stderr?: string }).stderr || (cause as Error).message).trim().split('\n')[0];
    throw unavailable(`Neo4j could not be set up in ${home}: ${said} It needs Java 17 or 21.`, cause);
  } finally {
    await rm(argumentFile, { force: true });
  }
}

/** Call it only once the server has started. */
export async function activatePassword(home: string): Promise<string> {
  if (existsSync(pendingFile(home))) await rename(pendingFile(home), passwordFile(home));
  return readPassword(passwordFile(home));
}

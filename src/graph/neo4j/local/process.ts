import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { execute, javaCommand } from './tools.js';

const OPENED_PACKAGES = ['java.nio', 'java.io', 'sun.nio.ch'].map(
  (name) => `--add-opens=java.base/${name}=ALL-UNNAMED`,
);
const OWNER_ONLY_MASK = 0o077;

const homeOption = (home: string): string => `--home-dir=${home}`;

/** Java's files get their permissions from the umask that it inherits. `start` must spawn it synchronously. */
export function withPrivateUmask<T>(start: () => T): T {
  const mask = process.umask(OWNER_ONLY_MASK);
  try {
    return start();
  } finally {
    process.umask(mask);
  }
}

/** Starts the server, which outlives this process, and gives its process id. */
export async function spawnServer(home: string, classPath: string, log: number): Promise<number> {
  const entry = ['org.neo4j.server.CommunityEntryPoint', homeOption(home), `--config-dir=${join(home, 'conf')}`];
  const server = withPrivateUmask(() =>
    spawn(javaCommand(), ['-cp', classPath, ...OPENED_PACKAGES, ...entry, '--console-mode'], {
      cwd: home,
      detached: true,
      stdio: ['ignore', log, log],
    }),
  );
  await once(server, 'spawn');
  server.unref();
  return server.pid!;
}

/** PowerShell writes in the console's code page, which garbles a folder such as "José". Base64 is the same in all. */
async function windowsProcesses(pid?: number): Promise<string> {
  const lines = `Get-CimInstance Win32_Process ${pid ? `-Filter ProcessId=${pid}` : ''} | % { [string]$_.ProcessId + ' ' + $_.CommandLine }`;
  const script = `[Convert]::ToBase64String([Text.Encoding]::UTF8.GetBytes((@(${lines}) -join [char]10)))`;
  const { stdout } = await execute('powershell', ['-NoProfile', '-NonInteractive', '-Command', script]);
  return Buffer.from(stdout, 'base64').toString();
}

/** The id and the command line of one process, or of all. */
async function commandLines(pid?: number): Promise<string[]> {
  if (process.platform === 'linux') {
    const lines = [];
    for (const id of pid ? [pid] : (await readdir('/proc')).filter(Number)) {
      lines.push(`${id} ${await readFile(`/proc/${id}/cmdline`, 'utf8').catch(() => '')}`);
    }
    return lines;
  }
  const listing =
    process.platform === 'win32'
      ? windowsProcesses(pid)
      : execute('ps', ['-ww', '-o', 'pid=', '-o', 'args=', ...(pid ? ['-p', String(pid)] : ['-A'])]).then(
          ({ stdout }) => stdout,
        );
  return (await listing.catch(() => '')).split('\n');
}

/**
 * The process id of the server in `home`, if it runs. After a restart of the machine a recorded id may be another
 * program's, so the command line decides. Without an id, every process is looked at.
 */
export async function serverProcess(home: string, pid?: number): Promise<number | undefined> {
  const isServer = (line: string) => /^"?[\0 ]"?--config-dir=/.test(line.split(homeOption(home))[1] ?? '');
  const found = (await commandLines(pid)).find(isServer);
  return found === undefined ? undefined : parseInt(found);
}

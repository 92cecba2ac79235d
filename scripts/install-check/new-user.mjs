import { execFile, execFileSync, spawn } from 'node:child_process';
import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { promisify } from 'node:util';

const execute = promisify(execFile);

/** Settings that would lead to the developer's own data, servers or checkout. */
const DEVELOPER_SETTINGS = /^(?:FACTLOOM_|NEO4J_|REDIS_|AWS_|npm_|INIT_CWD$|NODE_(?:PATH|OPTIONS|ENV)$)/;
/** Nothing that is checked takes this long, even on a busy machine, unless it hangs. */
const TIMEOUT_MS = 900_000;

const idOfNobody = (flag) => Number(execFileSync('id', [flag, 'nobody']));

/** A user who is not root, in a new folder whose name has a space and an accent: you, or `nobody` if you are root. */
export class NewUser {
  folder = realpathSync(mkdtempSync(join(tmpdir(), 'factloom données ')));
  #identity = process.getuid() === 0 ? { uid: idOfNobody('-u'), gid: idOfNobody('-g') } : undefined;
  #env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !DEVELOPER_SETTINGS.test(name)));

  constructor() {
    const path = process.env.PATH.split(delimiter).filter((entry) => !entry.includes('node_modules'));
    this.#env.PATH = [...path, dirname(process.execPath)].join(delimiter);
    if (this.#identity) {
      // Java takes the home folder from the user database, and not from HOME.
      const home = { HOME: this.folder, XDG_CACHE_HOME: '', JAVA_TOOL_OPTIONS: `-Duser.home="${this.folder}"` };
      Object.assign(this.#env, home);
    }
    this.takeOwnership(this.folder);
  }

  /** Gives the user a path that this process has created. */
  takeOwnership(path) {
    if (this.#identity) execFileSync('chown', ['-R', `${this.#identity.uid}:${this.#identity.gid}`, path]);
  }

  #options = (cwd) => ({ ...this.#identity, cwd, env: this.#env, timeout: TIMEOUT_MS });

  /** Rejects unless the exit status is 0. */
  run(command, args, cwd = this.folder) {
    return execute(command, args, { ...this.#options(cwd), maxBuffer: Infinity });
  }

  async output(command, args, cwd) {
    return (await this.run(command, args, cwd)).stdout.trim();
  }

  start(command, args, cwd) {
    return spawn(command, args, this.#options(cwd));
  }

  async newFolder(name) {
    await this.run('mkdir', [name]);
    return join(this.folder, name);
  }

  async cleanUp() {
    await this.run('chmod', ['-R', 'u+w', this.folder]);
    rmSync(this.folder, { recursive: true });
  }
}

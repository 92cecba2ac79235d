import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Random } from '#dist/domain/random.js';
import { type InputFile, isFinished, type Job, Refusal } from '../bench/harness/client.js';
import { Deployment } from '../bench/harness/deployment.js';

const CANCEL = 'mutation ($id: ID!) { cancelJob(id: $id) { state } }';
const CANCELLED_SHARE = 0.12;
const SENT_TWICE_SHARE = 0.12;

interface Upload {
  file: InputFile;
  /** The job is to be cancelled so many ms after the upload is acknowledged. */
  cancelAfter?: number;
}

interface AcknowledgedUpload extends Upload {
  /** Of the job. */
  id: string;
  /** The server has confirmed the cancellation. */
  cancelled?: boolean;
}

/** A client that sends each file until its upload is acknowledged, and records what the server has acknowledged. */
export class Sender {
  readonly acknowledged: AcknowledgedUpload[] = [];
  private readonly unacknowledged = new Set<Upload>();
  /** Files that were sent more than once. If one of their jobs is cancelled, another may still store them. */
  readonly repeated = new Set<InputFile>();
  /** The last known state of each job. */
  readonly lastSeen = new Map<string, Job>();
  readonly faults: string[] = [];

  constructor(
    private readonly deployment: Deployment,
    private readonly random: Random,
  ) {}

  add(files: readonly InputFile[]) {
    for (const file of files) {
      const [cancel, twice] = [this.random.chance(CANCELLED_SHARE), this.random.chance(SENT_TWICE_SHARE)];
      this.unacknowledged.add({ file, cancelAfter: cancel && !twice ? this.random.between(1, 60) : undefined });
      if (twice) this.unacknowledged.add({ file });
      if (twice) this.repeated.add(file);
    }
  }

  /** Tries once more each upload that is not yet acknowledged. */
  async send() {
    const { client } = this.deployment;
    const sendOne = async (upload: Upload) => {
      const id = await client.upload(upload.file).catch((error) => this.checkFailure(error, 'STORE_UNAVAILABLE'));
      if (!id) return void this.repeated.add(upload.file);
      this.unacknowledged.delete(upload);
      const acknowledged: AcknowledgedUpload = { ...upload, id };
      this.acknowledged.push(acknowledged);
      if (!upload.cancelAfter || this.repeated.has(upload.file)) return;
      await sleep(upload.cancelAfter);
      await client
        .ask(CANCEL, { id })
        .then(() => (acknowledged.cancelled = true))
        .catch((error) => this.checkFailure(error, 'STORE_UNAVAILABLE', 'CONFLICT'));
    };
    await Promise.all([...this.unacknowledged].map(sendOne));
  }

  /** A server that is killed gives no answer. One that answers may refuse with these codes only. */
  private checkFailure(error: unknown, ...allowed: (string | undefined)[]) {
    if (error instanceof Refusal && !allowed.includes(error.code))
      this.faults.push(`A request was refused with ${error.code}: ${error.message}`);
  }

  record(jobs: readonly Job[]) {
    for (const job of jobs) this.lastSeen.set(job.id, job);
  }

  /** The ids of the jobs whose tickets are in the data folder. Reading them needs no living process. */
  tickets() {
    const { data, store } = this.deployment;
    return namesIn(join(data, 'uploads', store)).flatMap((name) =>
      name.endsWith('.json') ? [name.slice(0, -'.json'.length)] : [],
    );
  }

  /** The acknowledged jobs that still have their tickets, and that nobody has tried to cancel. */
  unfinished() {
    const tickets = new Set(this.tickets());
    return this.acknowledged.filter(
      ({ id, cancelAfter }) =>
        tickets.has(id) && !cancelAfter && !(this.lastSeen.has(id) && isFinished(this.lastSeen.get(id)!)),
    );
  }
}

export const namesIn = (folder: string, recursive = false) =>
  existsSync(folder) ? readdirSync(folder, { recursive, encoding: 'utf8' }) : [];

import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { isFinished } from '../bench/client.mjs';

const CANCEL = 'mutation ($id: ID!) { cancelJob(id: $id) { state } }';
const CANCELLED_SHARE = 0.12;
const SENT_TWICE_SHARE = 0.12;

/** A client that sends each file until its upload is acknowledged, and remembers what it was promised. */
export class Sender {
  /** Each with its job's `id` and its `file`; `cancelled` where the server has said so. */
  acknowledged = [];
  unacknowledged = new Set();
  /** Sent more than once, so that another job may store what one was to leave out. */
  repeated = new Set();
  /** The last that was heard of each job. */
  heard = new Map();
  faults = [];

  constructor(deployment, random) {
    Object.assign(this, { deployment, random });
  }

  add(files) {
    for (const file of files) {
      const [cancel, twice] = [this.random.chance(CANCELLED_SHARE), this.random.chance(SENT_TWICE_SHARE)];
      this.unacknowledged.add({ file, cancelAfter: cancel && !twice && this.random.between(1, 60) });
      if (twice) this.unacknowledged.add({ file });
      if (twice) this.repeated.add(file);
    }
  }

  /** One try at each upload that is still owed. */
  async send() {
    const { client } = this.deployment;
    const sendOne = async (upload) => {
      const id = await client.upload(upload.file).catch((error) => this.note(error, 'STORE_UNAVAILABLE'));
      if (!id) return void this.repeated.add(upload.file);
      this.unacknowledged.delete(upload);
      this.acknowledged.push(Object.assign(upload, { id }));
      if (!upload.cancelAfter || this.repeated.has(upload.file)) return;
      await sleep(upload.cancelAfter);
      upload.cancelled = await client
        .ask(CANCEL, { id })
        .catch((error) => this.note(error, 'STORE_UNAVAILABLE', 'CONFLICT'));
    };
    await Promise.all([...this.unacknowledged].map(sendOne));
  }

  /** A server that is killed gives no answer. One that lives must give a fitting one. */
  note({ answered, code, message }, ...fitting) {
    if (answered && !fitting.includes(code)) this.faults.push(`A request was refused with ${code}: ${message}`);
  }

  hear(jobs) {
    for (const job of jobs) this.heard.set(job.id, job);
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
        tickets.has(id) && !cancelAfter && !(this.heard.has(id) && isFinished(this.heard.get(id))),
    );
  }
}

export const namesIn = (folder, options) => (existsSync(folder) ? readdirSync(folder, options) : []);

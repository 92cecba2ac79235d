import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { Queue, Worker } from 'bullmq';
import { Redis } from 'ioredis';
import { FactloomError } from '../domain/errors.js';
import { pause } from '../pipeline/retry.js';
import { checkQueueFormat, type Delivery, type JobListing, type JobQueue, QUEUE_FORMAT } from './job-queue.js';
import { type Job, JOB_STATES, type JobState } from './job.js';
import { rewriteFiles } from './redis-files.js';

const COMMAND_TIMEOUT_MS = 5000;
const RECONNECT_MS = 500;
/** A worker that has not been heard from for this long is taken for dead, and its jobs go to the others. */
const LEASE_MS = 10_000;
const RECONNECTING = {
  retryStrategy: () => RECONNECT_MS,
  // After a failover the old connection stays open, to a server that is now a replica. The address leads to the new one.
  reconnectOnError: ({ message }: Error) => message.includes('READONLY'),
};

/** Raises the queue's format to ours unless it is newer, and returns the previous one. */
const RAISE_FORMAT = `
  local format = tonumber(redis.call('GET', KEYS[1]) or 0)
  if format < tonumber(ARGV[1]) then redis.call('SET', KEYS[1], ARGV[1]) end
  return format`;

/**
 * Stores a job if its version is the expected one ('' means absent), and moves its id to the set of its state. The keys
 * are the hash of jobs, the hash of versions, the set of the new state, and the sets of all states.
 */
const STORE_JOB = `
  local id, expected, json, version = unpack(ARGV)
  if (redis.call('HGET', KEYS[2], id) or '') ~= expected then return 0 end
  if json == '' then
    redis.call('HDEL', KEYS[1], id)
    redis.call('HDEL', KEYS[2], id)
  else
    redis.call('HSET', KEYS[1], id, json)
    redis.call('HSET', KEYS[2], id, version)
  end
  for i = 4, #KEYS do redis.call('ZREM', KEYS[i], id) end
  if json ~= '' then redis.call('ZADD', KEYS[3], 0, id) end
  return 1`;

function unavailable(cause: Error): never {
  // A reply starts with its kind, such as OOM or NOAUTH. The rest may repeat a command's arguments.
  const code = cause.name === 'AbortError' ? undefined : (cause as NodeJS.ErrnoException).code;
  const reason = code ?? /^[A-Z]{3,}\b/.exec(cause.message)?.[0] ?? 'no answer';
  const message = `Redis cannot be used (${reason}). Check REDIS_URL, and that the server is running and has room.`;
  throw new FactloomError('STORE_UNAVAILABLE', message, { cause });
}

/**
 * BullMQ waits before fetching again only after a lost connection (`Worker.retryIfFailed`). After an error reply, such
 * as that of a full or read-only Redis, it would fetch in a tight loop. https://github.com/OptimalBits/bull/issues/1304
 * describes the same loop in its predecessor.
 */
async function backOff(worker: Worker, signal: AbortSignal): Promise<void> {
  if (worker.isPaused()) return;
  await worker.pause(true);
  await pause(RECONNECT_MS, signal);
  if (!signal.aborted) await worker.resume();
}

/** Jobs in Redis or Valkey. BullMQ delivers them, and takes them back from a worker that dies. */
export class RedisQueue implements JobQueue {
  private readonly deliveries: Queue<Delivery>;

  private constructor(
    private readonly redis: Redis,
    private readonly url: string,
    private readonly name: string,
  ) {
    const defaultJobOptions = { removeOnComplete: true, removeOnFail: true };
    this.deliveries = new Queue(name, { connection: redis, prefix: 'factloom', defaultJobOptions });
    // The command that fails reports the error.
    this.deliveries.on('error', () => undefined);
  }

  static async open(url: string, name: string): Promise<RedisQueue> {
    if (!/^rediss?:\/\//.test(url) || !URL.canParse(url)) {
      throw new FactloomError('BAD_INPUT', 'REDIS_URL is not a Redis address. Write it like redis://host:6379.');
    }
    // While Redis is down a command fails at once. By default it would be queued and sent later.
    const redis = new Redis(url, {
      enableOfflineQueue: false,
      autoResendUnfulfilledCommands: false,
      commandTimeout: COMMAND_TIMEOUT_MS,
      ...RECONNECTING,
    }).on('error', () => undefined);
    try {
      // A proxy with no Redis behind it hangs up without an error, and the client would try again for ever.
      await once(redis, 'ready', { signal: AbortSignal.timeout(2 * COMMAND_TIMEOUT_MS) }).catch(unavailable);
      checkQueueFormat(
        Number(await redis.eval(RAISE_FORMAT, 1, `factloom:${name}:format`, QUEUE_FORMAT).catch(unavailable)),
      );
      const queue = new RedisQueue(redis, url, name);
      await queue.deliveries.waitUntilReady().catch(unavailable);
      return queue;
    } catch (error) {
      redis.disconnect();
      throw error;
    }
  }

  async insert(job: Job): Promise<void> {
    await this.store(job.id, '', job);
  }

  replace({ id, version }: Job, next: Job | undefined): Promise<boolean> {
    return this.store(id, version, next);
  }

  async get(ids: readonly string[]): Promise<(Job | undefined)[]> {
    const found = ids.length > 0 ? await this.redis.hmget(this.key('jobs'), ...ids).catch(unavailable) : [];
    return found.map((json) => (json ? (JSON.parse(json) as Job) : undefined));
  }

  async list({ states = JOB_STATES, after, limit, oldestFirst }: JobListing): Promise<Job[]> {
    const [command, first, last] = oldestFirst ? ['zrangebylex', '-', '+'] : ['zrevrangebylex', '+', '-'];
    const range = [after ? `(${after}` : first, last, 'LIMIT', 0, limit];
    const lists = await this.transaction<string[]>(
      states.map((state) => [command, this.key(`jobs:${state}`), ...range]),
    );
    const ids = [...new Set(lists.flat())].sort();
    const jobs = await this.get((oldestFirst ? ids : ids.reverse()).slice(0, limit));
    return jobs.filter((job) => job !== undefined);
  }

  async count(states: readonly JobState[]): Promise<number> {
    const counts = await this.transaction<number>(states.map((state) => ['zcard', this.key(`jobs:${state}`)]));
    return counts.reduce((sum, count) => sum + count, 0);
  }

  scrub(): Promise<void> {
    return rewriteFiles(this.redis).catch(unavailable);
  }

  /** BullMQ ignores a job whose id it holds, and forbids a colon in one. */
  async offer(jobs: readonly Delivery[]): Promise<void> {
    const deliveries = jobs.map(({ id, round }) => ({
      name: 'ingest',
      data: { id, round },
      opts: { jobId: `${id}.${round}` },
    }));
    if (jobs.length > 0) await this.deliveries.addBulk(deliveries).catch(unavailable);
  }

  async consume(concurrency: number, work: (delivery: Delivery) => Promise<void>, signal: AbortSignal): Promise<void> {
    // BullMQ requires a worker's connection to retry commands without limit.
    const connection = new Redis(this.url, { maxRetriesPerRequest: null, ...RECONNECTING });
    const running = new Set<Promise<unknown>>();
    const take = async ({ data }: { data: Delivery }): Promise<void> => {
      const working: Promise<unknown> = work(data).then(() => running.delete(working));
      running.add(working);
      await working;
    };
    const worker = new Worker<Delivery>(this.name, take, {
      connection,
      prefix: 'factloom',
      concurrency,
      lockDuration: LEASE_MS,
      stalledInterval: LEASE_MS / 2,
      runRetryDelay: RECONNECT_MS,
      // The job counts its own interruptions. By default BullMQ would drop it at the second.
      maxStalledCount: Number.MAX_SAFE_INTEGER,
    });
    worker.on('error', (error) => error.name === 'ReplyError' && void backOff(worker, signal));
    connection.on('error', () => undefined);

    const workerId = randomUUID();
    for (; !signal.aborted; await pause(LEASE_MS / 3, signal)) {
      await this.redis.zadd(this.key('workers'), Date.now(), workerId).catch(() => undefined);
    }
    await worker.pause(true);
    await Promise.all([...running, this.redis.zrem(this.key('workers'), workerId).catch(() => undefined)]);
    // A graceful close would hang while Redis is down. An unconfirmed delivery is repeated, and finds its job finished.
    await worker.close(true);
    connection.disconnect();
  }

  async workers(): Promise<number> {
    const key = this.key('workers');
    const [, count] = await this.transaction<number>([
      ['zremrangebyscore', key, 0, Date.now() - LEASE_MS],
      ['zcard', key],
    ]);
    return count!;
  }

  async claimMaintenance(seconds: number): Promise<boolean> {
    return (await this.redis.set(this.key('upkeep'), 1, 'EX', seconds, 'NX').catch(unavailable)) === 'OK';
  }

  async close(): Promise<void> {
    await this.deliveries.close();
    this.redis.disconnect();
  }

  private key(name: string): string {
    return `factloom:${this.name}:${name}`;
  }

  private async store(id: string, expected: number | '', job: Job | undefined): Promise<boolean> {
    const values = [id, expected, job ? JSON.stringify(job) : '', job?.version ?? ''];
    const sets = [job?.state ?? 'done', ...JOB_STATES].map((state) => `jobs:${state}`);
    const keys = ['jobs', 'versions', ...sets].map((name) => this.key(name));
    return (await this.redis.eval(STORE_JOB, keys.length, ...keys, ...values).catch(unavailable)) === 1;
  }

  /** In one transaction, so that a job that changes its state is seen exactly once. */
  private async transaction<Result>(commands: unknown[][]): Promise<Result[]> {
    const replies = await this.redis.multi(commands).exec().catch(unavailable);
    return replies!.map(([error, result]) => (error ? unavailable(error) : (result as Result)));
  }
}

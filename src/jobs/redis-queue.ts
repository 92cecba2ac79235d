import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { Queue, Worker } from 'bullmq';
import { Redis } from 'ioredis';
import { FactloomError } from '../domain/errors.js';
import { pause } from '../pipeline/retry.js';
import { checkQueueFormat, type Delivery, type JobListing, type JobQueue, QUEUE_FORMAT } from './job-queue.js';
import { type Job, JOB_STATES, type JobState } from './job.js';
import { rewriteFiles } from './redis-files.js';

const ANSWER_MS = 5000;
const RECONNECT_MS = 500;
/** A worker that has not been heard from for this long is taken for dead, and its jobs go to the others. */
const LEASE_MS = 10_000;
const RECONNECTING = {
  retryStrategy: () => RECONNECT_MS,
  // After a failover the old connection stays open, to a server that is now a replica. The address leads to the new one.
  reconnectOnError: ({ message }: Error) => message.includes('READONLY'),
};

/** Raises the queue's format to ours unless it is newer, and gives what it was. */
const RAISE_FORMAT = `
  local format = tonumber(redis.call('GET', KEYS[1]) or 0)
  if format < tonumber(ARGV[1]) then redis.call('SET', KEYS[1], ARGV[1]) end
  return format`;

/**
 * Stores a job if its version is the expected one, '' meaning absent, and files it under its state. The keys are the
 * jobs, their versions, the set of the new state, and the sets of all states.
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

/** BullMQ pauses after a lost connection only. It would ask a Redis that is full or read-only in a tight loop. */
class PausingWorker extends Worker<Delivery> {
  protected override moveToActive(token: string, name?: string) {
    return super.moveToActive(token, name).catch(async (error: unknown) => {
      await pause(RECONNECT_MS);
      throw error;
    });
  }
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
    // Each command that meets the failure reports it.
    this.deliveries.on('error', () => undefined);
  }

  static async open(url: string, name: string): Promise<RedisQueue> {
    if (!/^rediss?:\/\//.test(url) || !URL.canParse(url)) {
      throw new FactloomError('BAD_INPUT', 'REDIS_URL is not a Redis address. Write it like redis://host:6379.');
    }
    // While Redis is away a command fails at once, where by default it would be kept and sent later.
    const redis = new Redis(url, {
      enableOfflineQueue: false,
      autoResendUnfulfilledCommands: false,
      commandTimeout: ANSWER_MS,
      ...RECONNECTING,
    }).on('error', () => undefined);
    try {
      // A proxy with no Redis behind it hangs up without an error, and the client would try again for ever.
      await once(redis, 'ready', { signal: AbortSignal.timeout(2 * ANSWER_MS) }).catch(unavailable);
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
    const lists = await this.atOnce<string[]>(states.map((state) => [command, this.key(`jobs:${state}`), ...range]));
    const ids = [...new Set(lists.flat())].sort();
    const jobs = await this.get((oldestFirst ? ids : ids.reverse()).slice(0, limit));
    return jobs.filter((job) => job !== undefined);
  }

  async count(states: readonly JobState[]): Promise<number> {
    const counts = await this.atOnce<number>(states.map((state) => ['zcard', this.key(`jobs:${state}`)]));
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
    // BullMQ requires that a worker's connection never give a command up.
    const connection = new Redis(this.url, { maxRetriesPerRequest: null, ...RECONNECTING });
    const inHand = new Set<Promise<unknown>>();
    const take = async ({ data }: { data: Delivery }): Promise<void> => {
      const working: Promise<unknown> = work(data).then(() => inHand.delete(working));
      inHand.add(working);
      await working;
    };
    const worker = new PausingWorker(this.name, take, {
      connection,
      prefix: 'factloom',
      concurrency,
      lockDuration: LEASE_MS,
      stalledInterval: LEASE_MS / 2,
      runRetryDelay: RECONNECT_MS,
      // The job counts its own interruptions. BullMQ would drop it at the second.
      maxStalledCount: Number.MAX_SAFE_INTEGER,
    });
    worker.on('error', () => undefined);
    connection.on('error', () => undefined);

    const me = randomUUID();
    for (; !signal.aborted; await pause(LEASE_MS / 3, signal)) {
      await this.redis.zadd(this.key('workers'), Date.now(), me).catch(() => undefined);
    }
    await worker.pause(true);
    await Promise.all([...inHand, this.redis.zrem(this.key('workers'), me).catch(() => undefined)]);
    // An orderly close would wait for a Redis that is away. A delivery that goes unconfirmed finds its job finished.
    await worker.close(true);
    connection.disconnect();
  }

  async workers(): Promise<number> {
    const key = this.key('workers');
    const [, count] = await this.atOnce<number>([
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
  private async atOnce<Result>(commands: unknown[][]): Promise<Result[]> {
    const replies = await this.redis.multi(commands).exec().catch(unavailable);
    return replies!.map(([error, result]) => (error ? unavailable(error) : (result as Result)));
  }
}

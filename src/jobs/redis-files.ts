import type { Redis } from 'ioredis';
import { pause } from '../pipeline/retry.js';

const BUSY = /^(rdb_bgsave_in_progress|aof_rewrite_in_progress|aof_rewrite_scheduled):1/m;
const POLL_MS = 20;
/** A queue is rewritten in a moment. A Redis that holds much else finishes without anybody waiting for it. */
const MOST_WAIT_MS = 5000;

/** Hosted services forbid these commands, and a rewrite that another process has just begun serves as well. */
function unlessRefused(error: Error): undefined {
  if (error.name !== 'ReplyError') throw error;
}

/** Has Redis write its append-only file and its snapshot anew, where it keeps them, so that they hold only its present data. */
export async function rewriteFiles(redis: Redis): Promise<void> {
  const state = async () => (await redis.info('persistence').catch(unlessRefused)) ?? '';
  const deadline = Date.now() + MOST_WAIT_MS;
  async function untilIdle(): Promise<void> {
    while (BUSY.test(await state()) && Date.now() < deadline) await pause(POLL_MS);
  }
  async function rewrite(start: () => Promise<unknown>): Promise<void> {
    // One that is under way began with the old data.
    await untilIdle();
    await start().catch(unlessRefused);
    await untilIdle();
  }

  if (/^aof_enabled:1/m.test(await state())) await rewrite(() => redis.bgrewriteaof());
  const [, schedule] = ((await redis.config('GET', 'save').catch(unlessRefused)) ?? []) as string[];
  if (schedule) await rewrite(() => redis.bgsave('SCHEDULE'));
}

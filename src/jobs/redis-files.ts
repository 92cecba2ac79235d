import type { Redis } from 'ioredis';
import { pause } from '../pipeline/retry.js';

const BUSY = /^(rdb_bgsave_in_progress|aof_rewrite_in_progress|aof_rewrite_scheduled):1/m;
const POLL_MS = 20;
/** Rewriting a queue takes a moment. If Redis holds much else, we stop waiting and let it finish by itself. */
const MAX_WAIT_MS = 5000;

/**
 * Hosted services forbid these commands. Redis also refuses one if another process has just started the same rewrite.
 */
function unlessRefused(error: Error): undefined {
  if (error.name !== 'ReplyError') throw error;
}

/** Has Redis rewrite its append-only file and its snapshot, if it has them, so that they hold no deleted data. */
export async function rewriteFiles(redis: Redis): Promise<void> {
  const state = async () => (await redis.info('persistence').catch(unlessRefused)) ?? '';
  const deadline = Date.now() + MAX_WAIT_MS;
  async function untilIdle(): Promise<void> {
    while (BUSY.test(await state()) && Date.now() < deadline) await pause(POLL_MS);
  }
  async function rewrite(start: () => Promise<unknown>): Promise<void> {
    // A rewrite that is already running started from the old data.
    await untilIdle();
    await start().catch(unlessRefused);
    await untilIdle();
  }

  if (/^aof_enabled:1/m.test(await state())) await rewrite(() => redis.bgrewriteaof());
  const [, schedule] = ((await redis.config('GET', 'save').catch(unlessRefused)) ?? []) as string[];
  if (schedule) await rewrite(() => redis.bgsave('SCHEDULE'));
}

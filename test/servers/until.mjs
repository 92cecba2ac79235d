import { setTimeout as sleep } from 'node:timers/promises';

/** The first truthy value that `look` gives. A throw counts as "not yet". */
export async function until(look, seconds = 120) {
  let cause;
  for (const end = Date.now() + seconds * 1000; Date.now() < end; await sleep(50)) {
    try {
      const value = await look();
      if (value) return value;
    } catch (error) {
      cause = error;
    }
  }
  throw new Error(`Still not so after ${seconds} s: ${look}`, { cause });
}

const NODE = Number.parseInt(process.versions.node);
/** Node refuses to start with an unknown flag, so versions after this one get no `BATCH_FLAGS`. */
const NEWEST_TRIED = 26;

/** V8's defaults suit a program with idle cores to compile and collect on. A batch keeps every core busy. */
const BATCH_FLAGS = [
  // Optimise what is hot, not what is merely warm. Hot loops still pass these thresholds at once.
  '--invocation-count-for-maglev=2500',
  // One threshold, which Node 20 counts in bytecode.
  NODE < 22 ? '--interrupt-budget=900000' : '--invocation-count-for-turbofan=30000',
  '--wasm-tiering-budget=50000000',
  // Compile each pattern once, not first to bytecode.
  '--no-regexp-tier-up',
  // The pixels of a scan would otherwise set off a full collection for every page or two.
  '--heap-growing-percent=200',
  '--no-parallel-scavenge',
];

/** A small young generation, and an old one that fails a runaway file before it takes the machine's memory. In MB. */
const HEAP_FLAGS = ['--max-semi-space-size=8', '--max-old-space-size=1024'];

export const WORKER_FLAGS = [...HEAP_FLAGS, ...(NODE <= NEWEST_TRIED ? BATCH_FLAGS : [])];

/**
 * glibc gives each thread an arena of its own, which keeps what is freed in it, so a worker would grow by some 100 MB
 * over its first thousands of documents. Other allocators ignore this.
 */
export const WORKER_ENVIRONMENT = { MALLOC_ARENA_MAX: '2' };

import { parentPort, Worker } from 'node:worker_threads';
import { type ErrorReport, FactloomError, reportOf } from '../domain/errors.js';

/** `close` is the last task of a thread that ends in good order. */
type TaskTable = Record<string, (input: never) => Promise<unknown>> & { close(): Promise<void> };
type Reply = { result: unknown } | { error: ErrorReport };

export interface PoolOptions {
  /** A module that calls `serveTasks`. */
  script: string;
  workerData?: unknown;
  size: number;
  /** The time that one task may take. */
  seconds: number;
}

interface Task {
  name: string;
  input: unknown;
  resolve(result: unknown): void;
  reject(error: Error): void;
}

interface Thread {
  worker: Worker;
  /** The group of its latest task. */
  group?: object;
  running?: { task: Task; timer: NodeJS.Timeout };
}

/** A small young generation, and an old one that fails a runaway file before it takes the machine's memory. */
const RESOURCE_LIMITS = { maxYoungGenerationSizeMb: 24, maxOldGenerationSizeMb: 1024 };

/** The worker's side: answers each message with the result of the task that it names. */
export function serveTasks(tasks: TaskTable): void {
  parentPort!.on('message', async ({ name, input }: { name: string; input: never }) => {
    const reply: Reply = await tasks[name]!(input).then(
      (result) => ({ result }),
      (error: unknown) => ({ error: reportOf(error) }),
    );
    parentPort!.postMessage(reply);
  });
}

const crash = (reason: string): FactloomError =>
  new FactloomError(
    'READER_CRASHED',
    `Reading stopped unexpectedly (${reason}). The file may be damaged: save or print it anew.`,
  );

/**
 * Runs tasks on threads that start as they are needed. Tasks come in groups, one to a document: a thread stays with
 * its group while that has work, and a failure drops the group's waiting tasks and no others.
 */
export class WorkerPool<Tasks extends TaskTable> {
  private readonly threads = new Set<Thread>();
  private readonly waiting = new Map<object, Task[]>();
  private readonly stopping = new Set<Promise<unknown>>();
  private closed = false;

  constructor(private readonly options: PoolOptions) {}

  run<Name extends keyof Tasks & string>(
    group: object,
    name: Name,
    input: Parameters<Tasks[Name]>[0],
  ): ReturnType<Tasks[Name]> {
    return new Promise((resolve, reject) => {
      if (this.closed) throw new FactloomError('BAD_INPUT', 'The pipeline is closed. Open a new one.');
      const queue = this.waiting.get(group) ?? [];
      queue.push({ name, input, resolve, reject });
      this.waiting.set(group, queue);
      this.dispatch();
    }) as ReturnType<Tasks[Name]>;
  }

  /** Stops all work at once. Unfinished tasks fail. */
  async close(): Promise<void> {
    this.closed = true;
    const error = new FactloomError('BAD_INPUT', 'The pipeline was closed before the file was finished.');
    for (const group of this.waiting.keys()) this.drop(group, error);
    await Promise.all(
      [...this.threads].map(async (thread) => {
        if (!thread.running) {
          await new Promise((done) =>
            this.start(thread, this, { name: 'close', input: undefined, resolve: done, reject: done }),
          );
        }
        this.retire(thread, error);
      }),
    );
    await Promise.all(this.stopping);
  }

  private dispatch(): void {
    while (this.waiting.size > 0) {
      const idle = [...this.threads].filter((thread) => !thread.running);
      const thread = idle.find(({ group }) => group && this.waiting.has(group)) ?? idle[0] ?? this.spawn();
      if (!thread) return;
      const group = this.groupFor(thread);
      const queue = this.waiting.get(group)!;
      if (queue.length === 1) this.waiting.delete(group);
      this.start(thread, group, queue.shift()!);
    }
  }

  /** Opening a file costs as much as a page, so threads share a document only when there is no other. */
  private groupFor(thread: Thread): object {
    if (thread.group && this.waiting.has(thread.group)) return thread.group;
    const taken = new Set([...this.threads].map(({ group }) => group));
    const groups = [...this.waiting.keys()];
    return groups.find((group) => !taken.has(group)) ?? groups[0]!;
  }

  private start(thread: Thread, group: object, task: Task): void {
    const { seconds } = this.options;
    const timer = setTimeout(() => {
      const message = `A page took more than ${seconds} s. If the file is sound, raise --page-timeout.`;
      this.retire(thread, new FactloomError('PAGE_TIMEOUT', message));
    }, seconds * 1000);
    Object.assign(thread, { group, running: { task, timer } });
    thread.worker.postMessage({ name: task.name, input: task.input });
  }

  private spawn(): Thread | undefined {
    if (this.threads.size >= this.options.size) return undefined;
    const { script, workerData } = this.options;
    // The parent's flags, such as --input-type, may not suit a module file.
    const worker = new Worker(script, { workerData, resourceLimits: RESOURCE_LIMITS, execArgv: [] });
    const thread: Thread = { worker };
    worker.on('message', (reply: Reply) => this.settle(thread, reply));
    worker.on('error', (error: Error) => this.retire(thread, crash(error.message)));
    worker.on('exit', (code) => this.retire(thread, crash(`exit code ${code}`)));
    // A running task's timer keeps the process alive; an idle thread must not.
    worker.unref();
    this.threads.add(thread);
    return thread;
  }

  private settle(thread: Thread, reply: Reply): void {
    if (!thread.running) return;
    if ('result' in reply) this.release(thread)!.resolve(reply.result);
    // After an error that nobody foresaw, such as a trap in WebAssembly, the thread's state is not to be trusted.
    else if (reply.error.code === 'INTERNAL') this.retire(thread, crash(reply.error.message));
    else this.fail(thread, new FactloomError(reply.error.code, reply.error.message));
    // The finished task's successors are queued first, so that the thread can stay with its document.
    setImmediate(() => this.dispatch());
  }

  private release(thread: Thread): Task | undefined {
    const { running } = thread;
    clearTimeout(running?.timer);
    thread.running = undefined;
    return running?.task;
  }

  private fail(thread: Thread, error: Error): void {
    const task = this.release(thread);
    task?.reject(error);
    if (task) this.drop(thread.group!, error);
  }

  private drop(group: object, error: Error): void {
    for (const task of this.waiting.get(group) ?? []) task.reject(error);
    this.waiting.delete(group);
  }

  private retire(thread: Thread, error: Error): void {
    if (!this.threads.delete(thread)) return;
    this.fail(thread, error);
    const stopped = thread.worker.terminate().finally(() => this.stopping.delete(stopped));
    this.stopping.add(stopped);
    this.dispatch();
  }
}

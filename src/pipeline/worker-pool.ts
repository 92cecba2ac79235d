import { type ChildProcess, fork } from 'node:child_process';
import { FactloomError } from '../domain/errors.js';
import { GROUP_SIGNALS, type Reply, type TaskTable } from './serve-tasks.js';
import { WORKER_ENVIRONMENT, WORKER_FLAGS } from './worker-flags.js';

interface PoolOptions {
  /** A module that calls `serveTasks`. */
  script: string;
  settings: object;
  size: number;
  /** The time that one task may take. */
  seconds: number;
}

interface Task {
  name: string;
  input: unknown;
  /** Multiplies the time limit. */
  timeFactor: number;
  resolve(result: unknown): void;
  reject(error: Error): void;
}

interface Reader {
  child: ChildProcess;
  /** The group of its latest task. */
  group?: object;
  running?: Task;
  /** Times out its task or, while it has none, stops it for being idle. */
  timer?: NodeJS.Timeout;
}

/**
 * An idle process is stopped after this. It holds the memory of its largest page, but a new one takes half a second.
 */
const IDLE_MS = 120_000;
/** Node fires a longer timer at once. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** Sending fails only if the process has died, and its exit handler reports that. */
const ignoreSendError = (): void => undefined;

const crash = (reason: string): FactloomError =>
  new FactloomError(
    'READER_CRASHED',
    `Reading stopped unexpectedly (${reason}). The file may be damaged: save or print it anew.`,
  );

/**
 * Runs tasks in child processes that start on demand, so that not even a crash in native code reaches the caller. Tasks
 * come in groups, one for each file. A process stays with its group while that has work, and a failure drops the
 * group's waiting tasks and no others.
 */
export class WorkerPool<Tasks extends TaskTable> {
  private readonly readers = new Set<Reader>();
  private readonly waiting = new Map<object, Task[]>();
  private readonly exits = new Set<Promise<unknown>>();
  private closed = false;

  constructor(private readonly options: PoolOptions) {}

  run<Name extends keyof Tasks & string>(
    group: object,
    name: Name,
    input: Parameters<Tasks[Name]>[0],
    timeFactor = 1,
  ): ReturnType<Tasks[Name]> {
    return new Promise((resolve, reject) => {
      if (this.closed) throw new FactloomError('BAD_INPUT', 'The pipeline is closed. Open a new one.');
      const queue = this.waiting.get(group) ?? [];
      queue.push({ name, input, timeFactor, resolve, reject });
      this.waiting.set(group, queue);
      this.dispatch();
    }) as ReturnType<Tasks[Name]>;
  }

  /** Fails a group's tasks, and stops those that have begun. */
  cancel(group: object, error: Error): void {
    this.drop(group, error);
    for (const reader of this.readers) if (reader.running && reader.group === group) this.retire(reader, error);
  }

  /** Stops all work at once. Unfinished tasks fail. */
  async close(): Promise<void> {
    this.closed = true;
    const error = new FactloomError('BAD_INPUT', 'The pipeline was closed before the file was finished.');
    for (const group of this.waiting.keys()) this.drop(group, error);
    for (const reader of this.readers) this.retire(reader, error);
    await Promise.all(this.exits);
  }

  private dispatch(): void {
    while (this.waiting.size > 0) {
      const idle = [...this.readers].filter((reader) => !reader.running);
      const reader = idle.find(({ group }) => group && this.waiting.has(group)) ?? idle[0] ?? this.spawn();
      if (!reader) return;
      const group = this.groupFor(reader);
      const queue = this.waiting.get(group)!;
      if (queue.length === 1) this.waiting.delete(group);
      this.start(reader, group, queue.shift()!);
    }
  }

  /** Opening a file costs as much as a page, so readers share a document only when there is no other. */
  private groupFor(reader: Reader): object {
    if (reader.group && this.waiting.has(reader.group)) return reader.group;
    const taken = new Set([...this.readers].map(({ group }) => group));
    const groups = [...this.waiting.keys()];
    return groups.find((group) => !taken.has(group)) ?? groups[0]!;
  }

  private start(reader: Reader, group: object, task: Task): void {
    const { seconds } = this.options;
    clearTimeout(reader.timer);
    const timer = setTimeout(
      () => {
        const message = `A page took more than ${seconds} s. If the file is sound, raise --page-timeout.`;
        this.retire(reader, new FactloomError('PAGE_TIMEOUT', message));
      },
      Math.min(LONGEST_TIMER_MS, task.timeFactor * seconds * 1000),
    );
    Object.assign(reader, { group, running: task, timer });
    if (reader.child.connected) reader.child.send({ name: task.name, input: task.input }, ignoreSendError);
  }

  private spawn(): Reader | undefined {
    if (this.readers.size >= this.options.size) return undefined;
    // An engine's output may quote the document, so it is discarded.
    const child = fork(this.options.script, {
      execArgv: WORKER_FLAGS,
      env: { ...WORKER_ENVIRONMENT, ...process.env },
      serialization: 'advanced',
      stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
    });
    const reader: Reader = { child };
    const exit = new Promise<string>((resolve) => {
      child.on('error', (error: NodeJS.ErrnoException) => resolve(error.code ?? error.name));
      child.on('exit', (code, signal) => resolve(signal ?? `exit code ${code}`));
    }).then((reason) => {
      this.exits.delete(exit);
      // A reader ignores these once it has started, so it had not begun its task.
      if (GROUP_SIGNALS.includes(reason)) this.requeue(reader);
      this.retire(reader, crash(reason));
    });
    this.exits.add(exit);
    child.on('message', (reply: Reply) => this.settle(reader, reply));
    if (child.connected) child.send(this.options.settings, ignoreSendError);
    // A running task's timer keeps the program alive; an idle reader must not.
    child.unref();
    child.channel?.unref();
    this.readers.add(reader);
    return reader;
  }

  private settle(reader: Reader, reply: Reply): void {
    if (!reader.running) return;
    // After an unexpected error, such as a trap in WebAssembly, the process's state cannot be trusted.
    if ('error' in reply && reply.error.code === 'INTERNAL') return this.retire(reader, crash(reply.error.message));
    if ('result' in reply) this.release(reader)!.resolve(reply.result);
    else this.fail(reader, new FactloomError(reply.error.code, reply.error.message));
    reader.timer = setTimeout(() => this.stop(reader), IDLE_MS).unref();
    // The finished task's successors are queued first, so that the reader can stay with its document.
    setImmediate(() => this.dispatch());
  }

  private release(reader: Reader): Task | undefined {
    const { running } = reader;
    clearTimeout(reader.timer);
    reader.running = undefined;
    return running;
  }

  private requeue(reader: Reader): void {
    const task = this.release(reader);
    if (task) this.waiting.set(reader.group!, [task, ...(this.waiting.get(reader.group!) ?? [])]);
  }

  private fail(reader: Reader, error: Error): void {
    const task = this.release(reader);
    task?.reject(error);
    if (task) this.drop(reader.group!, error);
  }

  private drop(group: object, error: Error): void {
    for (const task of this.waiting.get(group) ?? []) task.reject(error);
    this.waiting.delete(group);
  }

  private retire(reader: Reader, error: Error): void {
    if (!this.readers.has(reader)) return;
    this.fail(reader, error);
    this.stop(reader);
    this.dispatch();
  }

  private stop(reader: Reader): void {
    this.readers.delete(reader);
    reader.child.ref();
    reader.child.kill('SIGKILL');
  }
}

import { type ChildProcess, fork } from 'node:child_process';
import { once } from 'node:events';
import type { Socket } from 'node:net';
import { FactloomError } from '../../domain/errors.js';
import { packagePath } from '../../domain/package-path.js';
import type { Crop } from './crop-line.js';
import type { ReadWord } from './decode.js';

/**
 * The line recogniser, in a process of its own. ONNX Runtime's binding keeps its state in globals, so that ending one
 * thread that has loaded it crashes the others. The process ends when its owner's thread does, however that ends.
 */
export class Recogniser {
  private child: ChildProcess | undefined;
  private complaint = '';
  private queue: Promise<unknown> = Promise.resolve();

  /** Starts at once, so that the model loads while the first page's lines are being found. */
  constructor() {
    this.start();
  }

  /** The words of each crop. */
  read(crops: readonly Crop[]): Promise<ReadWord[][]> {
    const answer = this.queue.then(() => (crops.length > 0 ? this.ask(crops) : []));
    this.queue = answer.catch(() => {});
    return answer;
  }

  async close(): Promise<void> {
    const { child } = this;
    if (!child) return;
    child.ref();
    child.kill('SIGKILL');
    await once(child, 'exit');
  }

  private start(): ChildProcess {
    const child = fork(packagePath('dist/ingest/ocr/recogniser-process.js'), {
      execArgv: [],
      serialization: 'advanced',
      stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
    });
    this.complaint = '';
    child.stderr!.on('data', (text) => (this.complaint += text));
    child.on('error', (error) => (this.complaint += error.message));
    for (const event of ['exit', 'close']) child.on(event, () => this.child === child && (this.child = undefined));
    this.keepAlive(child, false);
    return (this.child = child);
  }

  /** An idle recogniser does not keep its owner's program running. */
  private keepAlive(child: ChildProcess, busy: boolean): void {
    for (const handle of [child, child.channel, child.stderr as Socket]) handle?.[busy ? 'ref' : 'unref']();
  }

  private ask(crops: readonly Crop[]): Promise<ReadWord[][]> {
    const child = this.child ?? this.start();
    this.keepAlive(child, true);
    return new Promise((resolve, reject) => {
      const fail = (code: number | null, signal: string | null): void => {
        const cause = /^.*Error.*$/m.exec(this.complaint)?.[0] ?? signal ?? `exit status ${code}`;
        reject(
          new FactloomError('READER_CRASHED', `The OCR engine stopped (${cause}). Try again, or use --ocr tesseract.`),
        );
      };
      child.once('close', fail).once('message', (lines) => {
        child.off('close', fail);
        this.keepAlive(child, false);
        resolve(lines as ReadWord[][]);
      });
      child.send(crops);
    });
  }
}

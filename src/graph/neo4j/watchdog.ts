/** Silence is counted in ticks and not by the clock, so that a stall of this process is not taken for the server's. */
const TICK_MS = 500;
/** Most answers come sooner, and then no probe is sent. */
const TICKS_BEFORE_PROBE = 2;

/**
 * Tells a frozen server from a slow statement, which would take the driver two minutes. While an answer is overdue it
 * sends probes. If those go unanswered too, all waiting calls fail, and so do all later ones.
 */
export class Watchdog {
  private readonly waiting = new Set<(error: Error) => void>();
  private timer: NodeJS.Timeout | undefined;
  private silentTicks = 0;
  private probing = false;
  private failure: Error | undefined;

  /** `onSilence` is called once, and gives the error. */
  constructor(
    private readonly probe: () => Promise<unknown>,
    private readonly onSilence: () => Error,
    public timeoutMs: number,
  ) {}

  /** An answer proves that the server is alive. Pass 'maybe' if the driver might answer without asking the server. */
  watch<T>(ask: () => PromiseLike<T>, fromServer: 'surely' | 'maybe' = 'surely'): Promise<T> {
    if (this.failure) return Promise.reject(this.failure);
    this.timer ??= setInterval(() => this.tick(), TICK_MS).unref();
    return new Promise((resolve, reject) => {
      const answer = ask();
      this.waiting.add(reject);
      answer.then(
        (value) => {
          this.waiting.delete(reject);
          if (fromServer === 'surely') this.silentTicks = 0;
          resolve(value);
        },
        (error: unknown) => {
          this.waiting.delete(reject);
          reject(error);
        },
      );
    });
  }

  /** Closing a driver leaves its statements unanswered, so whoever closes one calls this. */
  fail(failure: Error): void {
    this.failure ??= failure;
    for (const reject of this.waiting) reject(this.failure);
    this.waiting.clear();
  }

  private tick(): void {
    if (this.waiting.size === 0) {
      clearInterval(this.timer);
      [this.timer, this.silentTicks] = [undefined, 0];
    } else if (++this.silentTicks * TICK_MS >= this.timeoutMs) {
      this.fail(this.onSilence());
    } else if (this.silentTicks >= TICKS_BEFORE_PROBE && !this.probing) {
      this.probing = true;
      void this.probe()
        .then(
          () => (this.silentTicks = 0),
          () => undefined,
        )
        .finally(() => (this.probing = false));
    }
  }
}

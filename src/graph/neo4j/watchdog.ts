/** Silence is counted in ticks and not by the clock, so that a stall of this process is not taken for the server's. */
const TICK_MS = 500;
/** Most answers come sooner, and then no probe is sent. */
const TICKS_BEFORE_PROBE = 2;

/**
 * Tells a frozen server from a slow statement, which the driver takes two minutes to do. While an answer is awaited
 * and none comes, it sends probes; if those go unanswered too, everything that waits fails, now and from then on.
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
    public patienceMs: number,
  ) {}

  /** An answer shows that the server is alive, unless it only `maybe` came from there. */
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
    } else if (++this.silentTicks * TICK_MS >= this.patienceMs) {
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

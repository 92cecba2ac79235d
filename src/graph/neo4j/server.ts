import neo4j, { type Config, type Driver, type QueryResult, type Session } from 'neo4j-driver';
import { FactloomError } from '../../domain/errors.js';
import { tooSlow, unavailable } from '../outages.js';
import { explainError, isConnectionLost, isTimedOut, notAnswering } from './failures.js';
import type { Run } from './fragments.js';
import { Watchdog } from './watchdog.js';

export interface Neo4jAddress {
  uri: string;
  username: string;
  password: string;
}

/** How long the server may be silent, or have no free connection, before it counts as unavailable. */
const SILENCE_MS = 5000;
/** A server that has just started loads much of its code for its first client. */
const FIRST_SILENCE_MS = 15_000;
/** For this long after a silence, queued calls fail at once instead of each waiting for a timeout. */
const RECONNECT_MS = 250;
/** Firewalls silently drop idle connections, commonly after a minute or more, so none is kept that long. */
const CONNECTION_LIFE_MS = 50_000;

export type Watch = <T>(ask: () => PromiseLike<T>) => Promise<T>;

export const rowsOf = <Row>({ records }: QueryResult): Row[] => records.map((record) => record.toObject() as Row);

export function connect(
  { uri, username, password }: Neo4jAddress,
  timeoutMs = FIRST_SILENCE_MS,
  more: Config = {},
): Driver {
  try {
    return neo4j.driver(uri, neo4j.auth.basic(username, password), {
      disableLosslessIntegers: true,
      telemetryDisabled: true,
      notificationFilter: { minimumSeverityLevel: 'OFF' },
      connectionTimeout: timeoutMs,
      connectionAcquisitionTimeout: timeoutMs,
      // Every answer is wanted whole. In batches it would take more round trips, and keep its statement open meanwhile.
      fetchSize: -1,
      maxConnectionLifetime: CONNECTION_LIFE_MS,
      ...more,
    });
  } catch (cause) {
    throw new FactloomError('BAD_INPUT', 'NEO4J_URI is not a Neo4j address. Write it like neo4j://host:7687.', {
      cause,
    });
  }
}

/** A server's connection pools, replaced after a silence. Probes have their own driver, whose pool is never full. */
class Connections {
  readonly driver: Driver;
  /** For a second try. It tests a pooled connection before it uses one, which costs a round trip. */
  readonly spare: Driver;
  readonly prober: Driver;
  readonly watchdog: Watchdog;
  lostAt = Infinity;

  constructor(address: Neo4jAddress, uri: string) {
    [this.driver, this.prober] = [connect(address, SILENCE_MS), connect(address)];
    this.spare = connect(address, SILENCE_MS, { connectionLivenessCheckTimeout: 0 });
    const giveUp = (): Error => {
      this.lostAt = Date.now();
      void this.close();
      return notAnswering(uri, `silent for ${this.watchdog.timeoutMs / 1000} seconds`);
    };
    this.watchdog = new Watchdog(() => this.probe(), giveUp, SILENCE_MS);
  }

  /** Begins a transaction. The driver's own checks send nothing on an unused connection, and a query needs planning. */
  private async probe(): Promise<void> {
    const session = this.prober.session();
    await session
      .beginTransaction()
      .then(() => undefined)
      .finally(() => session.close());
  }

  async close(): Promise<void> {
    await Promise.allSettled([this.driver.close(), this.spare.close(), this.prober.close()]);
  }
}

/** A Neo4j server that may become unavailable and come back. No call waits long during an outage. */
export class Server {
  /** For messages, which must not repeat a password that was written into the address. */
  readonly uri: string;
  private connections: Connections;

  constructor(private readonly address: Neo4jAddress) {
    this.uri = address.uri.replace(/\/\/.*@/, '//');
    this.connections = new Connections(address, this.uri);
  }

  /** Connects for the first time, and returns the server's name and version. */
  async handshake(): Promise<string> {
    const { prober, watchdog } = this.connections;
    watchdog.timeoutMs = FIRST_SILENCE_MS;
    try {
      return (await watchdog.watch(() => prober.getServerInfo())).agent ?? '';
    } catch (error) {
      throw explainError(error, this.uri, 'reading');
    } finally {
      watchdog.timeoutMs = SILENCE_MS;
    }
  }

  /** Each statement is auto-committed, which is one round trip where a transaction is three. It must be safe to repeat. */
  runner(deadline = Infinity): Run {
    return async (cypher, values) => {
      // A timeout of 0 would mean none.
      const limit = deadline === Infinity ? undefined : { timeout: Math.max(1, Math.ceil(deadline - Date.now())) };
      const result = await this.inSession('reading', (session, watch) =>
        watch(() => session.run(cypher, values, limit)).catch((error: unknown) => {
          throw isTimedOut(error) && Date.now() >= deadline ? tooSlow(error) : error;
        }),
      );
      return rowsOf(result);
    };
  }

  /**
   * `use` must await the server only through `watch`. What it leaves open is rolled back. A connection that a proxy has
   * dropped fails only when it is next used, so `use` is run once more if the connection is lost before its first answer.
   */
  async inSession<T>(doing: 'reading' | 'writing', use: (session: Session, watch: Watch) => Promise<T>): Promise<T> {
    if (Date.now() > this.connections.lostAt + RECONNECT_MS) this.connections = new Connections(this.address, this.uri);
    const { driver, spare, watchdog } = this.connections;
    let isAnswered = false;
    const watch: Watch = (ask) => watchdog.watch(ask).then((answer) => ((isAnswered = true), answer));
    async function through(pool: Driver): Promise<T> {
      const session = pool.session();
      try {
        return await use(session, watch);
      } finally {
        await watchdog.watch(() => session.close(), 'maybe').catch(() => undefined);
      }
    }
    return through(driver)
      .catch((error: unknown) => (isAnswered || !isConnectionLost(error) ? Promise.reject(error) : through(spare)))
      .catch((error: unknown) => Promise.reject(explainError(error, this.uri, doing)));
  }

  close(): Promise<void> {
    this.connections.lostAt = Infinity;
    this.connections.watchdog.fail(unavailable(`The graph at ${this.uri} has been closed. Open it again.`));
    return this.connections.close();
  }
}

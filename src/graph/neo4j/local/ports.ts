import { randomInt } from 'node:crypto';
import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { createServer } from 'node:net';

export const HOST = '127.0.0.1';
const USUAL_PORTS = { bolt: 7687, http: 7474 };
/** Below the ephemeral range, where an outgoing connection could take the port while the server is down. */
const OTHER_PORTS = [20_000, 32_768] as const;
const OTHERS_TRIED = 50;

export type Ports = typeof USUAL_PORTS;

export interface Claim<T> {
  claimed: T;
  release(): void;
}

/**
 * Java takes seconds to bind a port. Meanwhile the UDP port with the same number is held as a lock against other starts
 * on this machine. The system releases it if this process dies.
 */
async function claim(port: number): Promise<Claim<number>> {
  const [marker, trial] = [createSocket('udp4'), createServer()];
  try {
    await once(marker.bind(port, HOST), 'listening');
    await once(trial.listen(port, HOST), 'listening');
    await once(trial.close(), 'close');
    return { claimed: port, release: () => void marker.close() };
  } catch (error) {
    marker.close();
    throw error;
  }
}

async function claimAny(wanted: number, others = OTHERS_TRIED): Promise<Claim<number>> {
  return others === 0 ? claim(wanted) : claim(wanted).catch(() => claimAny(randomInt(...OTHER_PORTS), others - 1));
}

/** The ports that a server had before, so that its clients find it again; or else any free ones. */
export async function claimPorts(wanted: Ports = USUAL_PORTS): Promise<Claim<Ports>> {
  const [bolt, http] = [await claimAny(wanted.bolt), await claimAny(wanted.http)];
  return {
    claimed: { bolt: bolt.claimed, http: http.claimed },
    release: () => [bolt, http].forEach((each) => each.release()),
  };
}

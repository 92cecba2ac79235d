import { lstatSync, readdirSync, readlinkSync } from 'node:fs';
import { realpath } from 'node:fs/promises';
import { OFFICE_XML } from '../ingest/formats/office/signatures.js';
import { walkPaths, type Entry, hashFile, identify, shouldRead } from '../pipeline/files.js';
import type { Ingested } from '../pipeline/outcomes.js';
import type { KnowledgeGraph } from '../pipeline/knowledge-graph.js';
import { pause } from '../pipeline/retry.js';

/** Copying over a network stalls for a moment now and then, and FAT keeps times to two seconds. */
const QUIET_MS = 2000;
const POLL_MS = 500;
/** Scanning a large folder takes at most this share of the time. */
const SCAN_SHARE = 0.05;
/** The names that browsers, office programs and file transfers give a file until it is complete. */
const UNFINISHED_NAME = /(\.(part|partial|filepart|crdownload|download|tmp|temp)|~)$|[/\\]~\$[^/\\]*$/i;
const OWNER_MAY_WRITE = 0o200;
/** How many files `GrowingFiles` remembers. A stalled writer resumes long before this many others arrive. */
const MAX_REMEMBERED_FILES = 10_000;

interface FileState {
  /** Changes whenever the file does. */
  stamp: string;
  since: number;
  taken?: boolean;
}

function orUndefined<T>(look: () => T): T | undefined {
  try {
    return look();
  } catch {
    return undefined;
  }
}

/** The files that this user's programs have open for writing. Only Linux tells, through proc(5). */
function filesOpenForWriting(): Set<string | undefined> {
  const descriptors = (orUndefined(() => readdirSync('/proc')) ?? [])
    .filter((name) => /^\d+$/.test(name))
    .flatMap((pid) => orUndefined(() => readdirSync(`/proc/${pid}/fd`).map((fd) => `/proc/${pid}/fd/${fd}`)) ?? []);
  return new Set(
    descriptors.map((link) =>
      orUndefined(() => (lstatSync(link).mode & OWNER_MAY_WRITE ? readlinkSync(link) : undefined)),
    ),
  );
}

/**
 * Yields batches of the documents that are in `paths` or arrive there: each once it is complete, and again whenever it
 * changes. It polls, because a network share or a container's mount sends no change events.
 */
export async function* completeFiles(
  paths: readonly string[],
  data: string,
  signal: AbortSignal,
): AsyncGenerator<string[]> {
  let known = new Map<string, FileState>();
  while (!signal.aborted) {
    const [started, present, quiet] = [Date.now(), new Map<string, FileState>(), [] as Entry[]];
    for await (const entry of walkPaths(paths, data)) {
      const { path, stats, named } = entry;
      const stamp = [stats?.ino, stats?.size, stats?.mtimeMs, stats?.ctimeMs].join();
      const state = known.get(path)?.stamp === stamp ? known.get(path)! : { stamp, since: Date.now() };
      present.set(path, state);
      const isCandidate = stats?.size !== 0 && (named || !UNFINISHED_NAME.test(path));
      if (isCandidate && !state.taken && started - state.since >= QUIET_MS) quiet.push(entry);
    }
    known = present;
    const scanMs = Date.now() - started;

    const [open, complete] = [quiet.length > 0 ? filesOpenForWriting() : undefined, [] as string[]];
    for (const entry of quiet) {
      if (open?.has(await realpath(entry.path).catch(() => ''))) continue;
      known.get(entry.path)!.taken = true;
      if (await shouldRead(entry)) complete.push(entry.path);
    }
    if (complete.length > 0) yield complete;
    await pause(Math.max(POLL_MS, scanMs / SCAN_SHARE), signal);
  }
}

async function wasUnfinished(path: string, { id, bytes, unreadable }: Ingested & { bytes: number }): Promise<boolean> {
  if ((await hashFile(path, bytes)) !== id) return false;
  const { mediaType } = await identify(path);
  // A TIFF that is cut short still has its first pages.
  return (
    mediaType.startsWith('text/') ||
    mediaType === OFFICE_XML ||
    (mediaType.startsWith('image/') && unreadable.length > 0)
  );
}

/**
 * A writer on another machine can stall for longer than we wait, and half a text file is still a valid document. So if
 * such a file has only grown since this run added it, its documents replace the shorter ones. A PDF or a picture that
 * could be read was complete: signing a PDF appends to it, and both versions are kept.
 */
export class GrowingFiles {
  /** By path, the oldest first. */
  private readonly added = new Map<string, Ingested & { bytes: number }>();

  constructor(private readonly graph: KnowledgeGraph) {}

  /** Returns whether the file replaces an incomplete version of itself. */
  async record(path: string, ingested: Ingested, bytes: number): Promise<boolean> {
    const [{ id, added }, earlier] = [ingested, this.added.get(path)];
    if (earlier?.id === id) return false;
    const replaces = earlier !== undefined && (await wasUnfinished(path, earlier).catch(() => false));
    if (replaces) for (const each of earlier.documents ?? [earlier.id]) await this.graph.deleteUnreviewed(each);
    this.added.delete(path);
    if (added) this.added.set(path, { ...ingested, bytes });
    // A second file with the same bytes shows that they are complete.
    else for (const [other, document] of this.added) if (document.id === id) this.added.delete(other);
    if (this.added.size > MAX_REMEMBERED_FILES) this.added.delete(this.added.keys().next().value!);
    return replaces;
  }
}

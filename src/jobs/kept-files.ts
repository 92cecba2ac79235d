import type { ErrorCode } from '../domain/errors.js';
import type { Job, JobState } from './job.js';
import type { Jobs } from './jobs.js';

/** These errors depend only on the file's bytes. A password, a language or more memory can fix the others. */
const PERMANENT_ERRORS: readonly ErrorCode[] = [
  'CORRUPT_FILE',
  'EMPTY_FILE',
  'PAGE_TOO_LARGE',
  'TOO_MANY_PAGES',
  'UNSUPPORTED_FORMAT',
];
/** Two of the largest files, or hundreds of usual ones. Losing one costs its sender only another upload. */
const MAX_KEPT_BYTES = 500 * 2 ** 20;

export const RETRYABLE: readonly JobState[] = ['failed', 'cancelled'];

export const isWorthKeeping = (code: ErrorCode): boolean => !PERMANENT_ERRORS.includes(code);

export const canRetry = ({ state, bytes }: Job): boolean => RETRYABLE.includes(state) && bytes !== 0;

/** Removes the files of the oldest failed and cancelled jobs, until the others are within the limit. The jobs stay. */
export async function trimKeptFiles(jobs: Jobs): Promise<void> {
  let room = jobs.settings.maxKeptBytes ?? MAX_KEPT_BYTES;
  for await (const { id, bytes } of jobs.all(RETRYABLE)) {
    if (!bytes || (room -= bytes) >= 0) continue;
    const trimmed = await jobs.change(id, (job) => (canRetry(job) ? { bytes: 0 } : undefined));
    if (!trimmed) continue;
    await jobs.uploads.storeTicket(trimmed);
    await jobs.uploads.removeFile(id);
  }
}

import { Readable } from 'node:stream';
import { FactloomError } from '../domain/errors.js';
import type { PagePictures } from '../pipeline/page-pictures.js';
import type { Job } from './job.js';
import type { Jobs } from './jobs.js';

export type Unlocker = Pick<PagePictures, 'unlock'>;

/**
 * Replaces a job that failed for lack of a password with one for an unlocked copy of its file. That way the password is
 * never stored, and the document's pages can be drawn and read again without it.
 */
export async function unlockJob(jobs: Jobs, unlocker: Unlocker, id: string, password: string): Promise<Job> {
  const job = await jobs.get(id);
  if (job?.state !== 'failed' || job.error?.code !== 'PASSWORD_PROTECTED')
    throw new FactloomError('NOT_FOUND', 'No job with this id waits for a password. Upload the file again.');
  const copy = await jobs.uploads
    .withFile(id, (path) => unlocker.unlock(path, job.hash, password))
    .catch((error: unknown) => {
      if (!(error instanceof FactloomError) || error.code !== 'PASSWORD_PROTECTED') throw error;
      throw new FactloomError('PASSWORD_PROTECTED', 'That password does not open the PDF. Check it.');
    });
  if (!copy) throw new FactloomError('NOT_FOUND', 'The file is no longer kept. Upload it again.');
  const successor = await jobs.accept(job.name, Readable.from([copy]), { className: job.className });
  // Someone may have dismissed it meanwhile.
  await jobs.dismiss(id).catch(() => undefined);
  return successor;
}

import type { Jobs } from '../jobs/jobs.js';
import type { Log } from '../pipeline/log.js';
import type { PagePictures } from '../pipeline/page-pictures.js';
import type { Context } from '../resolvers/context.js';
import type { Access, AccessControl } from './access.js';
import type { Api } from './api.js';
import type { RequestTracker } from './request-tracker.js';

/** What the routes of one server share. */
export interface Service {
  api: Api;
  accessControl: AccessControl;
  requests: RequestTracker;
  log: Log;
  jobs?: Jobs;
  pictures?: PagePictures;
  /** Without `write`, a caller can only read. */
  contextFor(access?: Access): Context;
}

declare module 'fastify' {
  interface FastifyContextConfig {
    /** A route needs a token unless it is one of the explorer's own files, or a health check. */
    open?: 'file' | 'health';
  }

  interface FastifyRequest {
    access?: Access;
  }
}

export const PUBLIC_FILE = { config: { open: 'file' } } as const;
export const HEALTH_CHECK = { config: { open: 'health' } } as const;

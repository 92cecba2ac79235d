import { ipc } from '../../values/ipc.js';
import { type EntityRules, normalizeName } from './rules.js';

/** An IPC class is its symbol written out in full, whose beginnings are the levels above it. */
export const ipcClass: EntityRules = {
  normalize: (value) => ipc.parse(value)?.value ?? normalizeName(value).toUpperCase(),
};

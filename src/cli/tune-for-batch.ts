import { setFlagsFromString } from 'node:v8';

/**
 * V8's defaults suit a program with idle cores, on which it optimises all code that is merely warm. A batch keeps
 * every core busy, and that compiling took two fifths of its CPU time. Hot loops still pass these higher thresholds at once.
 */
export function tuneForBatch(): void {
  // The flags belong to one release of V8, and another would complain of them.
  if (!process.versions.node.startsWith('20.')) return;
  setFlagsFromString('--interrupt-budget=900000');
  setFlagsFromString('--wasm-tiering-budget=50000000');
  setFlagsFromString('--no-parallel-scavenge');
}

import type { Random } from '../../../domain/random.js';
import { circuit, mosfet, thyristor, transistor } from './active-devices.js';
import { led, rectifier, signalDiode, suppressor, zener } from './diodes.js';
import { type Device, Workshop } from './workshop.js';

/** The commoner kinds are listed more than once. */
const KINDS = [
  rectifier,
  rectifier,
  signalDiode,
  signalDiode,
  zener,
  zener,
  suppressor,
  led,
  transistor,
  transistor,
  transistor,
  mosfet,
  thyristor,
  circuit,
];

export const inventDevice = (random: Random): Device => random.pick(KINDS)(new Workshop(random));

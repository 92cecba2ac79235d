import type { Random } from '../../../domain/random.js';
import { times } from '../wording.js';
import { connector, coupler, mosfet, thyristor, transistor } from './active-devices.js';
import { circuit } from './circuits.js';
import { led, rectifier, signalDiode, suppressor, zener } from './diodes.js';
import { passive } from './passives.js';
import { type Device, DeviceGenerator } from './device-generator.js';

const KINDS = [
  ...times(2, rectifier),
  ...times(2, signalDiode),
  ...times(2, zener),
  suppressor,
  led,
  ...times(3, transistor),
  mosfet,
  thyristor,
  ...times(11, circuit),
  passive,
  coupler,
  connector,
];

const ADJECTIVES =
  'High Performance|Low Profile|Miniature|High Reliability|Ultra Small, Thin Type|Hermetically Sealed|Automotive Grade|Compact Resin Mold Type';
const USES = 'for Switching Applications|with Built-in Protection|for General Use|Array|(Lead Free)';

export function inventDevice(random: Random): Device {
  const gen = new DeviceGenerator(random);
  const device = random.pick(KINDS)(gen);
  const boasts = /^\d/.test(device.headline) || random.chance(0.75) ? '' : ADJECTIVES;
  return { ...device, headline: gen.words(boasts, device.headline, random.chance(0.1) ? USES : '') };
}

import { contactRatings } from './circuit-ratings.js';
import type { Device, DeviceGenerator } from './device-generator.js';

const KINDS = [
  [
    'Multilayer Ceramic Capacitors|Aluminum Electrolytic Capacitor',
    'Low dissipation factor|Tight capacitance tolerance',
  ],
  ['Thick Film Chip Resistors|NTC Thermistor|Metal Oxide Varistor', 'Wide resistance range|For temperature sensors'],
  ['Shielded Power Inductors|Common Mode Choke|Ferrite Bead', 'Low DC resistance|For DC-DC converters and LED drivers'],
  ['Crystal Unit|Ceramic Resonator|Resettable Fuse', 'Choice of load capacitance|For microcontrollers'],
] as const;

export function passive(gen: DeviceGenerator): Device {
  const [headline, features] = gen.random.pick(KINDS);
  const ratings = contactRatings(gen);
  return {
    category: 'passive',
    headline: gen.words('|SMD|General Purpose', headline),
    parts: gen.numbered(1),
    packages: '0603|0805|1206||',
    ...ratings,
    features: [...ratings.features!, ...features.split('|').map((text) => ({ text }))],
  };
}

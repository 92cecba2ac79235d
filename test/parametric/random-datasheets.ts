import type { Random } from '../../src/domain/random.js';
import { row, sheet } from '../resolvers/catalogue.js';

/** One key for each way in which a class file can declare one. Two are synonyms on regulators. */
const UNITS = {
  ...{ input_offset_voltage: ['V'], drain_current: ['A'], output_voltage: ['V'], rated_voltage: ['V'] },
  ...{ input_voltage: ['V'], supply_voltage: ['V'], line_regulation: ['V', '%'], junction_temperature: ['°C'] },
};
const KEYS = Object.keys(UNITS);
const SIZES = [0, 1, 2, 3, 4, 4.5, 5, 6, 8, 9];
const SECTIONS = ['characteristics', 'characteristics', 'characteristics', 'recommended', 'absolute', undefined];
const CONDITIONS = ['', 'VGS = 4.5 V', 'VGS = -4.5 V', 'VGS = 10 V', 'ID = 2 A', 'TA = 85 °C', 'TA = -40 to 85 °C'];
const PACKAGES = ['SOT-23', 'TO-92'];
const CATEGORIES = ['mosfet', 'linear-regulator'];

const some = <T>(count: number, make: () => T): T[] => Array.from({ length: count }, make);

/** Few keys and few sizes, so that rows compete and sheets tie. */
export function randomSheet(random: Random, number: number) {
  const maybe = (chance: number, fields: object) => (random.chance(chance) ? fields : {});
  const parts = some(random.pick([1, 1, 2, 3]), () => `NX${random.integer(100, 160)}`);
  const isVaried = random.chance(0.4);
  const rowsOf = (key: string) => {
    const [section, sign] = [random.pick(SECTIONS), random.chance(0.2) ? -1 : 1];
    const limits = ['min', 'typ', 'max'].filter(() => random.chance(0.65));
    return some(random.integer(1, 4), () => {
      const sizes = some(3, () => random.pick(SIZES) * (random.chance(0.1) ? -sign : sign)).sort((a, b) => a - b);
      const figures = {
        ...Object.fromEntries(limits.map((limit, at) => [limit, sizes[at]])),
        section: random.chance(0.8) ? section : random.pick(SECTIONS),
        ...maybe(0.15, { confidence: 0.3 }),
        ...maybe(0.05, { max: 'VCC + 0.3' }),
        ...maybe(0.1, { keys: [key, random.pick(KEYS)] }),
        ...maybe(0.2, { symbol: 'VX' }),
        ...maybe(isVaried ? 0.3 : 0, { parts: [random.pick(parts)] }),
        ...maybe(isVaried ? 0.2 : 0, { packages: [random.pick(PACKAGES)] }),
      };
      return row(key, random.pick(UNITS[key]), figures, random.pick(CONDITIONS));
    });
  };
  const facts = {
    ...{ model: [...new Set(parts)], manufacturer: random.pick(['Norvane', 'Tessarin Devices']) },
    ...{ type: random.pick(['N-Channel MOSFET', 'P-Channel MOSFET']), voltage: `${random.pick([20, 60])} V` },
    ...maybe(0.9, { category: random.pick(CATEGORIES) }),
    ...maybe(0.85, { case: random.chance(0.2) ? PACKAGES : random.pick(PACKAGES) }),
  };
  return sheet(`sheet-${number}`, facts, KEYS.filter(() => random.chance(0.8)).flatMap(rowsOf));
}

/** The arguments of `partSheets`. */
export function randomSearch(random: Random) {
  const maybe = (chance: number, fields: object) => (random.chance(chance) ? fields : {});
  const limit = () => maybe(0.35, { limit: random.pick(['MIN', 'TYP', 'MAX']) });
  function criterion() {
    const key = random.pick(KEYS);
    const size = `${random.pick(SIZES) * (random.chance(0.15) ? -1 : 1)} ${random.pick(UNITS[key])}`;
    const test = () => random.pick(['atLeast', 'atMost', 'above', 'below', 'covers']);
    const condition = random.pick([
      { symbol: 'VGS', [test()]: random.pick(['4.5 V', '-4.5 V', '10 V']) },
      { symbol: 'T', [test()]: random.pick(['85 °C', '-40 °C']) },
      { symbol: 'ID' },
    ]);
    return {
      ...{ key, ...limit(), ...maybe(0.85, { [test()]: size }), ...maybe(0.25, { conditions: [condition] }) },
      ...{ ...maybe(0.1, { section: 'absolute' }), ...maybe(0.05, { symbol: 'VX' }) },
      ...{ ...maybe(0.1, { every: true }), ...maybe(0.1, { minConfidence: 0.5 }) },
    };
  }
  const parameters = some(random.pick([0, 1, 1, 2]), criterion);
  const parameter = random.chance(0.7) && parameters[0] ? parameters[0].key : random.pick(KEYS);
  const [category, descending] = [random.pick([...CATEGORIES, undefined]), random.chance(0.5)];
  const byFigure = { parameter, descending, ...limit(), orTypical: random.chance(0.5) };
  return {
    ...{ category, parameters, orderBy: random.pick([byFigure, byFigure, byFigure, { descending }]) },
    ...maybe(0.15, { packages: [random.pick(PACKAGES)] }),
    ...maybe(0.1, { maker: 'Norvane' }),
    ...maybe(0.1, { ratings: [{ label: 'voltage', atLeast: '30 V' }] }),
    ...maybe(category === 'mosfet' ? 0.15 : 0, { kinds: ['N-channel'] }),
  };
}

import type { Random } from '../../../domain/random.js';
import type { Typesetter } from '../typesetter.js';
import { oneOf } from '../wording.js';

const HEADINGS = 'Typical Characteristics|RATINGS AND CHARACTERISTIC CURVES|Typical Performance Curves';
const CAPTIONS = 'Forward Characteristics|Power Derating Curve|DC Current Gain';
const AXES =
  'COLLECTOR CURRENT IC (mA)|Forward Voltage (V)|VR, Reverse Voltage (V)|Ambient Temperature (°C)|PD, Power Dissipation (mW)|Average Forward Current (A)|VCE, Collector-Emitter Voltage (V)|Zth (K/W)';
const CURVE_LABELS =
  'TA = 25°C|TJ = 150°C|VCE = 5 V|VCE = 1.0 V, IC = 10 mA|IC = 100 mA|IF = 10 mA|VR = 20 V|VDS = 15 V|ID = 3 A|RθJA = 375°C/W|2 V|50 mA|-55°C|10 W|SINGLE PULSE';
const SCALES = ['0 25 50 75 100 125', '0.1 1 10 100 1000', '0 0.2 0.4 0.6 0.8 1.0', '0 100 200 300 400'];
const [WIDTH, HEIGHT] = [190, 130];

/** A page of characteristic curves, whose ticks and labels look like ratings and are none. */
export function setGraphs(page: Typesetter, random: Random): void {
  const size = random.between(6, 8);
  const centred = { size, align: 'centre' } as const;
  if (random.chance(0.6)) page.place(oneOf(random, HEADINGS), 40, 60, { size: 11, bold: true });
  for (let i = 0, count = random.integer(2, 5); i < count; i++) {
    const [x, y] = [80 + 260 * (i % 2), 100 + 210 * Math.floor(i / 2)];
    const [across, up] = [random.pick(SCALES).split(' '), random.pick(SCALES).split(' ')];
    across.forEach((tick, at) => page.place(tick, x + (WIDTH * at) / (across.length - 1), y + HEIGHT + 4, centred));
    up.forEach((tick, at) =>
      page.place(tick, x - 4, y + HEIGHT * (1 - at / (up.length - 1)) - size, { size, align: 'right' }),
    );
    page.place(oneOf(random, AXES), x + WIDTH / 2, y + HEIGHT + 16, centred);
    page.place(`Fig. ${i + 1} ${oneOf(random, CAPTIONS)}`, x + WIDTH / 2, y + HEIGHT + 30, centred);
    for (let label = 0; label < 3; label++)
      page.place(oneOf(random, CURVE_LABELS), x + random.between(10, 110), y + 40 * label + random.between(0, 25), {
        size,
      });
  }
}

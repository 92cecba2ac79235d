import type { Random } from '../../domain/random.js';
import type { UprightInk } from '../../ml/handwriting/ink.js';
import { type Distortion, INPUT_HEIGHT, paste, type Strips } from '../../ml/handwriting/strips.js';

/** Draws a random writer, pen and scanner. Each call of the result varies them a little, for one word. */
export function randomWriter(random: Random, strength: number): () => Distortion {
  // The sum of two draws favours small changes.
  const about = (reach: number): number => strength * reach * (random.next() - random.next());
  const [stretch, height, shear, lift] = [about(0.35), about(0.28), about(0.45), about(2.5)];
  const pen = random.chance(0.5 * strength) ? random.between(-0.6, 1.3) : 0;
  const [paper, gain] = [Math.max(0, about(0.25)), Math.exp(about(0.6)) * (random.chance(0.15 * strength) ? 2.5 : 1)];
  const tone = Uint8Array.from({ length: 256 }, (_, ink) => Math.min(255, Math.max(0, ink - 255 * paper) * gain));
  const wave = (reach: number, shortest: number): ((at: number) => number) => {
    const [size, phase] = [about(reach), random.between(0, 7)];
    const rate = (2 * Math.PI) / random.between(shortest, 3 * shortest);
    return (at) => size * Math.sin(at * rate + phase);
  };
  return () => {
    const own = { height: height + about(0.14), shear: shear + about(0.18), lift: lift + about(2), tilt: about(0.06) };
    const [crowd, lean, rise, swell] = [wave(2.2, 20), wave(0.25, 18), wave(2, 20), wave(0.22, 18)];
    return {
      stretch: Math.exp(stretch + about(0.14)),
      pen,
      tone,
      column: (at) => ({
        shift: crowd(at),
        shear: own.shear + lean(at),
        lift: own.lift + own.tilt * Math.max(-60, Math.min(60, at)) + rise(at),
        height: Math.exp(own.height + swell(at)),
      }),
    };
  };
}

function stroke(width: number, height: number, top: number, ink: number): UprightInk {
  return { width, height, left: 0, top: top - INPUT_HEIGHT / 2, pixels: new Uint8Array(width * height).fill(ink) };
}

/** Adds the noise of a real page: dust, remains of ruled lines, and the tails of letters from the next line. */
export function addNoise(strips: Strips, random: Random): void {
  for (let strip = 0; strip < strips.count; strip++) {
    const somewhere = (mark: UprightInk): void => paste(strips, strip, random.integer(0, strips.width), mark);
    const some = (most: number, probability: number): number =>
      random.chance(probability) ? random.integer(1, most) : 0;
    for (let n = some(150, 0.25); n--;) somewhere(stroke(1, 1, random.integer(0, 47), random.integer(30, 160)));
    for (let n = some(8, 0.15); n--;) {
      somewhere(stroke(random.integer(6, 120), 1, random.integer(28, 34), random.integer(60, 255)));
    }
    for (let n = some(8, 0.25); n--;) {
      const height = random.integer(2, 7);
      somewhere(
        stroke(random.integer(1, 3), height, random.pick([0, INPUT_HEIGHT - height]), random.integer(120, 255)),
      );
    }
  }
}

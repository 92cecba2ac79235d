import type { Box } from '../../../domain/box.js';
import type { RawPage } from '../../../domain/page.js';
import type { Random } from '../../../domain/random.js';

/** A page as OCR gives it: no bold type, boxes a little off, some words lost, and rules broken or missing. */
export function withScanFaults(page: RawPage, random: Random): RawPage {
  const jitter = random.between(0.02, 0.12);
  const lost = random.pick([0, 0.01, 0.03]);
  const broken = random.pick([0, 0, 0.05, 0.2]);
  const off = (size: number): number => random.between(-jitter, jitter) * size;
  let [drop, growth] = [0, 0];
  const words = page.words.flatMap(({ text, box }, index) => {
    const last = page.words[index - 1]?.box;
    // The words of one printed line share its faults.
    if (last?.y !== box.y || box.x - last.x - last.width > box.height)
      [drop, growth] = [off(box.height), 2 * off(box.height)];
    if (random.chance(/^[-–—•]$/.test(text) ? 0.4 : lost)) return [];
    const moved = {
      x: box.x + off(box.height) / 2,
      y: box.y + drop - growth / 2,
      width: box.width,
      height: box.height + growth,
    };
    return { text, box: moved, confidence: 1 };
  });
  const rules = page.rules.flatMap((rule): Box[] => {
    if (random.chance(broken / 4)) return [];
    if (!random.chance(broken)) return [rule];
    const [along, length] = rule.width > rule.height ? (['x', 'width'] as const) : (['y', 'height'] as const);
    const [end, gap] = [random.next() * rule[length], random.between(3, 12)];
    const parts = [
      { ...rule, [length]: end },
      { ...rule, [along]: rule[along] + end + gap, [length]: rule[length] - end - gap },
    ];
    return parts.filter((part) => part[length] > 10);
  });
  return { ...page, source: 'ocr', words, rules };
}

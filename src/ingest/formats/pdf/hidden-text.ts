import type { Drawing } from './drawing.js';
import type { PageView } from './frame.js';
import { holdsCentre } from './regions.js';
import { render } from './render.js';
import type { LayerWord } from './words.js';

/** Words tested under each cover or image. If none of them shows, none of the others does. */
const SAMPLES = 3;

/** Whether the page looks any different without the word. Masks, clips and blending leave no other way to know. */
function shows(view: PageView, { word, style }: LayerWord): boolean {
  const { c } = view.pdfium;
  const withIt = render(view, word.box, 1).pixels;
  c.FPDFPageObj_SetIsActive(style.object, 0);
  const without = render(view, word.box, 1).pixels;
  c.FPDFPageObj_SetIsActive(style.object, 1);
  return Buffer.compare(withIt, without) !== 0;
}

/** The words that a reader of the page cannot see: an OCR layer behind its scan, or old text that was painted over. */
export function findHidden(view: PageView, words: readonly LayerWord[], drawing: Drawing): Set<LayerWord> {
  const hidden = new Set(words.filter(({ style }) => style.invisible));
  const orders = words.map(({ style }) => drawing.textOrder.get(style.object) ?? Infinity);
  // Testing under an image means decoding it, so icons that touch a word are let be.
  const images = drawing.images.filter(({ box }) => box.width > view.width / 3);
  for (const { box, order } of [...images, ...drawing.covers]) {
    if (Math.min(box.width, box.height) < 4) continue;
    const under = words.filter((word, i) => orders[i]! < order && holdsCentre(box, word.word.box) && !hidden.has(word));
    const step = Math.ceil(under.length / SAMPLES);
    if (under.some((word, i) => i % step === 0 && shows(view, word))) continue;
    for (const word of under) hidden.add(word);
  }
  return hidden;
}

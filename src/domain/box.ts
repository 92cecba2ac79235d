/** A rectangle whose origin is at the top left. Each type that has one documents its coordinate frame and unit. */
export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

/**
 * `[a, b, c, d, e, f]` maps (x, y) to (ax + cy + e, bx + dy + f), as a PDF matrix does. The functions here run for
 * every word of a page, so they destructure it by index, which avoids an iterator.
 */
export type Transform = readonly [number, number, number, number, number, number];

export const right = (box: Box): number => box.x + box.width;
export const bottom = (box: Box): number => box.y + box.height;
export const centreX = (box: Box): number => box.x + box.width / 2;
export const centreY = (box: Box): number => box.y + box.height / 2;

/** The width that two boxes share; negative by the size of the gap between them. */
export const overlapX = (a: Box, b: Box): number => Math.min(right(a), right(b)) - Math.max(a.x, b.x);

/** The height that two boxes share; negative by the size of the gap between them. */
export const overlapY = (a: Box, b: Box): number => Math.min(bottom(a), bottom(b)) - Math.max(a.y, b.y);

/** The same box with its axes swapped, so that code written for rows also serves columns. */
export const transposed = ({ x, y, width, height }: Box): Box => ({ x: y, y: x, width: height, height: width });

/** The smallest box around one or more things. */
export function enclosing(things: readonly { box: Box }[]): Box {
  let left = Infinity;
  let top = Infinity;
  let far = -Infinity;
  let low = -Infinity;
  for (const { box } of things) {
    left = Math.min(left, box.x);
    top = Math.min(top, box.y);
    far = Math.max(far, right(box));
    low = Math.max(low, bottom(box));
  }
  return { x: left, y: top, width: far - left, height: low - top };
}

/** The smallest upright box around the image of `box`. */
export function transformed(box: Box, { 0: a, 1: b, 2: c, 3: d, 4: e, 5: f }: Transform): Box {
  const width = Math.abs(a) * box.width + Math.abs(c) * box.height;
  const height = Math.abs(b) * box.width + Math.abs(d) * box.height;
  const x = centreX(box);
  const y = centreY(box);
  return { x: a * x + c * y + e - width / 2, y: b * x + d * y + f - height / 2, width, height };
}

/** The transform that applies `first`, then `second`. */
export function composed(first: Transform, { 0: a, 1: b, 2: c, 3: d, 4: e, 5: f }: Transform): Transform {
  const { 0: p, 1: q, 2: r, 3: s, 4: t, 5: u } = first;
  return [p * a + q * c, p * b + q * d, r * a + s * c, r * b + s * d, t * a + u * c + e, t * b + u * d + f];
}

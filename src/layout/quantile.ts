/** Reused, because a typed array is quick to sort but slow to allocate. */
let buffer = new Float64Array(1024);

/** The value that `share` of the values lie below, or undefined for an empty list. */
export function quantile(values: readonly number[], share: number): number | undefined {
  if (values.length < 2) return values[0];
  if (values.length > buffer.length) buffer = new Float64Array(2 * values.length);
  buffer.set(values);
  return buffer.subarray(0, values.length).sort()[Math.floor(values.length * share)];
}

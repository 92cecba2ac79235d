/** The kind of record that lists the numbers under which a datasheet's parts are ordered. */
export const ORDERABLES = 'orderables';

/** The columns of such a record. */
export interface Orderable {
  number: string;
  /** The part that it orders. A number with a placeholder may have none. */
  part?: string;
  /** As the datasheet names it. */
  package?: string;
  pins?: number;
}

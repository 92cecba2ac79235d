import type { Page, RawPage } from '../../domain/page.js';
import { findLines } from './lines.js';
import { inReadingOrder } from './reading-order.js';

export function layOut(page: RawPage): Page {
  return { ...page, lines: inReadingOrder(findLines(page)) };
}

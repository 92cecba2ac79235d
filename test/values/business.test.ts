import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { address, postalCluesOf } from '../../src/values/address.js';
import { findIdentifiers, identifier } from '../../src/values/identifier.js';
import { findAmounts, money } from '../../src/values/money.js';
import { findMatches } from '../../src/values/pattern.js';

const textsOf = (text, spans) => spans.map(({ start, end }) => text.slice(start, end));

test.each([
  ['9', '9.00'],
  ['9.5', '9.50'],
  ['.50', '0.50'],
  ['RM9.00', '9.00 MYR'],
  ['$43,456.78', '43456.78 $'],
  ['US$ 1,200', '1200.00 USD'],
  ['1.234,50 €', '1234.50 EUR'],
  ['1.234 EUR', '1234.00 EUR'],
  ["CHF 3'949.75", '3949.75 CHF'],
  ['3 949,75 EUR', '3949.75 EUR'],
  ['Fr. 12.–', '12.00 CHF'],
  ['₹1,23,456.00', '123456.00 INR'],
  ['-£4.20', '-4.20 GBP'],
  ['4.20-', '-4.20'],
  ['(4.20)', '-4.20'],
  ['1O.50', '10.50'],
  ['$28⁵⁰', '28.50 $'],
  ['4.20 CR', '-4.20'],
  ['4.20Cr.', '-4.20'],
  ['4,20 EUR (CR)', '-4.20 EUR'],
  ['CR £4.20', '-4.20 GBP'],
  ['£4.20 in credit', '-4.20 GBP'],
  ['–4.20', '-4.20'],
  ['4.20−', '-4.20'],
  ['<4.20>', '-4.20'],
  ['△1,200', '-1200.00'],
])('%s is %s', (text, value) => {
  expect(money.parse(text)?.value).toBe(value);
});

test.each(['', 'free', '19%', '12.03.2018', '10:45', 'about 5', '1,2345'])('"%s" is no amount', (text) => {
  expect(money.parse(text)).toBeUndefined();
});

test('an amount reads the same as any locale writes it', () => {
  const locale = fc.constantFrom('en-US', 'de-DE', 'de-CH', 'fr-FR', 'en-IN');
  fc.assert(
    fc.property(fc.integer({ min: -1e11, max: 1e11 }), locale, (cents, name) => {
      const printed = (cents / 100).toLocaleString(name, { minimumFractionDigits: 2 });
      expect(money.parse(printed)?.quantity.min).toBe(cents / 100);
    }),
    { seed: 1 },
  );
});

test.each([
  ['4.20 Credit card', [4.2]],
  ['4.20 CRISPS', [4.2]],
  ['4.20 DR', [4.2]],
  ['4.20 CR 9.00', [-4.2, 9]],
  ['3.00–4.20', [3, 4.2]],
  ['Rs 4.20 Cr', []],
])('credit marks are told from other words in "%s"', (text, amounts) => {
  expect(findAmounts(text).map(({ amount }) => amount)).toEqual(amounts);
});

test('a count before a price is read both ways', () => {
  expect(findAmounts('2 100.00').map(({ amount }) => amount)).toEqual([2100, 2, 100]);
});

test('amounts agree unless their figures or their stated currencies differ', () => {
  const truths = ['9', '9.00 EUR', '9.01', '9.00 GBP'];
  expect(truths.map((truth) => money.same('9.00 EUR', truth))).toEqual([true, true, false, false]);
});

test('identifiers come whole and in their groups, without a caption', () => {
  const text = 'Invoice No.2041, ref CR 1805/0201';
  expect(textsOf(text, findIdentifiers(text))).toEqual(['2041', 'CR 1805/0201', '1805/0201']);
  expect([identifier.same('PO-0012', 'po 0012'), identifier.same('PO-0012', 'PO-12')]).toEqual([true, false]);
});

test('a pattern matches whole words only', () => {
  const text = 'PO-123456, XPO-654321 and PO-1234567';
  expect(textsOf(text, findMatches(text, String.raw`PO-\d{6}`))).toEqual(['PO-123456']);
});

test('a pattern that would hang a backtracking engine finishes', () => {
  expect(findMatches(`${'a'.repeat(5000)}!`, '(a+)+b')).toEqual([]);
});

test('an address is one line, and its lines show what they are', () => {
  expect(address.parse('12 Mill Road,\nLeeds LS1 4RT').value).toBe('12 Mill Road, Leeds LS1 4RT');
  const lines = ['Uferweg 40', '63571 Gelnhausen', 'Tel: 0605 1916', 'Acme GmbH'];
  expect(lines.map((line) => postalCluesOf(line)[0])).toEqual(['street', 'postcode', 'contact', 'firm']);
});

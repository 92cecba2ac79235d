import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { Random } from '../../src/domain/random.js';
import { printedNumber } from '../../src/train/generate/patent/identifiers.js';
import { OFFICES } from '../../src/train/generate/patent/offices.js';
import { applicationKey, applicationNumber, findApplicationNumbers } from '../../src/values/application-number.js';
import { findIpcCodes, ipc } from '../../src/values/ipc.js';
import { officeIn, officeOfBanner } from '../../src/values/office.js';
import { withUsSeries } from '../../src/values/us-series.js';
import { patentKey } from '../../src/values/patent-key.js';
import { findPatentNumbers, patentNumber, readPatentNumber } from '../../src/values/patent-number.js';

const drawn = (part) =>
  fc
    .tuple(fc.constantFrom(...OFFICES), fc.integer(), fc.integer({ min: 1980, max: 2030 }))
    .map(([office, seed, year]) => printedNumber(new Random(seed), office[part], new Date(`${year}-06-01`)));

describe('patent numbers', () => {
  test.each([
    ['US 6,571,328 B2', 'US6571328B2'],
    ['U.S. Pat. No. 3,930,306', 'US3930306'],
    ['US 2009/0220659 Al', 'US20090220659A1'],
    ['US2009220659', 'US20090220659'],
    ['Des. 358,530', 'USD358530'],
    ['Re. 23,169', 'USRE23169'],
    ['Plant Pat. 881', 'USPP881'],
    ['USPP881P', 'USPP881P'],
    ['WO 99/13800', 'WO1999013800'],
    ['W0 03/016124 A1', 'WO2003016124A1'],
    ['EP-A- 0 041 931', 'EP0041931A'],
    ['DE 10 2008 005 362 A1', 'DE102008005362A1'],
    ['SI/EP 1295553 T1', 'SI1295553T1'],
    ['JP 05-123456 A', 'JPH05123456A'],
    ['JP-A 51-23456', 'JPS5123456A'],
    ['JP-A- H0 745 678', 'JPH0745678A'],
    ['JP-A- S5 912 345', 'JPS5912345A'],
    ['JP-A- H08 3 699', 'JPH083699A'],
    ['特開平5-123456', 'JPH05123456A'],
    ['JP H12-123456', 'JP2000123456'],
    ['KR 10-2005-0012345 A', 'KR20050012345A'],
    ['KR 0364512 Y1', 'KR200364512Y1'],
    ['TW I456789 B', 'TWI456789B'],
    ['TW 1456789', 'TWI456789'],
    ['TW D123456', 'TWD123456'],
    ['BR PI 0712345-6 A2', 'BRPI0712345A2'],
    ['BR 10 2012 000123-4 A2', 'BR102012000123A2'],
    ['TN 2012000123 A1', 'TN2012000123A1'],
    ['DE 60123456 D1', 'DE60123456D1'],
    ['FR 4321 M', 'FR4321M'],
    ['US-PS 4 123 456', 'US4123456'],
    ['UK 2345678', 'GB2345678'],
    ['us6571328b2', 'US6571328B2'],
  ])('%s is %s', (text, value) => expect(patentNumber.parse(text)).toEqual({ value }));

  test.each(['2018.09.20', '2018-09-20', '20.09.2018'])('a kind code survives the date %s after it', (date) => {
    expect(findPatentNumbers(`DE 10 2017 204 518 A1 ${date}`)[0]).toMatchObject({ number: '102017204518', kind: 'A1' });
  });

  test('one patent is one office and number, and in Japan one kind too', () => {
    const key = (text) => patentKey(readPatentNumber(text));
    expect(key('US 3930306 A')).toBe(key('U.S. Pat. No. 3,930,306'));
    expect(key('EP 2 003 263 A2')).not.toBe(key('US 2,003,263'));
    expect(key('Des. 358,530')).not.toBe(key('US 358,530'));
    expect(key('JP 2996251 A')).not.toBe(key('JP 2996251 B2'));
  });

  test('a number without an office takes the home office, and is marked', () =>
    expect(findPatentNumbers('No. 0 528 758 A1', 'EP')).toEqual([
      { start: 4, end: 16, office: 'EP', number: '0528758', kind: 'A1', bare: true },
    ]));

  test('the canonical form is its own canonical form, and states what was printed', () => {
    const property = fc.property(drawn('publication'), (text) => {
      fc.pre(!text.endsWith('-01-15'));
      const { value } = patentNumber.parse(text);
      expect(patentNumber.parse(value)).toEqual({ value });
      expect(patentNumber.same(value, text)).toBe(true);
    });
    fc.assert(property, { seed: 1, numRuns: 400 });
  });
});

describe('application numbers', () => {
  test("every office's numbers are found whole", () => {
    const property = fc.property(drawn('application'), (text) =>
      expect(findApplicationNumbers(`No.: ${text}; and`).map(({ number }) => number)).toEqual([text]),
    );
    fc.assert(property, { seed: 1, numRuns: 500 });
  });

  test.each([
    ['15 / 920, 173', '15/920,173'],
    ['62/5 13,902', '62/513,902'],
    ['09/919.451', '09/919,451'],
    ['PCTIUS02/36651', 'PCT/US02/36651'],
  ])('%s is corrected to %s', (text, number) => expect(findApplicationNumbers(text)[0].number).toBe(number));

  test('printings of one application share a key', () => {
    expect(applicationKey('US', '201213475396')).toBe(applicationKey('US', '13/475,396'));
    expect(applicationKey('EP', '99120443.9')).toBe(applicationKey('EP', '99120443'));
    expect(applicationKey('WO', 'PCT/AT02/00152')).toBe(applicationKey(undefined, 'PCT/AT2002/000152'));
    expect(applicationKey('IT', 'MI20011974')).not.toBe(applicationKey('IT', 'TO20011974'));
    expect(applicationKey('CH', '75399')).not.toBe(applicationKey('AT', '75399'));
  });

  test.each([
    ['US', '61/648,123', '201261648123 P'],
    ['US', '61/648,123', 'US201261648123'],
    ['WO', 'PCT/US2013/040581', 'PCT/US13/40581'],
    ['EP', '08123456.8', '081234568'],
    ['AT', 'A 1980/01', '19802001'],
    ['AT', 'GM 418/1999', '41899 U'],
    ['CH', '00491/00', '4912000'],
    ['IT', 'MI2001A001234', 'MI20011234'],
    ['IT', 'MI1997A002345', 'MI972345'],
    ['SE', '0701234-5', '0701234'],
    ['GB', '1512345.6', '201512345'],
    ['CN', '2009 1 0123456', '2009101234567'],
    ['DE', '10 2009 012 345.6', '1020090123456'],
  ])('%s %s is also printed as %s', (office, ...printings) => {
    const [first, second] = printings.map((text) => applicationKey(office, findApplicationNumbers(text)[0].number));
    expect(second).toBe(first);
  });

  test.each([
    ['139,759', '1980-04-14', '06/139759'],
    ['123456', '2002-04-16', '10/123456'],
    ['995123', '2001-12-14', '09/995123'],
    ['4321', '2001-11-02', '10/004321'],
    ['212345 P', '2000-06-16', '60/212345'],
    ['20080061234P', '2008-06-13', '61/061234'],
    ['991234 P', '2007-11-30', '60/991234'],
    ['13/475,396', '2012-05-18', '13/475,396'],
  ])('the US serial number %s of %s is %s', (serial, filed, whole) =>
    expect(withUsSeries(serial, filed, false)).toBe(whole),
  );

  test('a check digit counts only where both have one', () => {
    expect(applicationNumber.same('99120443.9', '99120443')).toBe(true);
    expect(applicationNumber.same('99120443.9', '99120443.1')).toBe(false);
  });
});

describe('IPC symbols', () => {
  const codes = (text) => findIpcCodes(text).map(({ code }) => code);

  test.each([
    ['B 08 B 005/02', ['B08B 5/02']],
    ['Int. Cl. 4G06F 13/00', ['G06F 13/00']],
    ['4,491,836 A 1/1985', []],
    ['6/1985 Cole 224/42', []],
    ['H03k 17/22', ['H03K 17/22']],
    ['HO1L 29/O6', ['H01L 29/06']],
    ['B28B 3/20, 17/00;\nB23F\n21/03', ['B28B 3/20', 'B28B 17/00', 'B23F 21/03']],
    ['A47J 31/44 (2006.01) A47J 31/58 (2006.01)', ['A47J 31/44', 'A47J 31/58']],
    ['G06F 9/38 Field of Search 712/23', ['G06F 9/38']],
    ['H99Z 1/00 but not H55Z 1/00, nor 307/279', ['H99Z 1/00']],
  ])('%j', (text, expected) => expect(codes(text)).toEqual(expected));

  test('the small letters of old US pages are read despite OCR errors', () =>
    expect(codes('H011 19/00; H01I 7/00; H02q 15/08; H01q 1/36')).toEqual([
      'H01L 19/00',
      'H01L 7/00',
      'H02G 15/08',
      'H01Q 1/36',
    ]));

  test('the order of a subgroup’s digits matters', () => expect(ipc.same('H01L 29/06', 'H01L 29/60')).toBe(false));
});

describe('offices', () => {
  test('are read from codes, countries and banners', () => {
    expect(['(JP)', 'Fed. Rep. of Germany', 'Calif.'].map(officeIn)).toEqual(['JP', 'DE', undefined]);
    const countries = ['U.S.S.R.', 'German Democratic Rep.', 'Yugoslavia', 'Serbia', 'Tunisia', 'Zimbabwe', '(KE)'];
    expect(countries.map(officeIn)).toEqual(['SU', 'DD', 'YU', 'RS', 'TN', 'ZW', 'KE']);
    expect(officeIn('Memphis, TN')).toBeUndefined();
    expect(officeOfBanner('REPUBLIKA SLOVENIJA\nTranslation of a European patent')).toBe('SI');
  });
});

test('no text makes a finder throw or point outside it', () => {
  const text = fc.string({ unit: fc.constantFrom(...'0123456789 ,./-ABCEPSTUWOl\t\n()'), maxLength: 60 });
  const property = fc.property(text, (printed) => {
    for (const find of [findPatentNumbers, findApplicationNumbers, findIpcCodes]) {
      let reached = 0;
      for (const { start, end } of find(printed)) {
        expect(reached <= start && start < end && end <= printed.length).toBe(true);
        reached = end;
      }
    }
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});

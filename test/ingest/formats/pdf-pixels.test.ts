import { afterAll, describe, expect, test } from '@jest/globals';
import { displayBox, pageText } from '../../../src/domain/page.js';
import { Pipeline } from '../../../src/pipeline/pipeline.js';
import {
  imageObject,
  pdf,
  printed,
  readFile,
  scratchFolder,
  standardFont,
  text,
  toUnicode,
  wordsOf,
} from './fixtures.js';

const { write } = scratchFolder();
const pipeline = await Pipeline.open({ jobs: 1 });
afterAll(() => pipeline.close());

const BODY = Array.from({ length: 8 }, (_, line) =>
  text('These words are a sound text layer', 60, 400 - 14 * line),
).join('');
const RATINGS =
  text('Storage temperature range -65 to 150', 10, 780, { size: 12 }) +
  text('Power dissipation 500 mW', 10, 762, { size: 12 });

/** The top left of a page with this content, as an image object. */
async function pictured(content, width, height) {
  const objects = [imageObject(await printed(pdf(content), { x: 0, y: 0, width, height }, 3))];
  return { resources: '/XObject << /I 3 0 R >>', objects };
}
const picture = (x, y, width, height) => `q ${width} 0 0 ${height} ${x} ${y} cm /I Do Q\n`;
const read = (contents, parts) => pipeline.read(write('pixels.pdf', pdf(contents, parts)));

test('a table pasted as a picture is read, in its place, on any page', async () => {
  const [, page] = await read([BODY, BODY + picture(100, 500, 230, 50)], await pictured(RATINGS, 230, 50));
  expect(page.source).toBe('mixed');
  expect(pageText(page)).toMatch(/Storage temperature range [-−–]65 to 150\nPower dissipation 500 mW/);
  const { x, y } = displayBox(page, page.words.find((word) => word.text === 'Storage').box);
  expect([x, y]).toEqual([expect.closeTo(110 / 600, 2), expect.closeTo(261 / 800, 2)]);
});

test('a picture that pages repeat is read once, and its words are placed on each', async () => {
  const pages = [100, 200].map((x) => BODY + picture(x, 500, 230, 50)).concat(BODY + picture(100, 500, 260, 50));
  let readings = 0;
  const readRegion = async () => ({
    words: [{ text: `reading${++readings}`, box: { x: 6, y: 6, width: 90, height: 30 }, confidence: 1 }],
    rules: [],
  });
  const file = write('repeated.pdf', pdf(pages, await pictured(RATINGS, 230, 50)));
  const words = (await readFile(file, { scanReader: async () => ({ readRegion }) })).map((page) => page.words.at(-1));
  expect(words.map(({ text, box }) => `${text} ${Math.round(box.x)}`)).toEqual([
    'reading1 100',
    'reading1 200',
    'reading2 100',
  ]);
});

test('a picture of print in another script is reported, and the page keeps its text', async () => {
  const block = async (words, font) => {
    const rows = Array.from({ length: 12 }, (_, row) => text(words, 10, 785 - 14 * row, { font })).join('');
    const content = pdf(rows, { fonts: `/S ${standardFont('Symbol')}` });
    const objects = [imageObject(await printed(content, { x: 0, y: 0, width: 340, height: 180 }, 3))];
    return (await read(BODY + picture(60, 550, 340, 180), { resources: '/XObject << /I 3 0 R >>', objects }))[0];
  };
  const greek = await block('h balbida anoigei otan h piesh ston lebhta auxanetai', 'S');
  expect(greek.error).toEqual({ code: 'ILLEGIBLE_PICTURE', message: expect.stringContaining('--lang') });
  expect(pageText(greek)).toContain('These words are a sound text layer');
  expect((await block('the valve opens when the pressure in the boiler rises', 'F')).error).toBeUndefined();
});

test('a logo is read on the first page, unless the text names the issuer', async () => {
  const logo = await pictured(text('NORVANE', 5, 778, { font: 'B', size: 22 }), 120, 30);
  const pages = await read(Array(2).fill(BODY + picture(40, 740, 120, 30)), logo);
  expect(pages.map((page) => wordsOf(page).includes('NORVANE'))).toEqual([true, false]);
  const signed = pdf(BODY + picture(40, 740, 120, 30) + text('Norvane Semiconductor, Inc.', 60, 30), logo);
  expect((await readFile(write('signed.pdf', signed)))[0].source).toBe('text');
});

test('a captioned drawing and a picture without letters are not sent to OCR', async () => {
  const figure = pdf(BODY + picture(100, 500, 230, 50) + text('Figure 1', 180, 485), await pictured(RATINGS, 230, 50));
  const drawing = pdf(
    BODY + picture(100, 500, 230, 50),
    await pictured('10 760 m 60 800 150 740 220 795 c S', 230, 50),
  );
  for (const bytes of [figure, drawing]) expect((await readFile(write('figure.pdf', bytes)))[0].source).toBe('text');
});

test('sideways words of a scrambled font are read from their pixels', async () => {
  const parts = {
    fonts: `/G ${standardFont('Helvetica', '/ToUnicode 3 0 R')}`,
    objects: [toUnicode((code) => 0x4e00 + code)],
  };
  const [page] = await read(`${BODY} 0 1 -1 0 400 500 cm ${text('Peak 75 V', 0, 0, { font: 'G' })}`, parts);
  const turned = page.words.filter(({ turns }) => turns === 1).sort((a, b) => b.box.y - a.box.y);
  expect(turned.map(({ text }) => text).join(' ')).toBe('Peak 75 V');
});

test.each([
  ['Chinese', (code) => 0x4e00 + code],
  ['Cyrillic', (code) => 0x3e0 + code],
  ['accented letters', (code) => 0xa0 + code],
  ['other Latin letters', (code) => 65 + ((code * 7) % 26) + (code % 2) * 32],
])('words of a font that is wrongly mapped to %s are read from their pixels', async (_, mapping) => {
  const parts = { fonts: `/G ${standardFont('Helvetica', '/ToUnicode 3 0 R')}`, objects: [toUnicode(mapping)] };
  const [page] = await read(BODY + text('Peak reverse voltage 75 V', 60, 600, { font: 'G' }), parts);
  expect(pageText(page).split('\n')).toEqual([
    'Peak reverse voltage 75 V',
    ...Array(8).fill('These words are a sound text layer'),
  ]);
});

describe('a font with a wrong Unicode mapping', () => {
  const scrambled = (code) => (code < 58 ? 48 + ((code * 3 + 5) % 10) : (code & 96) + 1 + ((code * 7) % 26));
  const exchanged = (code) => ({ 52: 55, 55: 52 })[code] ?? code;

  test.each([
    ['shifted by 3', 'Helvetica', (code) => code + 3, 'Peak voltage 400 V', 'text'],
    [
      'with an alphabet that wraps around',
      'Times-Roman',
      (code) => (code > 96 ? 97 + ((code - 94) % 26) : code),
      'maximum reverse delay',
      'mixed',
    ],
    ['in one slanted word', 'Helvetica-BoldOblique', scrambled, 'VM4107', 'mixed'],
    ['in capitals alone', 'Times-Bold', scrambled, 'NORVANE', 'mixed'],
    ['in digits alone', 'Helvetica', (code) => (code < 58 ? scrambled(code) : code), 'Voltage 250 V', 'mixed'],
    ['in two digits', 'Courier', exchanged, 'Voltage 470 V', 'mixed'],
  ])('%s gives what is drawn', async (_, name, mapping, drawn, source) => {
    const parts = { fonts: `/G ${standardFont(name, '/ToUnicode 3 0 R')}`, objects: [toUnicode(mapping)] };
    const [page] = await read(BODY + text(drawn, 60, 600, { font: 'G' }), parts);
    expect([page.lines[0].text, page.source]).toEqual([drawn, source]);
  });

  test.each([0x28, 0x26, 0x12e, 0xe001])('of a ligature to %i gives the ligature’s letters', async (mappedTo) => {
    const entries = '/Encoding << /Differences [35 /fi] >> /ToUnicode 3 0 R';
    const objects = [toUnicode((code) => (code === 35 ? mappedTo : code))];
    const parts = { fonts: `/G ${standardFont('Times-Roman', entries)}`, objects };
    const [page] = await read(BODY + text('Fast Recti#er Diode', 60, 600, { font: 'G' }), parts);
    expect(page.lines[0].text).toBe('Fast Rectifier Diode');
  });
});

const OLD_LAYER = Array.from({ length: 12 }, (_, line) =>
  text('St0rage ternperature 65 lI2', 10, 780 - 18 * line),
).join('');
const SCAN = picture(0, 0, 600, 800);

test.each([
  ['an invisible OCR layer', `${SCAN} 3 Tr ${OLD_LAYER}`, []],
  ['an OCR layer behind it', OLD_LAYER + SCAN, []],
  ['a watermark as its only text', SCAN + text('www.sheets.example', 60, 30), ['www.sheets.example']],
])('a scan with %s is read again by OCR', async (_, content, kept) => {
  const [page] = await read(content, await pictured(RATINGS, 600, 800));
  const lines = pageText(page).replace(/[−–]/, '-').split('\n');
  expect(lines).toEqual(['Storage temperature range -65 to 150', 'Power dissipation 500 mW', ...kept]);
});

test('a scan that was retyped in part gives both parts, with its split numbers joined', async () => {
  const retyped = SCAN + BODY + text('PCT/US20', 60, 600) + text('18/0386', 110, 600) + text('Fig. 1', 60, 500);
  const [page] = await read(retyped, await pictured(RATINGS, 600, 800));
  expect(wordsOf(page)).toEqual(expect.arrayContaining(['Storage', 'PCT/US2018/0386']));
});

test('text under a see-through picture is trusted', async () => {
  const parts = await pictured('', 60, 80);
  const [page] = await readFile(
    write(
      'veiled.pdf',
      pdf(`${BODY} /V gs ${SCAN}`, { ...parts, resources: `${parts.resources} /ExtGState << /V << /ca 0.2 >> >>` }),
    ),
  );
  expect([page.source, page.words.length]).toEqual(['text', 56]);
});

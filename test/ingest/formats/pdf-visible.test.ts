import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { formatOf } from '../../../src/ingest/formats/formats.js';
import { noOcr, pdf, readFile, scratchFolder, standardFont, stream, text, toUnicode, wordsOf } from './fixtures.js';

const { write } = scratchFolder();
const FONTS = `/Resources << /Font << /F ${standardFont('Helvetica')} >> >>`;
const form = (content, entries = '') => stream(content, `/Subtype /Form /BBox [0 0 600 800] ${FONTS} ${entries}`);
const OLD = text('650', 100, 700);
const NEW = text('400', 100, 700);
const COVER = '97 696 24 14 re f';

/** Layer 3 is off and layer 4 on. Further objects are numbered from 9. */
async function read(content, { objects = [], resources = '', page = '', catalog = '', fonts = '' } = {}) {
  const file = pdf(text('Voltage', 40, 700) + content, {
    page,
    fonts,
    catalog: `/OCProperties << /OCGs [3 0 R 4 0 R] /D << /OFF [3 0 R] >> >> ${catalog}`,
    objects: [
      '<< /Type /OCG /Name (old) >>',
      '<< /Type /OCG /Name (new) >>',
      stream('\xff', '/Subtype /Image /Width 1 /Height 1 /ColorSpace /DeviceGray /BitsPerComponent 8'),
      form(`1 g ${COVER}`),
      form(OLD, '/OC 3 0 R'),
      form('1 g 0 0 90 800 re f', '/Group << /S /Transparency /CS /DeviceGray >>'),
      ...objects,
    ],
    resources: `/Properties << /Off 3 0 R /On 4 0 R /Both << /Type /OCMD /OCGs [3 0 R 4 0 R] /P /AllOn >> >>
      /XObject << /Patch 5 0 R /Cover 6 0 R /Layered 7 0 R /Extra 9 0 R >>
      /ExtGState << /Clear << /ca 0 >> /Veil << /ca 0.4 >> /Multiply << /BM /Multiply >>
        /Mask << /SMask << /S /Luminosity /G 8 0 R >> >> >> ${resources}`,
  });
  return (await readFile(write('page.pdf', file)))[0];
}
const shown = async (content, parts?) => wordsOf(await read(content, parts)).join(' ');
const annotated = (entries, ...objects) => ({ page: '/Annots [9 0 R]', objects: [`<< ${entries} >>`, ...objects] });

describe('text that does not show', () => {
  test.each([
    ['under a white box', `${OLD} 1 g ${COVER}`],
    ['under a page-sized fill that is clipped to it', `${OLD} 97 696 24 14 re W n 1 g 0 0 600 800 re f`],
    [
      'black on black, under a page-sized fill that is clipped away',
      `${COVER} q 0 0 9 9 re W n 1 g 0 0 600 800 re f Q ${OLD}`,
    ],
    ['under a black box', `${OLD} ${COVER}`],
    ['under a box that leaves its tops', `${OLD} 1 g 97 696 24 9.5 re f`],
    ['under an oval', `${OLD} 0 1 0 rg 92 704 m 92 718 126 718 126 704 c 126 690 92 690 92 704 c f`],
    ['under a marker pen', `${OLD} 9 w 98 704 m 119 704 l S`],
    ['under a picture', `${OLD} q 24 0 0 14 97 696 cm /Patch Do Q`],
    ['under a form', `${OLD} /Cover Do`],
    ['white', `1 g ${OLD}`],
    ['nearly white', `0.98 g ${OLD}`],
    ['black on black', `${COVER} ${OLD}`],
    ['blue on blue', `0 0 0.8 rg ${COVER} ${OLD}`],
    ['transparent', `/Clear gs ${OLD}`],
    ['masked', `/Mask gs ${OLD}`],
    ['unpainted', `3 Tr ${OLD}`],
    ['only a clip', `7 Tr ${OLD}`],
    ['clipped away', `0 0 90 800 re W n ${OLD}`],
    ['in a hole of its clip', `0 0 600 800 re 97 696 24 14 re W* n ${OLD}`],
    ['a speck', text('650', 100, 700, { size: 0.8 })],
    ['in a layer that is off', `/OC /Off BDC ${OLD} EMC`],
    ['in a layer within one that is off', `/OC /Off BDC /OC /On BDC ${OLD} EMC EMC`],
    ['in need of two layers, one of them off', `/OC /Both BDC ${OLD} EMC`],
    ['a form in a layer that is off', '/Layered Do'],
  ])('is left out when %s, and what is typed over it is kept', async (_, content) => {
    expect(await shown(`q ${content} Q`)).toBe('Voltage');
    expect(await shown(`q ${content} Q 1 0 0 rg ${NEW}`)).toBe('Voltage 400');
  });

  test('is left out on a large picture of its colour, and under a part of a picture that fills the page', async () => {
    const IMAGE = '/Subtype /Image /Width 400 /Height 400';
    const dark = stream('\0'.repeat(160_000), `${IMAGE} /ColorSpace /DeviceGray /BitsPerComponent 8`);
    const behind = `q 300 0 0 300 90 450 cm /Extra Do Q ${OLD} 1 g ${text('400', 130, 700)}`;
    expect(await shown(behind, { objects: [dark] })).toBe('Voltage 400');
    const rows = Array.from({ length: 400 }, (_, y) =>
      (y > 40 && y < 55 ? '\xff'.repeat(8) + '\0\0\0' : '').padEnd(50, '\xff'),
    );
    const stencil = stream(rows.join(''), `${IMAGE} /ImageMask true`);
    const body = text('word '.repeat(40), 10, 100, { size: 5 });
    expect(await shown(`${OLD} ${body} 600 0 0 800 0 0 cm /Extra Do`, { objects: [stencil] })).not.toContain('650');
  });

  test.each(['0', '1'])(
    'is left out under blocks of grey %s, and what is typed on white ones is kept',
    async (grey) => {
      const parts = {
        fonts: `/G ${standardFont('ZapfDingbats', '/ToUnicode 9 0 R')}`,
        objects: [toUnicode(() => 0x2588)],
      };
      const blocks = `${OLD} ${grey} g ${text('nnn', 99, 700, { font: 'G' })} 0 g ${text('400', 101, 700)}`;
      expect(await shown(blocks, parts)).toBe(grey === '1' ? 'Voltage 400' : 'Voltage');
    },
  );

  test('is left out under a clipped fill in a form that is moved and scaled', async () => {
    const cover = form('97 96 24 14 re W n 1 g 0 0 600 800 re f', '/Matrix [2 0 0 2 300 1200]');
    expect(await shown(`${OLD} 0.5 0 0 0.5 -150 0 cm /Extra Do`, { objects: [cover] })).toBe('Voltage');
  });

  test('is left out when it is white and lies on the value', async () =>
    expect(await shown(`${NEW} 1 g ${OLD}`)).toBe('Voltage 400'));

  test('is left out beyond the crop box', async () =>
    expect(await shown(OLD, { page: '/CropBox [0 0 95 800]' })).toBe('Voltage'));

  test('never takes a character from the value that replaced it', async () => {
    const value = fc.stringMatching(/^[04]{1,3}$/);
    const property = fc.asyncProperty(fc.array(value, { minLength: 2, maxLength: 4 }), async (values) => {
      const typed = values.map((each) => `1 g ${COVER} 0 g ${text(each, 100, 700)}`);
      expect(await shown(typed.join(''))).toBe(`Voltage ${values.at(-1)}`);
    });
    await fc.assert(property, { seed: 1, numRuns: 30 });
  });

  test('may be the middle of a masked form', async () => {
    const parts = {
      objects: [form(text('a', 10, 650) + text('b', 200, 650) + text('c', 30, 650) + text('d', 30, 630))],
    };
    expect(wordsOf(await read('/Mask gs /Extra Do', parts)).sort()).toEqual(['Voltage', 'a', 'c', 'd']);
  });

  test('may be a part of a line', async () => {
    const line = text('max 40 V', 77.8, 700);
    expect(await shown(`${line} 1 g 99 696 13.5 14 re f 0 g ${text('45', 99.5, 700)}`)).toBe('Voltage max 45 V');
    expect(await shown(`0 0 126 800 re W n ${text('at sea level', 100, 700)}`)).toBe('Voltage at sea');
  });
});

describe('text that shows', () => {
  test.each([
    ['white on a dark band', `0 0 0.5 rg ${COVER} 1 g ${NEW}`],
    ['red on a green as bright', `0 0.5 0 rg ${COVER} 1 0 0 rg ${NEW}`],
    ['light grey', `0.85 g ${NEW}`],
    ['highlighted', `${NEW} /Multiply gs 1 1 0 rg ${COVER}`],
    ['under a translucent cover', `${NEW} /Veil gs 1 g ${COVER}`],
    ['framed afterwards', `${NEW} 90 690 40 30 re 93 693 34 24 re f*`],
    ['under a cover in a layer that is off', `${NEW} /OC /Off BDC 1 g ${COVER} EMC`],
    ['in a layer that is on', `/OC /On BDC ${NEW} EMC`],
    ['outlined', `1 g 1 Tr ${NEW}`],
    [
      'white within a contour',
      `1 g ${NEW} 100 700 m 105 700 l 111 701 l 116.5 700 l 116.5 707 l 108 706 l 100 707 l h S`,
    ],
    ['painted through', `q 7 Tr ${NEW} ${COVER} Q`],
    ['drawn in slices', [700, 702.5, 705].map((y) => `q 90 ${y} 40 3.1 re W n ${NEW} Q`).join(' ')],
  ])('is kept when %s', async (_, content) => expect(await shown(content)).toBe('Voltage 400'));
});

describe('a strike', () => {
  const both = OLD + text('400', 130, 700);

  test.each([
    ['a line', '99 703 m 118 703 l S'],
    ['a thin box', '100 702.6 16.7 0.6 re f'],
    ['two lines', '0.4 w 100 702 m 117 702 l 100 704 m 117 704 l S'],
    ['a slanted line', '99 700 m 118 707 l S'],
    ['a line by hand', '99 702 m 103 704 l 107 702 l 111 704 l 115 702 l 118 704 l S'],
    ['a row of X', text('XXX', 99, 700)],
    ['a row of hyphens', text('-----', 100, 700)],
  ])('by %s removes the struck value, and is not kept as a rule', async (_, strike) =>
    expect(await read(both + strike)).toMatchObject({ words: [{ text: 'Voltage' }, { text: '400' }], rules: [] }),
  );

  test('is not a pair of equals signs that a formula sets apart', async () =>
    expect(await shown(`BT /F 10 Tf 90 700 Td [(=) -2500 (=)] TJ ET ${NEW}`)).toBe('Voltage = 400 ='));

  test('removes a whole row', async () =>
    expect(await shown(`${text('Current', 40, 680)} ${text('5 A', 400, 680)} 36 683 m 440 683 l S`)).toBe('Voltage'));

  test.each([
    ['an underline', '99 698.5 m 118 698.5 l S'],
    ['the bar over a pin’s name', '100 708.3 m 117 708.3 l S'],
    ['a grid line that runs on', '80 703 m 300 703 l S'],
    ['a line in a layer that is off', '/OC /Off BDC 99 703 m 118 703 l S EMC'],
    ['a line that the label’s background covers', `92 703 m 125 703 l S 1 g ${COVER} 0 g`],
  ])('is not %s', async (_, line) => expect(await shown(`${line} ${NEW}`)).toBe('Voltage 400'));
});

describe('an annotation', () => {
  const PLACE = '/Rect [97 696 121 710] /QuadPoints [99 708 118 708 99 698 118 698]';
  const note = (entries) =>
    annotated(
      `/Rect [200 690 300 710] /AP << /N 10 0 R >> ${entries}`,
      stream(text('PAID', 12, 5), `/Subtype /Form /BBox [10 0 110 20] /Matrix [1 0 0 1 7 7] ${FONTS}`),
    );

  test.each([
    ['/Subtype /Square /IC [0 0 0]', 'Voltage'],
    ['/Subtype /Square /C [1 0 0]', 'Voltage 650'],
    ['/Subtype /Square /IC [0 0 0] /F 2', 'Voltage 650'],
    ['/Subtype /Highlight /C [0 0 0]', 'Voltage'],
    ['/Subtype /Highlight /C [1 1 0]', 'Voltage 650'],
    ['/Subtype /StrikeOut /C [1 0 0]', 'Voltage'],
    ['/Subtype /Underline /C [1 0 0]', 'Voltage 650'],
  ])('%s leaves "%s"', async (entries, left) => expect(await shown(OLD, annotated(`${entries} ${PLACE}`))).toBe(left));

  test.each(['/Subtype /Stamp', '/Subtype /FreeText'])('%s is read in its place', async (entries) =>
    expect((await read('', note(entries))).words[1]).toMatchObject({ text: 'PAID', box: { x: 202, y: 97.5 } }),
  );

  test.each(['/F 2', '/F 32'])('with %s is not read', async (entries) =>
    expect(await shown('', note(`/Subtype /FreeText ${entries}`))).toBe('Voltage'),
  );

  test.each([
    ['3 0 R', 'Voltage'],
    ['4 0 R', 'Voltage PAID'],
    ['<< /Type /OCMD /OCGs [3 0 R 4 0 R] /P /AllOn >>', 'Voltage'],
  ])('in the layer %s leaves "%s", also when it is written inline in /Annots', async (layer, left) => {
    const parts = note(`/Subtype /Stamp /OC ${layer}`);
    expect(await shown('', parts)).toBe(left);
    expect(await shown('', { ...parts, page: `/Annots [${parts.objects[0]}]` })).toBe(left);
  });

  test('that marks a redaction hides text only by its own appearance', async () => {
    const black = stream('0 0 9 9 re f', '/Subtype /Form /BBox [0 0 9 9]');
    expect(await shown(OLD, annotated(`/Subtype /Redact ${PLACE} /AP << /N 10 0 R >>`, black))).toBe('Voltage');
    expect(await shown(OLD, annotated(`/Subtype /Redact ${PLACE}`))).toBe('Voltage 650');
  });

  test('keeps a slanted phrase together', async () => {
    const stamp = form(`0.87 0.5 -0.5 0.87 200 300 cm ${text('PAID IN FULL', 0, 0)}`);
    const page = await read('', annotated('/Subtype /Stamp /Rect [0 0 600 800] /AP << /N 10 0 R >>', stamp));
    expect(wordsOf(page)).toContain('PAID IN FULL');
  });

  test('leaves a layer off', async () =>
    expect(await shown(`/OC /Off BDC ${OLD} EMC`, note('/Subtype /Stamp'))).toBe('Voltage PAID'));

  test('is there each time that its page is read', async () => {
    const file = pdf('', {
      page: '/Annots [3 0 R]',
      objects: ['<< /Subtype /Stamp /Rect [0 0 600 800] /AP << /N 4 0 R >> >>', form(NEW)],
    });
    const source = await (await formatOf('application/pdf').load())(write('twice.pdf', file), { scanReader: noOcr });
    expect([wordsOf(await source.readPage(1)), wordsOf(await source.readPage(1))]).toEqual([['400'], ['400']]);
    source.close();
  });
});

describe('a field', () => {
  const field = (entries, appearance) => ({
    ...annotated(
      `/Subtype /Widget /T (a) /DA (/F 10 Tf 0 g) /Rect [100 695 260 711] /AP << /N 10 0 R >> ${entries}`,
      stream(appearance, `/Subtype /Form /BBox [0 0 160 16] ${FONTS}`),
    ),
    catalog: '/AcroForm << /Fields [9 0 R] >>',
  });
  const FORMAT = '/AA << /F << /S /JavaScript /JS (AFNumber_Format\\(2\\)) >> >>';

  test.each([
    ['/FT /Tx /V (28.50)', '91.70', '28.50'],
    ['/FT /Tx /V (28.50)', '', '28.50'],
    ['/FT /Tx /V ()', '91.70', ''],
    ['/FT /Tx', '91.70', '91.70'],
    ['/FT /Tx /V <feff0035002003a9>', '4 ?', '5 Ω'],
    [`/FT /Tx /V (1228.5) ${FORMAT}`, '$1,228.50', '$1,228.50'],
    [`/FT /Tx /V (28.5) ${FORMAT}`, '$91.70', '28.5'],
    [`/FT /Tx /V (400) ${FORMAT}`, '40', '400'],
    [`/FT /Tx /V (2024-05-23) ${FORMAT}`, '23 May 2024', '23 May 2024'],
    ['/FT /Tx /Ff 8192 /V (secret)', '******', '******'],
    ['/FT /Ch /Ff 131072 /V (b) /Opt [[(a) (SOT-23)] [(b) (TO-92)]]', 'SOT-23', 'TO-92'],
  ])('%s that appears as "%s" gives "%s"', async (entries, appearance, value) =>
    expect(await shown('', field(entries, text(appearance, 2, 5)))).toBe(`Voltage ${value}`.trim()),
  );

  test.each([
    ['14-03-2023', '14-03-2023'],
    ['47.30', '47.30'],
    ['76543210', '7 6 5 4 3 2 1 0'],
  ])('that was flattened to the cells %s gives "%s"', async (value, words) => {
    const cells = [...value].map((each, i) => `${100 + 16 * i} 695 16 16 re S ${text(each, 105 + 16 * i, 700)}`);
    expect(await shown(cells.join(''))).toBe(`Voltage ${words}`);
  });

  test('in a comb is one word, with no rule through it', async () => {
    const cells = [...'1N4148'].map((letter, i) => `${16 * i} 0 16 16 re S ${text(letter, 16 * i + 5, 5)}`);
    const page = await read('', field('/FT /Tx /Ff 16777216 /MaxLen 10 /V (1N4148)', cells.join('')));
    expect(wordsOf(page)).toEqual(['Voltage', '1N4148']);
    expect(page.rules.filter(({ x, width }) => width < 1 && x > 101)).toEqual([]);
  });
});

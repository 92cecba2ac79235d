import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { PDFDocument } from 'pdf-lib';
import { displayBox } from '../../../src/domain/page.js';
import { pdf, readFile, scratchFolder, standardFont, stream, text, toUnicode, wordsOf } from './fixtures.js';
import { lockedPdf } from './locked-pdf.js';

const { write } = scratchFolder();
const read = async (content, parts?) => (await readFile(write('page.pdf', pdf(content, parts))))[0];
const near = (box, tolerance = 0.1) =>
  Object.fromEntries(
    Object.entries(box).map(([key, value]) => [key, expect.closeTo(value as number, -Math.log10(2 * tolerance))]),
  );

test('a page keeps the hosts of its links, and the first one the file’s author', async () => {
  const link = (action) => `<< /Subtype /Link /Rect [0 0 50 50] /A << ${action} >> >>`;
  const addresses = ['https://www.Korvex.test/a', 'http://www.korvex.test', 'mailto:sales@korvex.example', 'file:///a'];
  const links = [...addresses.map((address) => link(`/S /URI /URI (${address})`)), link('/S /Named /N /NextPage')];
  const parts = {
    page: `/Annots [${links.join(' ')}]`,
    objects: ['<< /Author (Korvex Ltd) >>'],
    trailer: '/Info 3 0 R',
  };
  const pages = await readFile(write('linked.pdf', pdf([text('One', 100, 700), text('Two', 100, 700)], parts)));
  const hosts = ['www.korvex.test', 'korvex.example'];
  expect(pages.map(({ author, linkedHosts }) => [author, linkedHosts])).toEqual([
    ['Korvex Ltd', hosts],
    [undefined, hosts],
  ]);
});

describe('words', () => {
  test('have a box of their type’s height, whatever their ink', async () => {
    const page = await read(text('was', 100, 700) + text('Typ', 200, 700, { font: 'B' }));
    expect(page).toMatchObject({ number: 1, width: 600, height: 800, source: 'text' });
    expect(page.words).toEqual([
      { text: 'was', confidence: 1, box: near({ x: 100, y: 92.5, width: 17.8, height: 9.6 }) },
      { text: 'Typ', confidence: 1, bold: true, box: near({ x: 200, y: 92.5, width: 17.8, height: 9.6 }) },
    ]);
  });

  test.each([
    ['kerned', 'BT /F 10 Tf 100 700 Td [(Sch) 40 (ott) -60 (ky) -280 (diode)] TJ ET', ['Schottky', 'diode']],
    ['split by a space that takes no room', 'BT /F 10 Tf 100 700 Td [(Schott ) 278 (ky)] TJ ET', ['Schottky']],
    ['drawn out of order', text('A', 105.8, 700) + text('far', 300, 500) + text('\\265', 100, 700), ['µA', 'far']],
    ['printed twice to look bold', text('Max', 100, 700) + text('x', 9, 9) + text('Max', 100.3, 700.2), ['x', 'Max']],
    [
      'printed twice, once in part',
      text('Low', 100, 700) + text('x', 9, 9) + text('Low-level', 100, 700),
      ['x', 'Low-level'],
    ],
    ['letter-spaced', 'BT /F 10 Tf 3 Tc 100 700 Td (MAXIMUM RATINGS) Tj ET', ['MAXIMUM', 'RATINGS']],
    ['spaced out with spaces', text('F E A T U R E S', 100, 700), ['FEATURES']],
    ['digits in a row', text('1 2 3 4 5', 100, 700), ['1', '2', '3', '4', '5']],
    ['accented as TeX does', 'BT /F 10 Tf 100 700 Td [(M) -110 (\\250) 443 (uller)] TJ ET', ['Müller']],
    ['broken at a line’s end', text('semi-', 100, 700) + text('conductor', 100, 688), ['semi-', 'conductor']],
    ['led by a bullet and dots', text('\\225Voltage........20V', 100, 700), ['•', 'Voltage', '........', '20V']],
    ['slanted by their matrix', 'BT /F 10 Tf 1 0 0.22 1 100 700 Tm [(C22C) -280 (38/00)] TJ ET', ['C22C', '38/00']],
    ['given an ordinal mark for a degree sign', text('150\\272C', 100, 700), ['150°C']],
    ['off the page', text('in', 100, 700) + text('out', 700, 700), ['in']],
    ['painted over', `${text('75', 100, 700)} 1 g 95 695 40 20 re f 0 g ${text('100', 101, 701)}`, ['100']],
    [
      'under a cover that is clipped away',
      `${text('75', 100, 700)} q 90 690 8 8 re W n 1 g 95 695 40 20 re f Q`,
      ['75'],
    ],
  ])('come out whole when %s', async (_, content, expected) => {
    expect(wordsOf(await read(content))).toEqual(expected);
  });

  test('stay apart where italic letters lean over a narrow space', async () => {
    const fonts = `/I ${standardFont('Helvetica-BoldOblique')}`;
    expect(wordsOf(await read('BT /I 10 Tf 100 700 Td [(H01F) -220 (1/16)] TJ ET', { fonts }))).toEqual([
      'H01F',
      '1/16',
    ]);
  });

  test('keep a subscript apart, in a smaller box', async () => {
    const { words } = await read(text('V', 100, 700) + text('CEO', 106.7, 698, { size: 7 }));
    expect(words.map(({ text, box }) => [text, Math.round(box.height)])).toEqual([
      ['V', 10],
      ['CEO', 7],
    ]);
  });

  test('survive any order of drawing', async () => {
    const word = fc.stringMatching(/^[A-Za-z0-9][A-Za-z0-9.+-]{1,7}$/);
    const cells = fc.uniqueArray(fc.record({ word, cell: fc.nat(59) }), { selector: ({ cell }) => cell, minLength: 1 });
    const property = fc.asyncProperty(cells, async (drawn) => {
      const page = await read(
        drawn.map(({ word, cell }) => text(word, 20 + 95 * (cell % 6), 700 - 12 * Math.floor(cell / 6))).join(''),
      );
      expect(wordsOf(page).sort()).toEqual(drawn.map(({ word }) => word).sort());
    });
    await fc.assert(property, { seed: 1, numRuns: 60 });
  });

  test('include what was typed into a form', async () => {
    const form = await PDFDocument.create();
    const field = form.getForm().createTextField('part');
    field.setText('1N4148');
    field.addToPage(form.addPage(), { x: 100, y: 700, height: 16 });
    expect(wordsOf((await readFile(write('form.pdf', await form.save())))[0])).toEqual(['1N4148']);
  });

  test('include a field that has only a value, on a page that keeps the size and fonts that it inherits', async () => {
    const page = await read(text('Part', 9, 790, { font: 'B' }), {
      objects: ['<< /Subtype /Widget /FT /Tx /T (part) /V (1N4148) /DA (/F 10 Tf 0 g) /Rect [100 400 200 420] >>'],
      page: '/Annots [3 0 R]',
      catalog: `/AcroForm << /Fields [3 0 R] /DR << /Font << /F ${standardFont('Helvetica')} >> >> >>`,
    });
    expect(page).toMatchObject({ width: 600, height: 800, words: [{ text: 'Part', bold: true }, { text: '1N4148' }] });
  });
});

describe('frames', () => {
  test.each([
    [0, { x: 0.1, y: 0.0708 }],
    [90, { x: 0.9132, y: 0.1 }],
    [180, { x: 0.8644, y: 0.9132 }],
    [270, { x: 0.0708, y: 0.8644 }],
  ])('a cropped page with /Rotate %i is upright, and its boxes map to the display', async (angle, corner) => {
    const page = await read(text('was', 100, 700), { page: `/CropBox [50 150 550 750] /Rotate ${angle}` });
    expect(page).toMatchObject({ width: 500, height: 600, words: [{ box: near({ x: 50, y: 42.5 }) }] });
    expect(page.words[0].sideways).toBeUndefined();
    expect(displayBox(page, page.words[0].box)).toMatchObject(near(corner, 0.001));
  });

  test('a long sideways table leaves the page upright under its title', async () => {
    const rows = [0, 1, 2].map((row) => text('Peak repetitive reverse voltage 400 V', 100, -100 - 14 * row)).join('');
    const page = await read(`${text('VM4107', 50, 750, { size: 20 })} 0 1 -1 0 0 0 cm ${rows}`);
    expect(wordsOf(page)).toHaveLength(19);
    for (const { text, turns } of page.words) expect(turns).toBe(text === 'VM4107' ? undefined : 1);
  });

  test('text in the margin is marked sideways', async () => {
    const page = await read(`${text('The body of the page', 100, 700)} BT /F 10 Tf 0 1 -1 0 30 100 Tm (EP1) Tj ET`);
    expect(page.words.filter((word) => word.sideways)).toMatchObject([
      { text: 'EP1', box: near({ x: 22.5, width: 9.6 }) },
    ]);
  });
});

describe('signs', () => {
  const symbol = (entries) => `/S ${standardFont('Symbol', entries)}`;

  test.each([
    ['mapped to Latin letters', (code) => code],
    ['moved to the private use area', (code) => 0xf000 + code],
  ])('of the Symbol font are right when %s', async (_, mapping) => {
    const page = await read(text('m q W', 100, 700, { font: 'S' }), {
      fonts: symbol('/ToUnicode 3 0 R'),
      objects: [toUnicode(mapping)],
    });
    expect(wordsOf(page)).toEqual(['µ', 'θ', 'Ω']);
  });

  test('are identified by their shapes where the mapping is useless', async () => {
    const content = ['m', 'q', 'W', '-'].map((sign, i) => text(sign, 100 + 50 * i, 700, { font: 'S' })).join('');
    const page = await read(content, {
      fonts: symbol('/ToUnicode 3 0 R'),
      objects: [toUnicode((code) => 0xe000 + code)],
    });
    expect(wordsOf(page)).toEqual(['µ', 'θ', 'Ω', expect.stringMatching(/[−–]/)]);
  });

  test('a minus that is mapped to an asterisk stays a minus', async () => {
    const font = `/T << /Type /Font /Subtype /Type3 /FontBBox [0 0 600 700] /FontMatrix [0.001 0 0 0.001 0 0] /FirstChar 42 /LastChar 42
      /Widths [560] /Encoding << /Differences [42 /asterisk] >> /CharProcs << /asterisk 3 0 R >> >>`;
    const objects = [stream('560 0 30 230 530 290 d1 30 230 500 60 re f')];
    const page = await read(text('*', 100, 700, { font: 'T' }) + text('65', 105.6, 700), { fonts: font, objects });
    expect(wordsOf(page)).toEqual([expect.stringMatching(/^[-−–]65$/)]);
  });

  test('a degree sign survives Mac OS Roman being mapped as Windows-1252', async () => {
    const fonts = `/M ${standardFont('Helvetica', '/Encoding << /Differences [35 /degree] >> /ToUnicode 3 0 R')}`;
    const objects = [toUnicode((code) => (code === 35 ? 0xa1 : code))];
    expect(wordsOf(await read(text('below 125#C', 100, 700, { font: 'M' }), { fonts, objects }))).toEqual([
      'below',
      '125°C',
    ]);
  });

  test('the tiles with which a cell is shaded are not text', async () => {
    const fonts = `/T << /Type /Font /Subtype /Type3 /FontBBox [0 0 1000 1000] /FontMatrix [0.001 0 0 0.001 0 0] /FirstChar 97
      /LastChar 97 /Widths [1000] /Encoding << /Differences [97 /tile] >> /CharProcs << /tile 3 0 R >> >>`;
    const objects = [stream('1000 0 0 0 1000 1000 d1 0 0 m 1000 1000 l S')];
    expect(
      wordsOf(await read(text('aaaa', 90, 698, { font: 'T' }) + text('65', 100, 700), { fonts, objects })),
    ).toEqual(['65']);
  });

  test('a font whose codes are shifted is decoded without OCR', async () => {
    const parts = {
      fonts: `/G ${standardFont('Helvetica', '/ToUnicode 3 0 R')}`,
      objects: [toUnicode((code) => code - 29)],
    };
    expect(wordsOf(await read(text('Storage temperature', 100, 700, { font: 'G' }), parts))).toEqual([
      'Storage',
      'temperature',
    ]);
  });
});

describe('other scripts', () => {
  /** A font whose codes from A stand for these texts, and are drawn as plain bars. */
  function fontOf(letters, width = 500) {
    const hex = (letter) => Buffer.from(letter, 'utf16le').swap16().toString('hex');
    const pairs = letters.map((letter, i) => `<${(65 + i).toString(16)}> <${hex(letter)}>`).join(' ');
    return {
      fonts: `/G << /Type /Font /Subtype /Type3 /FontBBox [0 0 ${width} 700] /FontMatrix [0.001 0 0 0.001 0 0] /FirstChar 65
        /LastChar 90 /Widths [${`${width} `.repeat(26)}] /Encoding << /Differences [65 ${'/a '.repeat(26)}] >>
        /CharProcs << /a 4 0 R >> /ToUnicode 3 0 R >>`,
      objects: [
        stream(
          `begincmap 1 begincodespacerange <00> <ff> endcodespacerange ${letters.length} beginbfchar ${pairs} endbfchar endcmap`,
        ),
        stream(`${width} 0 20 0 ${width - 20} 700 d1 20 0 ${width - 40} 700 re f`),
      ],
    };
  }

  test.each([
    [['ם', 'ו', 'ל', 'ש'], 'שלום'],
    [['2', '8', 'ב'], 'ב28'],
    [['ﻡ', 'ﻼ', 'ﺳ'], 'سلام'],
    [['م', 'لا', 'س'], 'سلام'],
    [['(', 'ם', 'ש', ')'], '(שם)'],
  ])('%j, printed from the left, is read from the right', async (letters, word) => {
    const drawn = text('ABCDEF'.slice(0, letters.length), 100, 700, { font: 'G' });
    expect(wordsOf(await read(drawn, fontOf(letters)))).toEqual([word]);
  });

  test('characters that are set one by one in columns are read downwards, from the right', async () => {
    const column = (codes, x) => [...codes].map((code, i) => text(code, x, 700 - 10 * i, { font: 'G' })).join('');
    const page = await read(column('DEF', 100) + column('ABC', 116), fontOf([...'北星社整流器'], 1000));
    expect(page.words).toMatchObject([
      { text: '北星社', turns: 3 },
      { text: '整流器', turns: 3 },
    ]);
  });

  test('a long column may be spaced out, unless it repeats itself as a table’s does', async () => {
    const column = (codes) => [...codes].map((code, i) => text(code, 100, 700 - 14 * i, { font: 'G' })).join('');
    const font = fontOf([...'北星社整流器'], 1000);
    expect(wordsOf(await read(column('ABCDEF'), font))).toEqual(['北星社整流器']);
    expect(wordsOf(await read(column('ABAABA'), font))).toHaveLength(6);
  });
});

describe('rules', () => {
  test('come from strokes, thin fills and forms, joined into whole lines', async () => {
    const content = `${text('x', 9, 9)} 100 700 m 200 700 l S 200 700 m 300 700 l S 100 500 1 100 re f
      q 2 0 0 2 0 0 cm /X Do Q 0.9 g 400 400 100 100 re f 1 G 0 50 m 600 50 l S`;
    const form = stream('50 100 m 100 100 l S', '/Subtype /Form /BBox [0 0 300 300] /Matrix [1 0 0 1 10 0]');
    const { rules } = await read(content, { resources: '/XObject << /X 3 0 R >>', objects: [form] });
    expect(rules).toMatchObject([
      near({ x: 100, y: 99.75, width: 200 }),
      near({ x: 120, y: 599.75, width: 100 }),
      near({ x: 100, y: 200, width: 1, height: 100 }),
    ]);
  });

  test('come from the borders of shaded cells, and from white lines over them', async () => {
    // The first cell is shaded again behind its line of text, as word processors do.
    const cells = '0.8 g 100 660 100 40 re f 105 680 90 12 re f 105 668 90 12 re f 0.5 g 200 660 100 40 re f';
    const { rules } = await read(`${cells} 1 G 250 660 m 250 700 l S 0 g ${text('x', 110, 682)}`);
    expect(rules).toMatchObject([
      near({ x: 100, y: 99.75, width: 200 }),
      near({ x: 100, y: 139.75, width: 200 }),
      near({ x: 199.75, y: 100, height: 40 }),
      near({ x: 249.75, y: 100, height: 40 }),
    ]);
  });
});

describe('passwords', () => {
  const locked = (password, compressed?) => write('locked.pdf', lockedPdf(password, compressed));

  test.each([
    ['sesame', 'sesame'],
    ['', undefined],
    ['', 'meant for another file'],
  ])('"%s" opens with %s', async (own, password) => {
    expect(wordsOf((await readFile(locked(own), { password }))[0])).toEqual(['secret']);
  });

  test('a damaged page of a locked file is noticed', async () => {
    const path = locked('', 'damaged');
    await expect(readFile(path)).rejects.toMatchObject({ code: 'CORRUPT_FILE' });
    expect(wordsOf((await readFile(locked('', 'whole')))[0])).toEqual(['secret']);
  });

  test.each([
    [undefined, /Give its password/],
    ['open', /password is wrong/],
  ])('a locked file is refused with %s', async (password, message) => {
    await expect(readFile(locked('sesame'), { password })).rejects.toMatchObject({
      code: 'PASSWORD_PROTECTED',
      message: expect.stringMatching(message),
    });
  });
});

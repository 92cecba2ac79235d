import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { displayBox } from '../../../src/domain/page.js';
import { Paginator } from '../../../src/ingest/formats/transcript/paginator.js';
import { findDocuments } from '../../../src/pipeline/files.js';
import { asPicture, pdf, pixelsOf, readFile, scratchFolder, text, wordsOf } from './fixtures.js';
import { ALTO, HOCR, LINE, pageXml, TRANSCRIPTS } from './transcripts.js';

const { folder, write } = scratchFolder();
const read = (content, name = 'saved') => readFile(write(name, content));

describe('transcripts', () => {
  test.each(TRANSCRIPTS)('%s gives words, boxes and confidences', async (_, content) => {
    const [page] = await readFile(write('transcript', content));
    expect(wordsOf(page)).toEqual(['R&D', '5µA']);
    expect(page.words[0].confidence).toBeCloseTo(0.71);
    expect(page.words.map((word) => displayBox(page, word.box))).toMatchObject([
      { x: 0.1, y: 0.1, height: 0.02 },
      { y: 0.1, height: 0.02 },
    ]);
  });

  test('PAGE with text for whole regions only is read', async () => {
    expect(wordsOf((await readFile(write('regions', pageXml(LINE))))[0])).toEqual(['R&D', '5µA']);
  });

  test('a vertical line is one word that runs downwards, however rough the boxes of its pieces', async () => {
    const pieces = [
      ['整流', '790 80 850 170'],
      ['用', '800 150 850 215'],
      ['の', '812 215 838 240'],
    ];
    const words = pieces.map(([text, box]) => `<span class='ocrx_word' title='bbox ${box}'>${text}</span>`).join('');
    const line = `<span class='ocr_line' title='bbox 806 80 844 240'>${words}</span>`;
    const [page] = await read(
      `<html><body><div class='ocr_page' title='bbox 0 0 1000 2000'>${line}</div></body></html>`,
    );
    expect(page.words).toMatchObject([{ text: '整流用の', turns: 3 }]);
  });

  test('plain text keeps every word, in order, and starts a page at a form feed', async () => {
    const gap = fc.constantFrom(' ', '   ', '\t', '\n', '\r\n', '\f');
    const pieces = fc.array(fc.tuple(fc.stringMatching(/^[a-zé0-9]{1,60}$/), gap), {
      minLength: 1,
      maxLength: 80,
      size: 'max',
    });
    const property = fc.asyncProperty(pieces, async (words) => {
      const content = words.flat().join('');
      const pages = await readFile(write('any.txt', content));
      expect(pages.flatMap(wordsOf)).toEqual(words.map(([word]) => word));
      expect(pages).toHaveLength(content.trimEnd().split('\f').length);
    });
    await fc.assert(property, { seed: 2, numRuns: 50 });
  });
});

describe('a long file', () => {
  test('has the same rows wherever its pieces end', () => {
    const part = fc.tuple(
      fc.constantFrom('a', 'word ', ' ', '\r', '\n', '\f', 'e', '\u0301', '𝑥'),
      fc.constantFrom(1, 1, 2, 130, 1100),
    );
    const paginated = (pieces) => {
      const paginator = new Paginator(true);
      for (const piece of pieces) paginator.add(piece);
      return paginator.end();
    };
    const property = fc.property(fc.array(part, { maxLength: 8 }), fc.integer({ min: 1, max: 400 }), (parts, size) => {
      const whole = parts.map(([text, times]) => text.repeat(text === '\f' ? 1 : times)).join('');
      const pieces = parts.flatMap(([text, times]) =>
        text.repeat(text === '\f' ? 1 : times).match(new RegExp(`[^]{1,${size}}`, 'gu')),
      );
      expect(paginated(pieces)).toEqual(paginated([whole]));
    });
    fc.assert(property, { seed: 3, numRuns: 200 });
  });

  test.each([
    ['lines', 'a\n'.repeat(250_000), 'utf8'],
    ['UTF-16', `\ufeff${'µ\f'.repeat(40_000)}`, 'utf16le'],
    ['ALTO', `<alto>${`<Page/>${' '.repeat(40)}`.repeat(4000)}`, 'utf8'],
  ])('of %s is refused before its end is read', async (_, content, encoding) => {
    const spoilt = Buffer.from(`${content}${' '.repeat(70_000)}\0`, encoding);
    await expect(read(spoilt)).rejects.toMatchObject({ code: 'TOO_MANY_PAGES' });
  });

  test('keeps a character that is split between two pieces, and has no pages for a blank end', async () => {
    const [page, ...others] = await read(`${'\n'.repeat(2 ** 16 - 2)}5µA${'\f\n'.repeat(40_000)}`);
    expect([wordsOf(page), others]).toEqual([['5µA'], []]);
  });
});

const TEXT = 'Leakage\t5 µA\n\nMüller';
const upperCaseNames = (markup) =>
  markup.replace(/(?<=<\/?)[\w:]+|\w+(?==)|ocrx?_\w+|bbox|x_wconf/g, (name) => name.toUpperCase());
const utf16 = (content) => Buffer.from(`\ufeff${content}`, 'utf16le');

describe.each([...TRANSCRIPTS, ['plain text', TEXT]])('%s is the same', (_, content) => {
  test.each([
    ['a byte order mark', `\ufeff${content}`],
    ['CRLF', content.replaceAll('\n', '\r\n')],
    ['CR', content.replaceAll('\n', '\r')],
    ['CR CR LF', content.replaceAll('\n', '\r\r\n')],
    ['UTF-16', utf16(content)],
    ['big-endian UTF-16', utf16(content).swap16()],
    ['empty rows around it', `\n \r\n${content}\n\n\t\n`],
    ['the end mark of DOS', `${content}\x1a`],
    ['decomposed accents', content.normalize('NFD')],
  ])('with %s', async (_, saved) => {
    expect(await read(saved)).toEqual(await read(content));
  });
});

describe.each(TRANSCRIPTS)('%s', (_, content) => {
  test.each([
    ['upper-case names', upperCaseNames(content)],
    [
      'decimal commas',
      content.replace('0.71', '0,71').replace('HPOS="100"', 'HPOS="100,0"').replace('wconf 71', 'wconf 71,0'),
    ],
    ['empty rows between its tags', content.replaceAll('><', '>\n\n<').replace(/\s*(<\/?b>)\s*/g, '$1')],
    ['comments around it', `<!-- 300 dpi -> text -->${content}<!-- ${'-> '.repeat(500)} -->`],
  ])('is the same with %s', async (_, saved) => {
    expect(saved).not.toBe(content);
    expect(await read(saved)).toEqual(await read(content));
  });

  test('is refused wherever it is cut short', async () => {
    const whole = content.replace('</html>', '');
    for (let length = 1; length < whole.length - 1; length += 3) {
      await expect(read(whole.slice(0, length), 'cut.alto')).rejects.toMatchObject({ code: 'CORRUPT_FILE' });
    }
  });
});

describe('an encoding', () => {
  const windows1252 = (content) => Buffer.from(content.replace('R&amp;D', '\x9665\x80'), 'latin1');

  test.each([
    ['XML', ALTO.replace('?>', ' encoding="windows-1252"?>')],
    ['XML, as Latin-1', ALTO.replace('?>', " encoding='ISO-8859-1'?>")],
    ['HTML', HOCR.replace('<body>', '<meta http-equiv="Content-Type" content="text/html;charset=windows-1252"><body>')],
  ])('that is declared in %s is used', async (_, content) => {
    expect(wordsOf((await read(windows1252(content)))[0])).toEqual(['–65€', '5µA']);
  });

  test('that is declared as UTF-16 in single bytes is ignored', async () => {
    expect(await read(ALTO.replace('?>', ' encoding="utf-16"?>'))).toEqual(await read(ALTO));
  });

  test.each([
    ['Windows-1252', 'a.txt', windows1252(TEXT), 'not valid UTF-8'],
    ['Windows-1252', 'a.alto', windows1252(ALTO), 'not valid UTF-8'],
    ['UTF-16', 'a.txt', Buffer.from('75 V', 'utf16le'), 'UTF-16 without a byte order mark'],
    ['UTF-32', 'a.txt', Buffer.from('fffe000037000000', 'hex'), 'UTF-32'],
  ])('such as %s that %s does not declare is named as the cause', async (_, name, content, cause) => {
    await expect(read(content, name)).rejects.toMatchObject({
      code: 'UNSUPPORTED_FORMAT',
      message: expect.stringContaining(cause),
    });
  });
});

test('a hOCR file that ends after one of its pages is refused', async () => {
  await expect(read(HOCR.replace('</body></html>', ''))).rejects.toMatchObject({ code: 'CORRUPT_FILE' });
});

test.each(['NFC', 'NFD'])('paths with spaces, capitals and accents in %s are found and read', async (form) => {
  const inside = `${form} Données reçues`.normalize(form);
  const save = (extension, content) => write(`${inside}/${'Fiche n° 1 été'.normalize(form)}.${extension}`, content);
  const picture = { width: 2, height: 2, pixels: Buffer.from([0, 80, 160, 240]) };
  const paths = [
    save('ALTO', ALTO),
    save('HOCR', HOCR),
    save('PDF', pdf(text('R&D 5\xb5A', 9, 9))),
    save('TXT', 'R&D 5µA'),
  ];
  const png = save('Png', await asPicture(picture).png().toBuffer());
  expect((await findDocuments([`${folder}/${inside}`])).files).toEqual([...paths, png].sort());
  for (const path of paths) expect(wordsOf((await readFile(path))[0])).toEqual(['R&D', '5µA']);
  expect([...(await pixelsOf(png))[0].pixels]).toEqual([...picture.pixels]);
});

describe('of several readings', () => {
  const inHocr = (word, line = '') =>
    `<div class="ocr_page" title="bbox 0 0 842 842"><span class="ocr_line" title="bbox 10 100 90 130${line}">
      <span class="ocrx_word" title="bbox 10 100 90 130">${word}</span></span></div>`;
  const choices = (id, letters) =>
    `\n<span class="ocrx_cinfo" id="${id}_1_1_1">${[...letters].map((letter) => `\n<span class="ocrx_cinfo" id="choice_1_1_1">${letter}</span>`).join('')}</span>`;
  const reading = (text, index = '') => `<TextEquiv ${index}><Unicode>${text}</Unicode></TextEquiv>`;
  const COORDS = '<Coords points="10,10 90,10 90,30 10,30"/>';
  const inPage = (line, region = '') =>
    `<PcGts><Page imageWidth="842" imageHeight="842"><TextRegion>${COORDS}<TextLine>${COORDS}${line}</TextLine>${region}</TextRegion></Page></PcGts>`;

  test.each([
    ['hOCR’s alternatives', inHocr('<span class="alternatives"><del>I5</del><ins>15</ins></span>0')],
    [
      'Tesseract’s choices for each letter',
      inHocr(`150${choices('lstm_choices', '1Il')}${choices('lstm_choices', '5S')}`),
    ],
    ['Tesseract’s time steps', inHocr(`150${choices('timestep', '1I')}`)],
    ['PAGE’s indices', inPage(reading('I5O', 'index="2"') + reading('150', 'index="1"'))],
    ['a corrected line’s old words', inPage(`<Word>${COORDS}${reading('I5O')}</Word>${reading('150')}`)],
    ['a region’s empty lines', inPage(reading(''), reading('150'))],
    [
      'ALTO’s alternatives',
      '<alto><Page WIDTH="99" HEIGHT="99"><TextLine><String CONTENT="150" HPOS="1" VPOS="1" WIDTH="9" HEIGHT="4"><ALTERNATIVE>I5O</ALTERNATIVE></String></TextLine></Page></alto>',
    ],
  ])('the main one is taken, despite %s', async (_, content) =>
    expect(wordsOf((await readFile(write('readings', content)))[0])).toEqual(['150']),
  );

  test('a word is as tall as the type that Tesseract states, whatever its ink', async () => {
    const [page] = await readFile(write('type', inHocr('Subtotal', '; baseline 0 -8; x_size 24; x_descenders 4')));
    expect(page.words[0].box).toMatchObject({ y: 102, height: 24 });
  });
});

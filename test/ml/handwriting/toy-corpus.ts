import openType from 'opentype.js';
import sharp from 'sharp';
import { gzipSync } from 'node:zlib';
import { ALPHABET } from '../../../src/ml/handwriting/alphabet.js';

/** Each letter is two bars whose heights follow from its code. */
function barFont(): Uint8Array {
  const glyphs = ALPHABET.map((letter, i) => {
    const path = new openType.Path();
    for (const [x, top] of letter === ' '
      ? []
      : [
          [50, letter === 'h' ? 700 : 300 + (i % 4) * 40],
          [250, 200 + (i % 7) * 30],
        ]) {
      path.moveTo(x, 0);
      path.lineTo(x + 70, 0);
      path.quadTo(x + 70, top, x, top);
      path.close();
    }
    return new openType.Glyph({ name: `g${i}`, unicode: letter.charCodeAt(0), advanceWidth: 400, path });
  });
  const missing = new openType.Glyph({ name: '.notdef', advanceWidth: 400, path: new openType.Path() });
  const names = { familyName: 'Bars', styleName: 'Regular', unitsPerEm: 1000, ascender: 800, descender: -200 };
  return new Uint8Array(new openType.Font({ ...names, glyphs: [missing, ...glyphs] }).toArrayBuffer());
}

const WORDS = [
  ['Ann', 'NP', 'PER'],
  ['left', 'VBD', 'O'],
  ['Rome', 'NP', 'GPE'],
];
const HEADER = 'id sheet x y w h orig_w orig_h seg text pos ne sentence writer source page_x page_y page_w page_h';

const table = (...forms: [form: string, writer: string, sheet: string][]) =>
  [
    HEADER.split(' '),
    ...forms.flatMap(([form, writer, sheet]) =>
      WORDS.map((word, i) => [
        `${form}-00-0${i}`,
        sheet,
        60 * i,
        0,
        56,
        30,
        112,
        60,
        'ok',
        ...word,
        form,
        writer,
        'word',
        150 * i,
        500,
        112,
        60,
      ]),
    ),
  ]
    .map((row) => row.join('\t'))
    .join('\r\n');

/** A corpus in the real one's layout. Writer 2 wrote a whole scan, and so must be held out. */
export async function writeToyCorpus(write: (name: string, content: string | Uint8Array) => string) {
  const strokes = Uint8Array.from({ length: 180 * 30 }, (_, i) => ((i % 180) % 9 < 2 ? 0 : 255));
  write(
    'corpus/iam/sheet.png',
    await sharp(strokes, { raw: { width: 180, height: 30, channels: 1 } })
      .png()
      .toBuffer(),
  );
  write(
    'corpus/iam/train.tsv',
    table(['a01-000', '1', 'sheet.png'], ['a01-001', '2', 'sheet.png'], ['a01-002', '2', 'sheet.png']),
  );
  write('corpus/iam/validation.tsv', table(['b01-000', '3', 'sheet.png']));
  for (const split of ['train', 'validation']) write(`corpus/iam/${split}-text-only.tsv`, table(['c01-000', '4', '']));
  write('corpus/iam-pages/pages.tsv', 'form\twriter\na01-001\t2\n');
  write('corpus/brown/brown.tsv.gz', gzipSync('the\tLOC\nAlps\tLOC\nof\tO\nAnn\tPERSON\n\n'));
  write('corpus/conll2000/train.txt.gz', gzipSync("Ann NNP B-NP\n's POS B-NP\ncat NN I-NP\n\n"));
  write('corpus/gmb/gmb.tsv.gz', gzipSync('Mr.\tNNP\tB-per\nLee\tNNP\tI-per\nleft\tVBD\tO\n\n'));
  write('corpus/gum/train.conllu.gz', gzipSync('# text = left\n1\tleft\tleave\tVERB\tVBD\n\n'));
  write('corpus/wikigold/wikigold.conll.txt.gz', gzipSync('Rome I-LOC\n\n'));
  return write('fonts/bars.otf', barFont());
}

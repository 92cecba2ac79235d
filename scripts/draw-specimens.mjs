// Writes models/glyphs/specimens.tsv: the shapes of the characters in PDFium's built-in fonts.
import { writeFileSync } from 'node:fs';
import { displayed } from '../dist/ingest/formats/pdf/frame.js';
import { loadPdfium } from '../dist/ingest/formats/pdf/pdfium.js';
import { shapeAt, SPECIMENS } from '../dist/ingest/formats/pdf/shapes.js';

const EM = 40;
const ASCII = Array.from({ length: 94 }, (_, index) => String.fromCharCode(33 + index));
const LATIN = [...ASCII, ...'°±µ×–—•®©™', '°C', 'fi', 'fl'];
/** The signs of ratings and units, Δ and Ω by the Symbol font's own code points. Greek that looks Latin is left out. */
const SIGNS = [...'αβγδεηθλ\u00b5πρστφω\u2206ΘΣΦ\u2126°±×≤≥≈−+=<>∞•→√′″♦∅∗'];
/** Italic and typewriter faces only serve to check that a letter or digit matches its Unicode mapping. */
const PLAIN = ASCII.filter((character) => /[a-z\d]/i.test(character));
const FONTS = {
  Helvetica: LATIN,
  'Helvetica-Bold': LATIN,
  'Times-Roman': LATIN,
  'Times-Bold': LATIN,
  Symbol: SIGNS,
  'Helvetica-Oblique': PLAIN,
  'Helvetica-BoldOblique': PLAIN,
  'Times-Italic': PLAIN,
  Courier: PLAIN,
};

const pdfium = await loadPdfium();
const { c } = pdfium;
const document = c.FPDF_CreateNewDocument();
const rows = [];
for (const [font, characters] of Object.entries(FONTS)) {
  const page = c.FPDFPage_New(document, 0, 2 * EM, 2 * EM);
  const object = pdfium.withString(font, 'utf8', (name) => c.FPDFPageObj_NewTextObj(document, name, EM));
  c.FPDFPageObj_Transform(object, 1, 0, 0, 1, EM / 2, EM / 2);
  c.FPDFPage_InsertObject(page, object);
  for (const text of characters) {
    pdfium.withString(text, 'utf16le', (string) => c.FPDFText_SetText(object, string));
    const shape = shapeAt(displayed(pdfium, page), { x: 0, y: 0, width: 2 * EM, height: 2 * EM }, 1.5 * EM, EM);
    if (!shape) throw new Error(`${font} has no ${text}`);
    const { grid, width, top, bottom, holes } = shape;
    const levels = Buffer.from(Array.from(grid, (value) => Math.round(value * 255))).toString('base64');
    rows.push(
      [
        text.replace('\u2206', 'Δ').normalize('NFC'),
        width,
        top,
        bottom,
        holes,
        levels,
        ...(characters === PLAIN ? ['test'] : []),
      ].join('\t'),
    );
  }
}
writeFileSync(SPECIMENS, `${rows.join('\n')}\n`);

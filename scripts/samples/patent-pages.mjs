import { PdfPage } from './pdf-page.mjs';

/** Sets numbered fields down a column, and returns the next baseline. */
function fields(page, entries, x, top, width, size = 9) {
  let y = top;
  for (const [code, text] of entries) {
    page.text(code, x, y, { size });
    y = page.paragraph(text, x + 24, y, width - 24, { size }).next + 7;
  }
  return y;
}

/** A cross-section of a device, with reference numerals. */
function drawing(page, x, top) {
  [0.55, 0.95, 0.8, 0.4].forEach((grey, layer) => {
    const y = top + [0, 14, 74, 112][layer];
    page.box(x, y, 250, [14, 60, 38, 10][layer], grey);
    page.line(x + 250, y + 6, x + 275, y + 1);
    page.text(String(10 + 2 * layer), x + 279, y + 4);
  });
  for (let trench = 0; trench < 4; trench++) page.box(x + 28 + 58 * trench, top + 14, 20, 36, 0.6);
}

async function american({ heading, right, left, cited = [], examiner = [], abstract, claims }) {
  const page = await PdfPage.create(612, 792, 'serif');
  page.text('(12)', 62, 88);
  page.text(heading[0], 84, 88, { size: heading[0].length > 22 ? 14 : 19, bold: true });
  page.text(heading[1], 84, 104, { size: 11, bold: true });
  if (heading[2]) {
    page.text('(19)', 62, 70);
    page.text(heading[2], 84, 70, { size: 15, bold: true });
  }
  right.forEach(([code, caption, value], row) => {
    page.text(code, 335, 88 + 16 * row);
    page.text(caption, 355, 88 + 16 * row, { size: 11, bold: true });
    page.text(value, 556, 88 + 16 * row, { size: 13, bold: true, align: 1 });
  });
  page.line(60, 112, 556, 112, 1.4);
  const leftEnd = fields(page, left, 62, 132, 236);

  let y = 132;
  const centred = (code, text) => {
    page.text(code, 318, y);
    page.text(text, 437, y, { bold: true, align: 0.5 });
    y += 16;
  };
  if (cited.length > 0) {
    centred('(56)', 'References Cited');
    page.text('U.S. PATENT DOCUMENTS', 437, y, { align: 0.5 });
    for (const row of cited) {
      y += 11;
      row.forEach((cell, column) => page.text(cell, [330, 400, 445][column], y + 4, { size: 8 }));
    }
    y += 26;
  }
  for (const line of examiner) y = page.paragraph(line, 318, y, 238).next + 1;
  if (examiner.length > 0) y += 10;
  centred('(57)', 'ABSTRACT');
  const { lines, next } = page.paragraph(abstract, 318, y, 238);
  if (claims) page.text(claims, 437, next + 12, { bold: true, align: 0.5 });
  drawing(page, 170, Math.max(leftEnd, next) + 70);
  return { page, firstLine: lines[0] };
}

/** The two-column A4 page of the European and German offices and of WIPO. */
async function international({ family, masthead, left, right, title, abstractCaption = '', abstract }) {
  const page = await PdfPage.create(595, 842, family);
  for (const [text, x, y, size, align] of masthead) page.text(text, x, y, { size, align });
  const top = Math.max(...masthead.map(([, , y]) => y)) + 12;
  page.line(56, top, 545, top, 1);
  const end = Math.max(fields(page, left, 58, top + 18, 232), fields(page, right, 308, top + 18, 236));
  page.line(299, top, 299, end);
  page.line(56, end, 545, end, 1);
  const y = fields(page, [['(54)', title]], 58, end + 18, 486, 9.5) + 4;
  const { lines, next } = page.paragraph(`(57) ${abstractCaption}${abstract}`, 58, y, 486);
  drawing(page, 160, next + 50);
  return { page, firstLine: lines[0].replace(`(57) ${abstractCaption}`, '') };
}

export const PATENT_LAYOUTS = { american, international };

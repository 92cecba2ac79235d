import { Sheet } from './sheet.mjs';

/** Sets numbered fields down a column, and returns the next baseline. */
function fields(sheet, entries, x, top, width, size = 9) {
  let y = top;
  for (const [code, text] of entries) {
    sheet.text(code, x, y, { size });
    y = sheet.paragraph(text, x + 24, y, width - 24, { size }).next + 7;
  }
  return y;
}

/** A cross-section of a device, with reference numerals. */
function figure(sheet, x, top) {
  [0.55, 0.95, 0.8, 0.4].forEach((grey, layer) => {
    const y = top + [0, 14, 74, 112][layer];
    sheet.box(x, y, 250, [14, 60, 38, 10][layer], grey);
    sheet.line(x + 250, y + 6, x + 275, y + 1);
    sheet.text(String(10 + 2 * layer), x + 279, y + 4);
  });
  for (let trench = 0; trench < 4; trench++) sheet.box(x + 28 + 58 * trench, top + 14, 20, 36, 0.6);
}

async function american({ heading, right, left, cited = [], examiner = [], abstract, claims }) {
  const sheet = await Sheet.create(612, 792, 'serif');
  sheet.text('(12)', 62, 88);
  sheet.text(heading[0], 84, 88, { size: heading[0].length > 22 ? 14 : 19, bold: true });
  sheet.text(heading[1], 84, 104, { size: 11, bold: true });
  if (heading[2]) {
    sheet.text('(19)', 62, 70);
    sheet.text(heading[2], 84, 70, { size: 15, bold: true });
  }
  right.forEach(([code, caption, value], row) => {
    sheet.text(code, 335, 88 + 16 * row);
    sheet.text(caption, 355, 88 + 16 * row, { size: 11, bold: true });
    sheet.text(value, 556, 88 + 16 * row, { size: 13, bold: true, align: 1 });
  });
  sheet.line(60, 112, 556, 112, 1.4);
  const leftEnd = fields(sheet, left, 62, 132, 236);

  let y = 132;
  const centred = (code, text) => {
    sheet.text(code, 318, y);
    sheet.text(text, 437, y, { bold: true, align: 0.5 });
    y += 16;
  };
  if (cited.length > 0) {
    centred('(56)', 'References Cited');
    sheet.text('U.S. PATENT DOCUMENTS', 437, y, { align: 0.5 });
    for (const row of cited) {
      y += 11;
      row.forEach((cell, column) => sheet.text(cell, [330, 400, 445][column], y + 4, { size: 8 }));
    }
    y += 26;
  }
  for (const line of examiner) y = sheet.paragraph(line, 318, y, 238).next + 1;
  if (examiner.length > 0) y += 10;
  centred('(57)', 'ABSTRACT');
  const { lines, next } = sheet.paragraph(abstract, 318, y, 238);
  if (claims) sheet.text(claims, 437, next + 12, { bold: true, align: 0.5 });
  figure(sheet, 170, Math.max(leftEnd, next) + 70);
  return { sheet, firstLine: lines[0] };
}

/** The two-column A4 page of the European and German offices and of WIPO. */
async function international({ family, masthead, left, right, title, abstractCaption = '', abstract }) {
  const sheet = await Sheet.create(595, 842, family);
  for (const [text, x, y, size, align] of masthead) sheet.text(text, x, y, { size, align });
  const top = Math.max(...masthead.map(([, , y]) => y)) + 12;
  sheet.line(56, top, 545, top, 1);
  const end = Math.max(fields(sheet, left, 58, top + 18, 232), fields(sheet, right, 308, top + 18, 236));
  sheet.line(299, top, 299, end);
  sheet.line(56, end, 545, end, 1);
  const y = fields(sheet, [['(54)', title]], 58, end + 18, 486, 9.5) + 4;
  const { lines, next } = sheet.paragraph(`(57) ${abstractCaption}${abstract}`, 58, y, 486);
  figure(sheet, 160, next + 50);
  return { sheet, firstLine: lines[0].replace(`(57) ${abstractCaption}`, '') };
}

export const PATENT_LAYOUTS = { american, international };

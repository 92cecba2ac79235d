import { Sheet } from './sheet.mjs';

const [LEFT, RIGHT] = [48, 547];

function bullets(sheet, heading, items, top) {
  sheet.text(heading, LEFT, top, { size: 11, bold: true });
  items.forEach((item, index) => sheet.text(`•  ${item}`, LEFT + 4, top + 15 + 12 * index));
  return top + 28 + 12 * items.length;
}

function outline(sheet, caption) {
  sheet.box(385, 175, 28, 14, 0.85);
  sheet.box(493, 175, 28, 14, 0.85);
  sheet.box(408, 158, 90, 48, 0.25);
  sheet.box(418, 158, 9, 48, 0.9);
  sheet.text(caption, 453, 228, { bold: true, align: 0.5 });
}

export async function datasheetPage({ maker, model, type, features, mechanical, drawn, tables, notes = [] }) {
  const sheet = await Sheet.create(595, 842, 'sans');
  sheet.text(maker.brand, LEFT, 62, { size: 22, bold: true, colour: maker.colour });
  sheet.text(maker.trade, LEFT, 76, { size: 10, colour: maker.colour });
  sheet.text(model, RIGHT, 66, { size: 19, bold: true, align: 1 });
  sheet.line(LEFT, 86, RIGHT, 86, 1.6);
  sheet.text(type, 297, 112, { size: 15, bold: true, align: 0.5 });
  outline(sheet, drawn);

  let y = bullets(sheet, 'Mechanical Data', mechanical, bullets(sheet, 'Features', features, 146));
  for (const { heading, widths, rows } of tables) {
    sheet.text(`**${heading}**  (T_{A} = 25 °C unless otherwise noted)`, LEFT, y + 6, { size: 10 });
    y = sheet.table(rows, LEFT, y + 14, widths) + 20;
  }
  notes.forEach((note, index) => sheet.text(note, LEFT, y + 11 * index, { size: 8 }));

  sheet.line(LEFT, 790, RIGHT, 790);
  sheet.text(`© 2021 ${maker.name}`, LEFT, 803, { size: 8 });
  sheet.text(maker.site, 330, 803, { size: 8, align: 0.5 });
  sheet.text('Rev. 3, page 1 of 1', RIGHT, 803, { size: 8, align: 1 });
  return sheet;
}

import { PdfPage } from './pdf-page.mjs';

const [LEFT, RIGHT] = [48, 547];

function bullets(page, heading, items, top) {
  page.text(heading, LEFT, top, { size: 11, bold: true });
  items.forEach((item, index) => page.text(`•  ${item}`, LEFT + 4, top + 15 + 12 * index));
  return top + 28 + 12 * items.length;
}

function outline(page, caption) {
  page.box(385, 175, 28, 14, 0.85);
  page.box(493, 175, 28, 14, 0.85);
  page.box(408, 158, 90, 48, 0.25);
  page.box(418, 158, 9, 48, 0.9);
  page.text(caption, 453, 228, { bold: true, align: 0.5 });
}

export async function datasheetPage({ maker, model, type, features, mechanical, drawn, tables, notes = [] }) {
  const page = await PdfPage.create(595, 842, 'sans');
  page.text(maker.brand, LEFT, 62, { size: 22, bold: true, colour: maker.colour });
  page.text(maker.trade, LEFT, 76, { size: 10, colour: maker.colour });
  page.text(model, RIGHT, 66, { size: 19, bold: true, align: 1 });
  page.line(LEFT, 86, RIGHT, 86, 1.6);
  page.text(type, 297, 112, { size: 15, bold: true, align: 0.5 });
  outline(page, drawn);

  let y = bullets(page, 'Mechanical Data', mechanical, bullets(page, 'Features', features, 146));
  for (const { heading, widths, rows } of tables) {
    page.text(`**${heading}**  (T_{A} = 25 °C unless otherwise noted)`, LEFT, y + 6, { size: 10 });
    y = page.table(rows, LEFT, y + 14, widths) + 20;
  }
  notes.forEach((note, index) => page.text(note, LEFT, y + 11 * index, { size: 8 }));

  page.line(LEFT, 790, RIGHT, 790);
  page.text(`© 2021 ${maker.name}`, LEFT, 803, { size: 8 });
  page.text(maker.site, 330, 803, { size: 8, align: 0.5 });
  page.text('Rev. 3, page 1 of 1', RIGHT, 803, { size: 8, align: 1 });
  return page;
}

// Makes the purchase orders of docs/tutorial: fictional companies, three layouts. Run it after `npm run build`.
import { stringify } from 'csv-stringify/sync';
import { mkdir, writeFile } from 'node:fs/promises';
import { packagePath } from '../dist/domain/package-path.js';
import { Random } from '../dist/domain/random.js';
import { PdfPage } from './samples/pdf-page.mjs';

const EXAMPLES = 10;
const BUYERS =
  `Alder Pumps Ltd, Brightwick Marine plc, Corvane Foods Ltd, Dunmarrow Tools Ltd, Eastfell Dairy Limited, Fernhollow Glass Ltd,
  Greylock Cycles Ltd, Harrowgale Print Limited, Inchmere Timber Ltd, Juniper Quay Boats Ltd, Kestrel Row Brewing Ltd, Larkmoor Optics Ltd`.split(
    /,\s+/,
  );
const STREETS = ['Mill Road', 'Station Street', 'Foundry Lane', 'Harbour Way', 'Orchard Close'];
const TOWNS = ['Ashcombe AC1 4RT', 'Belmarket BM7 2QX', 'Caldwick CW3 9LP', 'Dornley DL5 1HN'];
const GOODS = ['Brass fittings', 'Packing crates', 'Gasket sets', 'Steel rod', 'Safety gloves'];
/** The class file foresees only some of these captions. The examples teach the rest. */
const LAYOUTS = [
  { number: 'Order no.', date: 'Date', shipTo: 'Ship to', net: 'Subtotal', total: 'Total', x: 50, align: 0 },
  {
    number: 'Our ref',
    date: 'Raised on',
    shipTo: 'Goods inward',
    net: 'Total goods',
    total: 'To be invoiced',
    x: 297,
    align: 0.5,
  },
  {
    number: 'PO number',
    date: 'Order date',
    shipTo: 'Deliver to',
    net: 'Net total',
    total: 'Commitment',
    x: 50,
    align: 0,
  },
];

const random = new Random(7);
const address = () => [`${random.integer(2, 90)} ${random.pick(STREETS)}`, random.pick(TOWNS)];
const pounds = (pence) => `£${(pence / 100).toLocaleString('en-GB', { minimumFractionDigits: 2 })}`;
const day = (offset) => new Date(Date.UTC(2024, 0, offset));
const printed = (date) => date.toLocaleDateString('en-GB', { timeZone: 'UTC' });

async function order(buyer, layout) {
  const page = await PdfPage.create(595, 842, 'sans');
  const block = (lines, x, y, style) => lines.forEach((line, i) => page.text(line, x, y + 13 * i, style));
  const [number, issued, shipTo] = [`PO-${random.integer(10000, 99999)}`, random.integer(1, 300), address()];
  page.text(buyer, layout.x, 60, { size: 15, bold: true, align: layout.align });
  block(address(), layout.x, 76, { align: layout.align });
  page.text('PURCHASE ORDER', 50, 135, { size: 13, bold: true });
  block(['**Supplier**', 'Tessaly Supplies Ltd', '8 Canal Street', 'Westbury Cross WX2 6AB'], 50, 165);
  block([`**${layout.shipTo}**`, ...shipTo], 220, 165);
  block([`${layout.number}:`, `${layout.date}:`, 'Needed by:'], 390, 165);
  block([number, printed(day(issued)), printed(day(issued + 21))], 470, 165);

  const items = random
    .shuffled(GOODS)
    .slice(0, random.integer(2, 4))
    .map((item) => [item, random.integer(2, 40), 5 * random.integer(40, 900)]);
  const rows = items.map(([item, count, price]) => [item, String(count), pounds(price), pounds(count * price)]);
  const end = page.table([['Item', 'Quantity', 'Price', 'Amount'], ...rows], 50, 240, [240, 75, 90, 90]);
  const net = items.reduce((sum, [, count, price]) => sum + count * price, 0);
  block([layout.net, 'VAT', `**${layout.total}**`], 380, end + 22);
  block([net, net / 5, net + net / 5].map(pounds), 535, end + 22, { align: 1 });
  const truth = [
    buyer,
    number,
    day(issued).toISOString().slice(0, 10),
    shipTo.join(', '),
    ((net + net / 5) / 100).toFixed(2),
  ];
  return { pdf: await page.save(), truth };
}

const table = [['file', 'buyer', 'number', 'date', 'ship_to', 'total']];
for (const [i, buyer] of BUYERS.entries()) {
  const folder = packagePath(`docs/tutorial/${i < EXAMPLES ? 'examples' : 'inbox'}`);
  const file = `${buyer.split(' ')[0].toLowerCase()}.pdf`;
  const { pdf, truth } = await order(buyer, LAYOUTS[i % LAYOUTS.length]);
  await mkdir(folder, { recursive: true });
  await writeFile(`${folder}/${file}`, pdf);
  if (i < EXAMPLES) table.push([file, ...truth]);
}
await writeFile(packagePath('docs/tutorial/examples/truth.csv'), stringify(table));

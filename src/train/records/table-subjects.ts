import type { Random } from '../../domain/random.js';
import { repeated } from '../generate/wording.js';

/** Something that a column of a generated table can hold. */
export interface Field {
  /** What a class file may call it. */
  names: string[];
  type: string;
  headers: string[];
  cell(random: Random, row: number): string;
}

/** Something that generated tables list. Its first `usual` fields are in every table. */
export interface Subject {
  name: string;
  titles: string[];
  fields: Field[];
  usual: number;
  /** Its tables may end in sums, which are no records. */
  sums?: boolean;
}

const split = (text: string): string[] => text.split(', ');
const field = (names: string, type: string, headers: string, cell: Field['cell'] | string): Field => ({
  names: split(names),
  type,
  headers: split(headers),
  cell: typeof cell === 'string' ? (random) => random.pick(split(cell)) : cell,
});

const letters = (random: Random, count: number): string =>
  repeated(count, () => random.pick([...'ABCDGKLMNPRSTVX'])).join('');
const part = (random: Random): string =>
  `${letters(random, random.integer(2, 3))}${random.integer(100, 9999)}${letters(random, random.integer(0, 4))}`;
const code = (random: Random): string =>
  `${letters(random, random.integer(0, 3))}${random.pick(['', '-'])}${random.integer(1000, 99999)}`.replace(/^-/, '');
const count = (random: Random): string => String(random.integer(1, random.pick([5, 40, 500])));
const amount =
  (most: number) =>
  (random: Random): string =>
    random.pick(['', '', '£', '$', '€']) +
    random.between(1, most).toLocaleString('en', { minimumFractionDigits: 2, maximumFractionDigits: 2 });
const day = (random: Random): string =>
  `${random.integer(13, 28)}${random.pick(['/03/', '.11.', ' May '])}${random.integer(1995, 2030)}`;
const phrase =
  (first: string, second: string) =>
  (random: Random): string =>
    `${random.pick(split(first))} ${random.pick(split(second))}`;

const GOODS = phrase(
  'Steel, Copper, Spare, Blue, Heavy-duty, Annual, Replacement, 12 mm, Office, On-site',
  'brackets, cable, filters, chairs, service, licence, washers, paint, labour, valves, toner',
);
const PEOPLE = phrase(
  'Ada, Bruno, Chen, Dara, Emil, Farah, Goran, Hana',
  'Okoro, Lindqvist, Moreau, Patel, Reyes, Sato, Novak',
);
const REMARKS = phrase(
  'Connect to, Leave open or tie to, Input for, Output of, Supply for, Return path of, Enables',
  'the internal regulator, ground, channel A, the oscillator, the digital core when it is driven high',
);
const POSITION = field('position, line', 'number', 'Pos, No, #, Line, Item', (_, row) => String(row + 1));
const PACKAGES =
  'SOT-23, SOT-23-5, SOIC-8, TO-220, TO-92, DIP-14, TSSOP-16, QFN-32, SOD-123, DPAK, SO-8, PDIP, SMA, 8-Lead SOIC';

export const BUSINESS_SUBJECTS: Subject[] = [
  {
    name: 'lines',
    titles: split('Order details, Items, Goods, Invoice lines'),
    usual: 2,
    sums: true,
    fields: [
      field(
        'item, description, product',
        'text',
        'Description, Item, Product, Goods, Article, Details, Particulars, Service, Bezeichnung, Désignation',
        GOODS,
      ),
      field(
        'amount, total, line_total',
        'money',
        'Amount, Total, Line total, Net, Value, Extended price, Sum, Betrag, Montant',
        amount(5000),
      ),
      field('quantity, qty, count', 'number', 'Qty, Quantity, Units, Pcs, Ordered, Count, Menge, Quantité', count),
      field(
        'price, unit_price, rate',
        'money',
        'Price, Unit price, Rate, Each, Unit cost, Cost, Einzelpreis, Prix unitaire',
        amount(200),
      ),
      field('sku, code, article', 'text', 'SKU, Code, Item code, Article no, Ref, Part no, Catalogue no', code),
      field('tax, vat', 'quantity', 'VAT, Tax, VAT rate, Discount', '0 %, 5%, 7 %, 19%, 20%'),
      field('unit, measure', 'text', 'Unit, UOM, Per', 'each, box, kg, m, pack, hour'),
      field('delivery, due', 'date', 'Delivery, Due, Required by, Ship date', day),
      POSITION,
    ],
  },
  {
    name: 'transactions',
    titles: split('Transactions, Statement, Payments, Account activity'),
    usual: 2,
    sums: true,
    fields: [
      field('date, booked', 'date', 'Date, Posted, Booking date, Value date, Datum', day),
      field('amount, payment', 'money', 'Amount, Paid, Debit, Payment, Charge', amount(900)),
      field('payee, party', 'text', 'Payee, Name, Paid to, Customer, Narrative', PEOPLE),
      field('reference', 'text', 'Reference, Ref, Invoice, Document no', code),
      field('balance', 'money', 'Balance, Outstanding, Saldo', amount(20000)),
    ],
  },
  {
    name: 'results',
    titles: split('Test results, Analysis, Measurements, Inspection'),
    usual: 2,
    fields: [
      field(
        'test, property',
        'text',
        'Test, Property, Analyte, Check, Feature',
        'Moisture, Tensile strength, Outer diameter, Hardness, Ash content, Net weight, Viscosity',
      ),
      field(
        'result, measured',
        'quantity',
        'Result, Measured, Actual, Found, Reading',
        (random) => `${random.between(0, 90).toFixed(1)} ${random.pick(split('mm, %, MPa, g, V'))}`,
      ),
      field('method', 'text', 'Method, Standard, Procedure', (random) => `ISO ${random.integer(100, 9000)}`),
      field('verdict, status', 'text', 'Status, Verdict, Pass/fail, Outcome', 'Pass, Fail, OK, Conforms'),
      field('inspector', 'text', 'Inspector, Checked by, Analyst', PEOPLE),
      POSITION,
    ],
  },
  {
    name: 'components',
    titles: split('Bill of materials, Parts list, Components'),
    usual: 2,
    fields: [
      field(
        'designator, reference',
        'text',
        'Designator, Reference, Ref des',
        (random) => `${random.pick([...'RCUDQL'])}${random.integer(1, 40)}`,
      ),
      field('part, mpn', 'part-number', 'Part number, MPN, Manufacturer part, Part', part),
      field('quantity, qty', 'number', 'Qty, Quantity, Count', count),
      field('maker, supplier', 'text', 'Manufacturer, Vendor, Supplier', 'Norvane, Tessarin, Quillon, Orrery Devices'),
      field('footprint, package', 'package', 'Footprint, Package, Size', PACKAGES),
    ],
  },
];

/** Each field's first name is that of a column of the datasheet class, if it is one. */
export const DATASHEET_SUBJECTS: Subject[] = [
  {
    name: 'pins',
    titles: split('Pin Description, PIN FUNCTIONS, Pinning, Terminal Functions, Pin Definitions, Signal Descriptions'),
    usual: 2,
    fields: [
      field('number', 'pin', 'Pin, PIN, Pin No., No., Pin #, Pin Number, Terminal, Lead, SOIC-8, DIP', (random, row) =>
        random.chance(0.1) ? `${row + 1}, ${row + 11}` : String(row + 1),
      ),
      field(
        'name',
        'text',
        'Name, NAME, Symbol, Pin Name, Mnemonic, Signal, Label',
        'VCC, GND, EN, OUT, IN, FB, SW, SDA, SCL, RESET, NC, A0, Q1, VDD, CLK, BOOT, COMP, IN+',
      ),
      field(
        'description',
        'text',
        'Description, DESCRIPTION, Function, Name and Function, Pin Function, Comments',
        REMARKS,
      ),
      field('direction', 'text', 'I/O, Type, Direction', 'I, O, I/O, P, Input, Output, Power'),
    ],
  },
  {
    name: 'orderables',
    titles: split(
      'Ordering Information, ORDERING GUIDE, Order Codes, PACKAGING INFORMATION, Device Summary, Available Options',
    ),
    usual: 2,
    fields: [
      field(
        'number',
        'part-number',
        'Order Number, Orderable Device, Device, Part Number, Type number, Ordering Code, Model, Part No.',
        part,
      ),
      field('package', 'package', 'Package, Package Type, Case, Package Description, PACKAGE', PACKAGES),
      field(
        'packing',
        'text',
        'Shipping, Packing, Packaging, Delivery mode, Transport media',
        'Tape & Reel, Tube, 3000 / Tape & Reel, Bulk, 50 Units / Rail, Ammo pack',
      ),
      field(
        'marking',
        'text',
        'Marking, Top Mark, Device Marking, Branding',
        (random) => `${letters(random, 2)}${random.integer(1, 99)}`,
      ),
      field('temperature', 'text', 'Temperature Range, Op Temp (°C), TA', '-40 to 85, 0°C to +70°C, -40°C to +125°C'),
      field('pieces', 'number', 'Package Qty, Pins, Base quantity', count),
      field('status', 'text', 'Status, Eco Plan, Lead finish', 'ACTIVE, OBSOLETE, RoHS & Green, Pb-Free'),
    ],
  },
];

/** Other tables in datasheets and business documents, which serve as negative examples. */
export const OTHER_SUBJECTS: Subject[] = [
  {
    name: 'dimensions',
    titles: split('Package Dimensions, Mechanical Data, Package Outline, MILLIMETERS'),
    usual: 3,
    fields: [
      field('dimension', 'text', 'Dim, DIM, Symbol, Ref., SYMBOL', 'A, A1, A2, b, c, D, E, E1, e, L, H, θ'),
      ...['Min, MIN, Min.', 'Max, MAX, Max.', 'Nom, Typ, NOM', 'Min, Inches'].map((headers) =>
        field('size', 'number', headers, (random) => random.between(0, 9).toFixed(random.pick([2, 3]))),
      ),
    ],
  },
  {
    name: 'revisions',
    titles: split('Revision History, Document history'),
    usual: 2,
    fields: [
      field('revision', 'text', 'Revision, Rev, Version', (_, row) => String(row + 1)),
      field(
        'change',
        'text',
        'Changes, Description, Modifications',
        phrase('Added, Updated, Corrected', 'the ordering table, figure 3, the maximum ratings'),
      ),
      field('day', 'date', 'Date, Release date', day),
    ],
  },
  {
    name: 'states',
    titles: split('Function Table, TRUTH TABLE, Mode Selection, Register Map'),
    usual: 3,
    fields: ['A, EN, CLK, Bit', 'B, OE, D, Value', 'Y, Output, Q, Mode', 'C, MR, Default'].map((headers) =>
      field('state', 'text', headers, 'H, L, X, Z, 0, 1, 0, 1'),
    ),
  },
  {
    name: 'reels',
    titles: split('TAPE AND REEL INFORMATION, Tube dimensions, All dimensions are nominal'),
    usual: 4,
    fields: [
      field('device', 'part-number', 'Device', part),
      ...[
        'Reel Diameter (mm), Length (mm)',
        'Reel Width W1 (mm), Width (mm)',
        'A0 (mm), Height (mm)',
        'P1 (mm), SPQ',
        'Pins',
      ].map((headers) => field('size', 'number', headers, (random) => random.between(1, 370).toFixed(1))),
      field('outline', 'package', 'Package Type', PACKAGES),
    ],
  },
  {
    name: 'details',
    titles: split('Details, Summary'),
    usual: 2,
    fields: [
      field('caption', 'text', 'Our ref', 'Order no., Account, Terms, Subtotal, VAT, Total due, Contact'),
      field('entry', 'text', 'PO-4471', (random) => random.pick([code, amount(900), day])(random)),
    ],
  },
];

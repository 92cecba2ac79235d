import { NORVANE, ratings, TESSARIN } from './datasheets.mjs';

const characteristics = (...rows) => ({
  heading: 'Electrical Characteristics',
  widths: [154, 135, 50, 40, 40, 40, 40],
  rows: [['Parameter', 'Conditions', 'Symbol', 'Min', 'Typ', 'Max', 'Unit'], ...rows],
});

const regulator = ({ input, stress, quiescent, dropout, pins, orders, ...datasheet }) => ({
  ...datasheet,
  type: '3.3 V Low-Dropout Linear Regulator',
  features: ['Fixed output voltage', 'Low quiescent current', 'Stable with ceramic capacitors'],
  mechanical: ['Package: SOT-23-5'],
  drawn: 'SOT-23-5',
  tables: [
    { heading: 'Pin Description', widths: [60, 90, 349], rows: [['Pin', 'Name', 'Function'], ...['Supply input', 'Ground', 'Enable, active high', 'Not connected', 'Regulated output'].map((use, i) => [`${i + 1}`, pins[i], use])] },
    { ...ratings(['Input voltage', 'V_{IN}', stress, 'V'], ['Storage temperature range', 'T_{STG}', '-65 to +150', '°C']), heading: 'Absolute Maximum Ratings' },
    characteristics(
      ['Input voltage', '', 'V_{IN}', '3.8', '', input, 'V'],
      ['Output voltage', 'I_{OUT} = 10 mA', 'V_{OUT}', '3.23', '3.30', '3.37', 'V'],
      ['Dropout voltage', 'I_{OUT} = 100 mA', 'V_{DO}', '', ...dropout, 'mV'],
      ['Quiescent current', 'I_{OUT} = 0 mA', 'I_{Q}', '', ...quiescent, 'µA'],
      ['Ground current', 'I_{OUT} = 100 mA', 'I_{GND}', '', '0.9', '1.5', 'mA'],
    ),
    ...(orders ? [{ heading: 'Ordering Information', widths: [160, 110, 90, 139], rows: [['Order Number', 'Package', 'Marking', 'Packing'], ...orders] }] : []),
  ],
});

const mosfet = ({ at10, at4, ...datasheet }) => ({
  ...datasheet,
  type: 'N-Channel Enhancement Mode MOSFET',
  features: ['Low on-resistance', 'Logic-level gate drive', 'Fast switching'],
  mechanical: ['Case: SOT-23, molded plastic'],
  drawn: 'SOT-23',
  tables: [
    ratings(['Drain-source voltage', 'V_{DS}', '30', 'V'], ['Gate-source voltage', 'V_{GS}', '±20', 'V'], ['Continuous drain current', 'I_{D}', '3.5', 'A'], ['Power dissipation', 'P_{D}', '1.1', 'W']),
    characteristics(
      ['Gate threshold voltage', 'I_{D} = 250 µA', 'V_{GS(th)}', '0.8', '1.2', '1.8', 'V'],
      ['Drain-source on-resistance', 'V_{GS} = 10 V, I_{D} = 3 A', 'R_{DS(on)}', '', ...at10, 'mΩ'],
      ['Drain-source on-resistance', 'V_{GS} = 4.5 V, I_{D} = 2 A', 'R_{DS(on)}', '', ...at4, 'mΩ'],
    ),
  ],
});

/** The datasheets of docs/parts.md: for each of its searches, a match and a near miss. */
export const PARTS = [
  regulator({ maker: NORVANE, model: 'NV2950', input: '24', stress: '30', quiescent: ['45', '80'], dropout: ['280', '400'], pins: ['IN', 'GND', 'EN', 'NC', 'OUT'], orders: [['NV2950DBVR', 'SOT-23-5', 'N95A', 'Reel of 3000'], ['NV2950DBVT', 'SOT-23-5', 'N95A', 'Reel of 250']] }),
  regulator({ maker: TESSARIN, model: 'TR1233', input: '12', stress: '18', quiescent: ['2', '5'], dropout: ['200', '320'], pins: ['VIN', 'VSS', 'CE', 'NC', 'VOUT'] }),
  mosfet({ maker: NORVANE, model: 'NM3045', at10: ['26', '32'], at4: ['36', '45'] }),
  mosfet({ maker: TESSARIN, model: 'TM3062', at10: ['22', '28'], at4: ['48', '62'] }),
];

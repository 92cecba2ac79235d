import type { Random } from '../../../domain/random.js';
import { oneOf } from '../wording.js';

/** One line of a made-up table. */
export interface Parameter {
  name: string;
  symbol: string;
  unit: string;
  /** One figure for the whole datasheet, or one for each part. */
  figures: string[];
  /** The label whose truth it is. Look-alikes have none. */
  label?: string;
  condition?: string;
  /** The column of a characteristic, and the typical figure beside it. */
  limit?: 'min' | 'typ' | 'max';
  typical?: string;
}

/** Each entry is `names;symbols`, with `|` between the wordings that makers use. */
const WORDINGS = {
  vrrm: 'Maximum repetitive peak reverse voltage|Peak repetitive reverse voltage|Maximum recurrent peak reverse voltage|Repetitive peak reverse voltage|Peak inverse voltage|Maximum repetitive reverse voltage|Peak reverse voltage|Reverse voltage (repetitive peak);VRRM|VRRM|VRM|PIV',
  vr: 'Reverse voltage|DC reverse voltage|Continuous reverse voltage|Reverse voltage (DC);VR',
  vdc: 'Maximum DC blocking voltage|DC blocking voltage|Working peak reverse voltage;VDC|VR|VRWM',
  vrms: 'Maximum RMS voltage|RMS reverse voltage|Maximum RMS bridge input voltage;VRMS|VR(RMS)',
  vrsm: 'Non-repetitive peak reverse voltage|Surge peak reverse voltage;VRSM|VRM',
  vbr: 'Reverse breakdown voltage|Breakdown voltage;V(BR)|VBR|V(BR)R',
  vf: 'Forward voltage|Maximum instantaneous forward voltage|Forward voltage drop|Maximum forward voltage|Max. forward voltage drop per element;VF|VF|VFM',
  vfp: 'Peak forward voltage|Forward recovery voltage;VFM|VFR',
  vz: 'Zener voltage|Nominal zener voltage|Zener voltage range|Working voltage|Regulator voltage;VZ',
  vwm: 'Reverse stand-off voltage|Stand-off voltage|Working peak reverse voltage|Reverse working voltage;VRWM|VWM|VR',
  vc: 'Maximum clamping voltage|Clamping voltage;VC|VCL',
  vceo: 'Collector-emitter voltage|Collector to emitter voltage|Collector emitter voltage|Collector-emitter voltage (base open);VCEO|VCEO|VCEO|VCE',
  vces: 'Collector-emitter voltage|Collector to emitter voltage;VCES|VCES|VCER|VCEV|VCEX',
  vcbo: 'Collector-base voltage|Collector to base voltage;VCBO|VCBO|VCB',
  vebo: 'Emitter-base voltage|Emitter to base voltage;VEBO|VEB',
  bvceo: 'Collector-emitter breakdown voltage|Collector-emitter sustaining voltage;V(BR)CEO|BVCEO|VCEO(sus)',
  bvces: 'Collector-emitter breakdown voltage;V(BR)CES|BVCES|V(BR)CEX',
  bvcbo: 'Collector-base breakdown voltage;V(BR)CBO|BVCBO',
  vsat: 'Collector-emitter saturation voltage|Base-emitter saturation voltage|Base-emitter voltage;VCE(sat)|VBE(sat)|VBE',
  vds: 'Drain-source voltage|Drain to source voltage|Drain-to-source voltage;VDS|VDSS',
  bvdss: 'Drain-source breakdown voltage;BVDSS|V(BR)DSS',
  vgs: 'Gate-source voltage|Gate to source voltage;VGS|VGSS',
  vth: 'Gate threshold voltage;VGS(th)',
  vdrm: 'Repetitive peak off-state voltage|Peak repetitive off-state voltage;VDRM|VDRM, VRRM',
  vt: 'Peak on-state voltage|Gate trigger voltage|Peak reverse gate voltage;VTM|VGT|VRGM',
  vcc: 'Supply voltage|Input voltage|DC supply voltage|Power supply voltage|Input supply voltage;VCC|VIN|VDD|VS',
  vop: 'Input operating voltage|Operating supply voltage range|Recommended supply voltage|Supply voltage range;VIN|VDD|VCC',
  vdo: 'Dropout voltage|Input-output differential|Low level output voltage|Line regulation|Input offset voltage;VIN-VO|VDO|VOL',
  vpin: 'Output voltage|Differential input voltage|Dropout voltage|Enable pin voltage|High level input voltage|Voltage on any other pin|Switch pin voltage|Digital input voltage;VO|VID|VEN|VIH',
  vesd: 'ESD rating (HBM)|Electrostatic discharge|Human body model|Charged device model|ESD susceptibility;VESD|V(ESD)|HBM',
  viso: 'Isolation voltage|Isolation test voltage|Withstand insulation voltage;VISO|VIORM',
  io: 'Maximum average forward rectified current|Average rectified output current|Average forward current|Average rectified forward current|Mean rectifying current;IF(AV)|IO|I(AV)|IFAV',
  if: 'Forward current|Continuous forward current|DC forward current|Forward continuous current;IF',
  ifsm: 'Peak forward surge current|Non-repetitive peak forward surge current|Peak forward surge current 8.3 ms single half sine-wave superimposed on rated load|Surge forward current;IFSM',
  ifrm: 'Repetitive peak forward current|Peak forward current|Pulse forward current;IFRM|IFM|IFP',
  ir: 'Reverse current|Maximum DC reverse current at rated DC blocking voltage|Reverse leakage current|Maximum full load reverse current;IR|IRM',
  iz: 'Test current|Zener test current|Maximum zener current|Maximum regulator current;IZT|IZ|IZM',
  ipp: 'Peak pulse current|Maximum peak pulse current;IPP|IPPM',
  ic: 'Collector current|Collector current - continuous|Continuous collector current|Collector current (DC)|DC collector current;IC',
  icm: 'Peak collector current|Collector current - peak|Collector current (pulse)|Peak pulse current;ICM|ICP',
  ib: 'Base current|Peak base current|Emitter current;IB|IBM',
  icbo: 'Collector cut-off current|Emitter cutoff current|Collector-base leakage current;ICBO|IEBO|ICES',
  id: 'Continuous drain current|Drain current - continuous|Drain current (DC)|Drain current;ID',
  idm: 'Pulsed drain current|Drain current - pulsed|Avalanche current|Continuous source current (body diode);IDM|IAR|IS',
  idss: 'Zero gate voltage drain current|Gate-body leakage current|On-state drain current;IDSS|IGSS|ID(on)',
  it: 'RMS on-state current|On-state RMS current|Average on-state current;IT(RMS)|IT(AV)',
  itsm: 'Non-repetitive surge peak on-state current|Peak gate current|Holding current;ITSM|IGM|IH',
  iout: 'Output current|Maximum output current|Continuous output current;IO|IOUT',
  ipin: 'Output clamp current|Short-circuit output current|High-level output current|Low-level output current|Output sink current|Continuous current through VCC or GND|Input current|Minimum load current|Current limit;IOK|IOS|IOH|IOL|II',
  iq: 'Quiescent current|Supply current|Input bias current|Short circuit current|Input clamp current;IQ|ICC|IIB|ISC',
  pd: 'Power dissipation|Total power dissipation|Total device dissipation|Maximum power dissipation|DC power dissipation|Steady state power dissipation|Allowable loss;PD|Ptot|Pd|P|PT',
  pc: 'Collector power dissipation|Collector dissipation|Total device dissipation|Power dissipation;PC|PD|Ptot',
  ppk: 'Peak pulse power dissipation|Peak pulse power|Peak power dissipation|Non-repetitive peak reverse power dissipation;PPK|PPPM|PPP|PZSM',
  flux: 'Radiant flux|Radiant power|Output power;Φe|PO',
  derate: 'Derate above 25°C|Linear derating factor|Power derating;',
  rja: 'Thermal resistance, junction to ambient|Typical thermal resistance|Thermal resistance junction to ambient air|Junction-to-ambient|Thermal resistance from junction to ambient;RθJA|RthJA|Rth(j-a)|θJA',
  rjc: 'Thermal resistance, junction to case|Thermal resistance junction to lead|Junction-to-case|Maximum thermal resistance;RθJC|RθJL|RthJC|Rth(j-c)',
  tj: 'Junction temperature|Operating junction temperature range|Operating temperature|Operating temperature range|Ambient temperature;TJ|Tj|Topr|Tamb',
  tstg: 'Storage temperature|Storage temperature range|Storage temp.;Tstg|TSTG|TS',
  tjstg:
    'Operating and storage temperature range|Operating junction and storage temperature range|Junction and storage temperature|Operating and storage junction temperature range|Storage and operating temperature;TJ, TSTG|Tj, Tstg',
  tl: 'Lead temperature (soldering, 10 s)|Soldering temperature;TL|Tsol',
  cj: 'Typical junction capacitance|Output capacitance|Total capacitance;CJ|CT|Cob',
  trr: 'Reverse recovery time|Storage time|Fall time;trr|tstg|tf',
  zz: 'Maximum zener impedance|Dynamic resistance;ZZT|rdiff',
};

export type Wording = keyof typeof WORDINGS;

/** A parameter with a random one of its names and symbols. If `figures` is a string, it lists alternatives. */
export function parameter(
  random: Random,
  wording: Wording,
  figures: string | readonly (string | number)[],
  unit: string,
  rest: Partial<Parameter> = {},
): Parameter {
  const [names, symbols] = WORDINGS[wording].split(';') as [string, string];
  return {
    name: oneOf(random, names),
    symbol: oneOf(random, symbols),
    unit,
    figures: typeof figures === 'string' ? [oneOf(random, figures)] : figures.map(String),
    ...rest,
  };
}

/** Thermal resistances and temperatures, which every kind of device has. */
export function thermalRows(random: Random): Parameter[] {
  const unit = oneOf(random, '°C/W|°C/W|K/W');
  const range = (low: string, high: string): string => `${low}${oneOf(random, ' to +| to | ~ +|...+|~')}${high}`;
  const stored = [range(oneOf(random, '-55|-65|-40|-50'), oneOf(random, '150|175|125|200'))];
  const apart = [
    parameter(random, 'tj', [random.pick(['150', range('-25', '85'), range('-55', '110')])], '°C'),
    parameter(random, 'tstg', stored, '°C', { label: 'storage_temperature' }),
  ];
  // Some makers name both temperatures once, and tell their figures apart by the symbols.
  const shared = random.chance(0.15);
  if (shared) {
    Object.assign(apart[0]!, {
      name: oneOf(random, 'Operating and storage junction|Junction and storage temperature range'),
      symbol: 'TJ',
    });
    Object.assign(apart[1]!, { name: oneOf(random, '|Temperature range'), symbol: 'TSTG' });
  }
  return [
    ...(random.chance(0.55)
      ? [parameter(random, 'rja', '50|62.5|200|357|500|625', unit, { label: 'thermal_resistance' })]
      : []),
    ...(random.chance(0.3) ? [parameter(random, 'rjc', '1.5|15|28|83.3', unit, { label: 'thermal_resistance' })] : []),
    ...(random.chance(0.5)
      ? [parameter(random, 'tjstg', stored, '°C', { label: 'storage_temperature' })]
      : apart.slice(0, random.chance(0.85) || shared ? 2 : 1)),
    ...(random.chance(0.2) ? [parameter(random, 'tl', '260|300', '°C')] : []),
  ];
}

import { folded } from './folding.js';

/** The offices that patents cite most, with the names printed for them. The abbreviations are those of US front pages. */
const NAMES: Record<string, string> = {
  AR: 'Argentina',
  AT: 'Austria|Österreich|Autriche',
  AU: 'Australia|Australie|Australien',
  BE: 'Belgium|Belgique|België|Belgien',
  BG: 'Bulgaria',
  BR: 'Brazil|Brasil',
  CA: 'Canada|Kanada',
  CH: 'Switzerland|Schweiz|Suisse|Svizzera|Suiza',
  CN: 'China|Chine',
  CS: 'Czechoslovakia',
  CZ: 'Czech Republic|Czech Rep.',
  DD: 'German Democratic Rep.|German Dem. Rep.',
  DE: 'Germany|Fed. Rep. of Germany|Deutschland|Allemagne|Alemania|Germania',
  DK: 'Denmark|Danmark|Dänemark',
  EP: 'European Pat. Off.|European Patent Office|EPO',
  ES: 'Spain|España|Espagne|Spanien',
  FI: 'Finland|Suomi|Finnland',
  FR: 'France|Frankreich|Francia',
  GB: 'United Kingdom|Great Britain|Grossbritannien|Royaume-Uni|Grande-Bretagne',
  GR: 'Greece',
  HU: 'Hungary|Ungarn',
  IE: 'Ireland',
  IL: 'Israel',
  IN: 'India',
  IT: 'Italy|Italia|Italie|Italien',
  JP: 'Japan|Japon|Giappone',
  KR: 'Rep. of Korea|Republic of Korea|South Korea|Korea',
  LU: 'Luxembourg|Luxemburg',
  MX: 'Mexico',
  NL: 'Netherlands|Nederland|Niederlande|Pays-Bas',
  NO: 'Norway|Norge|Norwegen',
  NZ: 'New Zealand',
  PL: 'Poland|Polska',
  PT: 'Portugal',
  RO: 'Romania',
  RU: 'Russian Federation|Russia',
  SE: 'Sweden|Sverige|Schweden|Suède',
  SG: 'Singapore',
  SI: 'Slovenia|Slovenija',
  SU: 'U.S.S.R.|Soviet Union',
  TW: 'Taiwan',
  US: 'United States|United States of America|U.S.A.|Etats-Unis|Estados Unidos',
  WO: 'WIPO|World Int. Prop. O.|PCT Int’l Appl.',
  ZA: 'South Africa',
};
const ALSO_COMMON =
  'AP BA BY CL CO CU CY EA EE EG EM GC GE HK HR IB ID IS KZ LI LT LV MA MC MD MY OA PE PH RS SA SK SM TH TR UA UY VN YU';
/** The rest of WIPO ST.3: states, then regional and international offices, then those that exist no more. */
const RARE = `AD AE AF AG AI AL AM AO AW AZ BB BD BF BH BI BJ BM BN BO BQ BS BT BV BW BZ CD CF CG CI CK CM CR CV CW DJ DM DO DZ
  EC EH ER ET FJ FK FO GA GD GG GH GI GL GM GN GQ GS GT GW GY HN HT IM IQ IR JE JM JO KE KG KH KI KM KN KP KW KY LA LB LC LK
  LR LS LY ME MG MH MK ML MM MN MO MP MR MS MT MU MV MW MZ NA NE NG NI NP NR NU OM PA PG PK PW PY QA RW SB SC SD SH SL SN SO SR
  SS ST SV SX SY SZ TC TD TG TJ TL TM TN TO TT TV TZ UG UZ VA VC VE VG VU WS YE ZM ZW
  BX EU QZ XN XU XV
  AN BU DL HV RH TP YD ZR`;
/** Other names that front pages print for a country. */
const OTHER_NAMES: Record<string, string> = {
  AP: 'ARIPO',
  BY: 'Byelorussia',
  CD: 'Dem. Rep. of the Congo',
  CI: 'Ivory Coast',
  CN: 'People’s Rep. of China|People’s Republic of China|P.R. China',
  CS: 'Czechoslovak Socialist Rep.',
  DD: 'German Democratic Republic|East Germany|Dem. Rep. of Germany',
  DE: 'Federal Republic of Germany|West Germany',
  EA: 'Eurasian Pat. Off.|Eurasian Patent Office',
  GB: 'U.K.|England|Gt. Britain',
  HK: 'Hong Kong',
  KP: 'Dem. Rep. of Korea|Dem. People’s Rep. of Korea|D.P.R. of Korea',
  MK: 'Macedonia',
  MM: 'Myanmar|Burma',
  MO: 'Macao|Macau',
  OA: 'OAPI',
  RH: 'Rhodesia',
  RO: 'Rumania',
  SZ: 'Swaziland',
  TR: 'Turkey',
  TT: 'Trinidad and Tobago',
  YU: 'Yugoslavia',
  ZA: 'Rep. of South Africa',
  ZR: 'Zaire',
};
/** As in "Japanese Patent No. 2,996,251". */
const NATIONALITIES: Record<string, string> = {
  AT: 'Austrian',
  AU: 'Australian',
  BE: 'Belgian',
  BR: 'Brazilian',
  CA: 'Canadian',
  CH: 'Swiss',
  CN: 'Chinese',
  DD: 'East German',
  DE: 'German',
  DK: 'Danish',
  EP: 'European',
  ES: 'Spanish',
  FI: 'Finnish',
  FR: 'French',
  GB: 'British',
  IN: 'Indian',
  IT: 'Italian',
  JP: 'Japanese',
  KR: 'Korean',
  NL: 'Dutch',
  NO: 'Norwegian',
  RU: 'Russian',
  SE: 'Swedish',
  SU: 'Soviet',
  TW: 'Taiwanese',
  ZA: 'South African',
};

/** How offices name themselves at the head of a front page. */
const BANNERS: Record<string, string> = {
  EP: 'European Patent|Europäisches Patentamt|Office européen des brevets',
  WO: 'World Intellectual Property|Weltorganisation für geistiges|Organisation Mondiale de la|Patent Cooperation Treaty',
  US: 'United States|U.S. Patent',
  DE: 'Bundesrepublik Deutschland|Deutsches Patent|Reichspatentamt',
  DD: 'Deutsche Demokratische Republik',
  CH: 'Eidgenossenschaft|Confédération Suisse|Confederazione Svizzera|Eidgenössisches Institut',
  AT: 'Republik Österreich|Österreichisches Patentamt',
  FR: 'République Française|Institut National de la Propriété',
  GB: 'UK Patent|The Patent Office, London',
  ES: 'Oficina Española|Registro de la Propiedad',
  IT: 'Ufficio Italiano|Repubblica Italiana|Ministero dello Sviluppo',
  CA: 'Canadian Intellectual|Canadian Patent|Brevet Canadien',
  AU: 'Australian Patent|Commonwealth of Australia|IP Australia',
  NL: 'Octrooicentrum|Octrooiraad',
  BE: 'Royaume de Belgique|Koninkrijk België',
  SI: 'Republika Slovenija|Urad RS za',
  CN: '中华人民共和国',
  JP: '日本国特許庁|Patent Abstracts of Japan|Japan Patent Office',
  KR: '대한민국',
};

const COMMON = new Set([...Object.keys(NAMES), ...ALSO_COMMON.split(' ')]);
const CODES = new Set([...COMMON, ...RARE.split(/\s+/)]);
const byName = (table: Record<string, string>): [string, string][] =>
  Object.entries(table).flatMap(([code, names]) =>
    names.split('|').map((name): [string, string] => [folded(name), code]),
  );
const BY_NAME = new Map(byName(NAMES));
const FOLDED_BANNERS = Object.entries(BANNERS).map(([code, names]) => [code, names.split('|').map(folded)] as const);
/** In words. */
const LONGEST_NAME = 6;

export const isOffice = (code: string): boolean => CODES.has(code);

/** A rare office's code is more often something else: a US state, an Italian province, or the start of a part number. */
export const isCommonOffice = (code: string): boolean => COMMON.has(code);

let everyName: Map<string, string> | undefined;

/** ST.3 follows ISO 3166, whose names Node.js has. Obsolete codes get their successors' names, so they are skipped. */
function allNames(): Map<string, string> {
  const regions = new Intl.DisplayNames('en', { type: 'region', fallback: 'none' });
  const present = [...CODES].filter((code) => new Intl.Locale(`und-${code}`).region === code && code !== 'EA');
  const english = Object.fromEntries(present.map((code) => [code, regions.of(code) ?? '']));
  return new Map([english, NATIONALITIES, OTHER_NAMES, NAMES].flatMap(byName));
}

/** The office of an often-cited country, if the text is its name. Others are left out: Chad is more often a person. */
export const officeNamed = (name: string): string | undefined => BY_NAME.get(folded(name));

/** The office that the head of a page names as its publisher. A national office outranks the treaties that it mentions. */
export function officeOfBanner(text: string): string | undefined {
  const letters = folded(text);
  const shown = FOLDED_BANNERS.filter(([, names]) => names.some((name) => letters.includes(name))).map(
    ([code]) => code,
  );
  return shown.find((code) => code !== 'EP' && code !== 'WO' && code !== 'US') ?? shown[0];
}

/** The first office that a text gives, by its code or by its country's name. A rare code must stand alone or in brackets. */
export function officeIn(text: string): string | undefined {
  const words = text.match(/\p{L}+/gu) ?? [];
  for (const [i, word] of words.entries()) {
    for (let length = LONGEST_NAME; length > 0; length--) {
      const office = (everyName ??= allNames()).get(folded(words.slice(i, i + length).join('')));
      if (office) return office;
    }
    if (isCommonOffice(word)) return word;
  }
  return words.length === 1 ? words.find(isOffice) : /[([]([A-Z]{2})[)\]]/.exec(text)?.slice(1).find(isOffice);
}

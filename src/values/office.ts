import { folded } from './folding.js';

/** WIPO ST.3 codes, with the names that patents print for them. The abbreviations are those of US front pages. */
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
const UNNAMED =
  'AP BA BY CL CO CU CY EA EE EG EM GC GE HK HR IB ID IS KZ LI LT LV MA MC MD MY OA PE PH RS SA SK SM TH TR UA UY VN YU';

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

const CODES = new Set([...Object.keys(NAMES), ...UNNAMED.split(' ')]);
const BY_NAME = new Map(
  Object.entries(NAMES).flatMap(([code, names]) => names.split('|').map((name) => [folded(name), code] as const)),
);
const FOLDED_BANNERS = Object.entries(BANNERS).map(([code, names]) => [code, names.split('|').map(folded)] as const);
const LONGEST_NAME = 4;

export const isOffice = (code: string): boolean => CODES.has(code);

/** The office of the country that a text names in full. */
export const officeNamed = (name: string): string | undefined => BY_NAME.get(folded(name));

/** The office that the head of a page names as its publisher. A national office outranks the treaties that it mentions. */
export function officeOfBanner(text: string): string | undefined {
  const letters = folded(text);
  const shown = FOLDED_BANNERS.filter(([, names]) => names.some((name) => letters.includes(name))).map(
    ([code]) => code,
  );
  return shown.find((code) => code !== 'EP' && code !== 'WO' && code !== 'US') ?? shown[0];
}

/** The first office that a text gives, by its code or by its country's name. */
export function officeIn(text: string): string | undefined {
  const words = text.match(/\p{L}+/gu) ?? [];
  for (const [i, word] of words.entries()) {
    for (let length = LONGEST_NAME; length > 0; length--) {
      const office = officeNamed(words.slice(i, i + length).join(''));
      if (office) return office;
    }
    if (isOffice(word)) return word;
  }
  return undefined;
}

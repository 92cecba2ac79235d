import { folded } from './folding.js';
import { GIVEN_NAMES } from './given-names.js';
import { LEGAL_FORM_WORDS } from './legal-forms.js';
import { isCommonOffice, officeNamed } from './office.js';

/** What a word among names and addresses is likely to be. */
export type WordRole =
  | 'form'
  | 'trade'
  | 'academic'
  | 'suffix'
  | 'particle'
  | 'street'
  | 'region'
  | 'city'
  | 'given'
  | 'initial'
  | 'number'
  | 'capital'
  | 'small';

const setOf = (words: string): Set<string> => new Set(words.split(/\s+/).map(folded));

const TRADES =
  setOf(`& + Associates Associés Associati Asociados Attorneys Law Legal Office Offices Firm Group Counsel IP
  Intellectual Property Cabinet Studio Bureau Büro Kanzlei Sozietät Services Consulting Holding Holdings International Industries
  Industrial Industrie Systems Products Produits Electric Electronics Instruments Motor Motors Machines Steel Chemical Chemicals
  Research Development Foundation Institute Institut Laboratories Labs Works Werke Société Società Sociedad Gesellschaft Kabushiki
  Kogyo Manufacturing Mfg Engineering Trustees Regents Brothers Sons Söhne Fils Enterprises Solutions Energy Medical Devices`);
const TRADE_STEMS = /patent|brevet|anw[a]e?lt|partner|technolog|universi|pharma|fabrik|trademark/;

const ACADEMIC =
  /^(?:(?:Prof|Dr|Dipl|Ing|Mag|Dott|Avv|Phys|Chem|rer|nat|techn|Dres|Ir|Drs|Mr|Mrs|Ms|Ph\.? ?D|Esq|(?<=-)\p{L}{2,7})(?:\.-?|-|$)|\((?:FH|TU)\))+$/u;
const SUFFIXES = setOf('Jr Sr II III IV');
const PARTICLES = setOf('von van der den de del della di da du la le dos ten ter zu af al bin');

const STREETS =
  setOf(`Street St Road Rd Avenue Ave Av Avda Drive Lane Boulevard Blvd Bd Way Court Ct Place Square Plaza Parkway
  Highway Circle Terrace Crescent Close Gardens House Building Bldg Tower Floor Suite Box PO Postfach Postbus BP Cedex Town Township Village District County Province Prefecture City Rue Chemin
  Route Quai Allée Via Viale Corso Piazza Calle Paseo Rua Ulica Cesta Chome Str Park Centre Center`);
const STREET_ENDINGS = /(?:stra(?:ss|ß|b)e|str|gasse|weg|platz|allee|damm|straat|laan|gatan|vagen|vej|gade|chome)$/;

/** US states as old patents abbreviate them and as the post does, and Canada's provinces. */
const STATES = new Set(
  `Ala Ariz Ark Calif Colo Conn Del Fla Ga Ill Ind Kans Ky Md Mass Mich Minn Miss Mo Mont Nebr Nev NH NJ Mex NY NC Dak Ohio Okla Oreg
  Pa RI SC Tenn Tex Utah Vt Va Wash Wis Wyo Iowa Idaho Maine Hawaii Alaska DC AL AK AZ AR CA CO CT DE FL GA HI ID IL IN IA KS KY LA
  ME MD MA MI MN MS MO MT NE NV NM ND OH OK OR PA SD TN TX UT VT VA WA WV WI WY California Texas Illinois Michigan Massachusetts
  Pennsylvania Delaware Ontario Quebec England Scotland Wales USA UK`.split(/\s+/),
);

const CITIES =
  setOf(`Amsterdam Antwerpen Augsburg Austin Baden Barcelona Basel Bâle Beijing Berlin Bern Berne Biel Birmingham Bologna
  Bonn Boston Bremen Bristol Brussels Bruxelles Budapest Cambridge Chicago Chur Copenhagen Cupertino Dallas Darmstadt Dortmund Dresden
  Dublin Düsseldorf Eindhoven Erlangen Essen Firenze Frankfurt Freiburg Fribourg Genève Geneva Genf Genova Glasgow Graz Grenoble
  Hamburg Hannover Heidelberg Helsinki Houston Kanagawa Karlsruhe Kawasaki Köln Kyoto Lausanne Leeds Leipzig Leverkusen Linz
  Ljubljana London Ludwigshafen Lugano Luzern Lyon Madrid Manchester Mannheim Marseille Melbourne Milan Milano Montreal München
  Munich Nagoya Neuchâtel Nürnberg Osaka Oslo Ottawa Oxford Paris Roma Rome Rotterdam Schaffhausen Seattle Seoul Shanghai Shenzhen
  Stockholm Stuttgart Sunnyvale Sydney Taipei Tokyo Torino Toronto Toulouse Vaduz Vancouver Vevey Vienna Wien Winterthur Yokohama
  Zug Zürich`);

const GIVEN = setOf(GIVEN_NAMES.join(' '));

export const isLegalForm = (word: string): boolean => LEGAL_FORM_WORDS.has(folded(word));

export function roleOf(word: string): WordRole {
  const letters = folded(word);
  const bare = word.replace(/[^\p{L}\d]/gu, '');
  if (/\d/.test(word) && !/^\p{L}*\d\p{L}+$/u.test(bare)) return 'number';
  if (/^[&+]$/.test(word)) return 'trade';
  if (/^c\/o$/i.test(word)) return 'street';
  if (
    /^(?:\p{Lu}\.?-?){1,3}$/u.test(word) &&
    (word.includes('.') || bare.length === 1) &&
    !LEGAL_FORM_WORDS.has(letters) &&
    !STATES.has(bare)
  )
    return 'initial';
  if (ACADEMIC.test(word)) return 'academic';
  if (LEGAL_FORM_WORDS.has(letters) && !/^(?:Pa|As|Se|Sa|Ab)\.?$/.test(word)) return 'form';
  if (SUFFIXES.has(letters)) return 'suffix';
  if (STATES.has(bare) || isCommonOffice(bare) || officeNamed(word)) return 'region';
  if ((letters && TRADES.has(letters)) || TRADE_STEMS.test(letters)) return 'trade';
  if (GIVEN.has(folded(word.split('-')[0]!))) return 'given';
  if (CITIES.has(folded(word.split(/[-/]/)[0]!)) || /-(?:shi|ku|ken|gun|cho|si|do)$/i.test(word)) return 'city';
  if (STREETS.has(letters) || (letters.length > 5 && STREET_ENDINGS.test(letters))) return 'street';
  if (PARTICLES.has(letters)) return 'particle';
  return /^\P{L}*[\p{Lu}\p{Lo}]|^[dl]['’]\p{Lu}/u.test(word) ? 'capital' : 'small';
}

import type { Script } from '../../../extract/candidates/east-asian/script.js';
import type { NameFormatId } from './party-lists.js';
import type { Language } from './captions.js';

/**
 * How an office prints. Each text holds variants separated by " | ". In a number's pattern, "#" is a digit, "N" a digit
 * other than zero, and "YYYY" or "YY" the year. `printedDate` explains the patterns of dates.
 */
export interface Office {
  code: string;
  /** How often it is drawn. */
  weight: number;
  languages: Language[];
  banner: string;
  heading: string;
  publication: string;
  application: string;
  dates: string;
  nameFormats: NameFormatId[];
  /** Present for an East Asian office, whose pages have a generator of their own. */
  gazette?: Script;
}

const OWN_FORMS: Pick<Office, 'languages' | 'banner' | 'heading' | 'nameFormats'> = {
  languages: ['en'],
  banner: '',
  heading: '',
  nameFormats: ['bare'],
};

export const OFFICES: Office[] = [
  {
    code: 'US',
    weight: 9,
    languages: ['en'],
    banner: 'United States Patent | United States',
    heading: 'Patent Application Publication',
    publication:
      'N,###,### | N,###,### | US N,###,### B2 | US 1#,###,### B1 | US YYYY/0###### A1 | Des. N##,### | US DN##,### S | Re. 3#,###',
    application: 'N##,### | 0N/###,### | 1#/###,### | 6#/###,### | N#,###',
    dates: 'Mon D, YYYY',
    nameFormats: ['american'],
  },
  {
    code: 'EP',
    weight: 3,
    languages: ['en', 'en', 'de', 'fr'],
    banner: 'Europäisches Patentamt\nEuropean Patent Office\nOffice européen des brevets',
    heading:
      'EUROPEAN PATENT APPLICATION | EUROPEAN PATENT SPECIFICATION | EUROPÄISCHE PATENTANMELDUNG | DEMANDE DE BREVET EUROPEEN',
    publication: 'EP N ### ### A1 | EP N ### ### B1 | 0 ### ### A2 | 0 ### ###',
    application: 'YY######.#',
    dates: 'DD.MM.YYYY | DD.MM.YYYY | DD.MM.YY',
    nameFormats: ['european'],
  },
  {
    code: 'WO',
    weight: 3,
    languages: ['en', 'en', 'de', 'fr', 'es'],
    banner:
      'World Intellectual Property Organization\nInternational Bureau | Weltorganisation für geistiges Eigentum\nInternationales Büro',
    heading: 'INTERNATIONAL APPLICATION PUBLISHED UNDER THE PATENT COOPERATION TREATY (PCT)',
    publication: 'WO YYYY/###### A1 | WO YY/##### | WO YY/0##### A2',
    application: 'PCT/USYYYY/0##### | PCT/EPYY/0#### | PCT/CHYY/00### | PCT/JPYYYY/0#####',
    dates: 'D Month YYYY (DD.MM.YYYY) | D Month YYYY (DD.MM.YY)',
    nameFormats: ['international'],
  },
  {
    code: 'DE',
    weight: 2,
    languages: ['de'],
    banner: 'BUNDESREPUBLIK DEUTSCHLAND\nDEUTSCHES PATENTAMT | Deutsches Patent- und Markenamt',
    heading: 'Offenlegungsschrift | Patentschrift | Gebrauchsmusterschrift',
    publication: 'DE 10 YYYY ### ### A1 | DE 19# ## ### C2 | DE N# ## ### A1 | DE 20 YYYY ### ### U1 | N# ## ###',
    application: '10 YYYY ### ###.# | 19# ## ###.# | P N# ## ###.# | 10YYYY######',
    dates: 'DD.MM.YYYY | D. M. YY | D. M. YYYY',
    nameFormats: ['german'],
  },
  {
    code: 'CH',
    weight: 3,
    languages: ['de', 'de', 'fr', 'it'],
    banner:
      'SCHWEIZERISCHE EIDGENOSSENSCHAFT\nBUNDESAMT FÜR GEISTIGES EIGENTUM | CONFÉDÉRATION SUISSE\nINSTITUT FÉDÉRAL DE LA PROPRIÉTÉ INTELLECTUELLE',
    heading: 'PATENTSCHRIFT | FASCICULE DU BREVET | PATENTANMELDUNG',
    publication: 'CH N## ### A5 | CH N## ### B1 | N## ###',
    application: 'N###/YY | 0####/YY | N##/YY',
    dates: 'DD.MM.YYYY',
    nameFormats: ['brief', 'postal'],
  },
  {
    code: 'AT',
    weight: 1,
    languages: ['de'],
    banner: 'REPUBLIK ÖSTERREICH\nPatentamt | Österreichisches Patentamt',
    heading: 'PATENTSCHRIFT | GEBRAUCHSMUSTERSCHRIFT',
    publication: 'AT N## ### B | AT N##### A1 YYYY-01-15',
    application: 'A N###/YYYY | N###/YY | GM N##/YYYY',
    dates: 'DD.MM.YYYY | D. M.YYYY',
    nameFormats: ['european', 'postal'],
  },
  {
    code: 'GB',
    weight: 1.5,
    languages: ['en'],
    banner: 'UK Patent Application | UK Patent',
    heading: 'PATENT SPECIFICATION',
    publication: 'GB 2 ### ### A | 2 ### ### | GB 2###### B',
    application: 'YY#####.# | YY##### | N####/YY',
    dates: 'DD.MM.YYYY | D Mon YYYY',
    nameFormats: ['british'],
  },
  {
    code: 'FR',
    weight: 1.5,
    languages: ['fr'],
    banner: 'RÉPUBLIQUE FRANÇAISE\nINSTITUT NATIONAL\nDE LA PROPRIÉTÉ INDUSTRIELLE\nPARIS',
    heading: "DEMANDE DE BREVET D'INVENTION | BREVET D'INVENTION",
    publication: '2 ### ### | 3 0## ###',
    application: 'YY ##### | YY#####',
    dates: 'DD.MM.YY | D Month YYYY',
    nameFormats: ['french', 'french', 'brief'],
  },
  {
    code: 'ES',
    weight: 1,
    languages: ['es'],
    banner: 'OFICINA ESPAÑOLA DE\nPATENTES Y MARCAS\nESPAÑA',
    heading: 'SOLICITUD DE PATENTE | TRADUCCIÓN DE PATENTE EUROPEA',
    publication: '2 ### ### | ES 2 ### ### T3',
    application: 'YYYY##### | P YYYY##### | YY#####',
    dates: 'DD.MM.YYYY',
    nameFormats: ['spanish'],
  },
  {
    code: 'IT',
    weight: 0.7,
    languages: ['it'],
    banner: 'MINISTERO DELLO SVILUPPO ECONOMICO\nUFFICIO ITALIANO BREVETTI E MARCHI',
    heading: 'DOMANDA DI BREVETTO PER INVENZIONE INDUSTRIALE',
    publication: 'IT 1###### B1',
    application: 'MIYYYYA00#### | TOYYYY#### | 10YYYY000###### | BOYY####',
    dates: 'DD/MM/YYYY',
    nameFormats: ['commonwealth', 'postal'],
  },
  {
    code: 'CA',
    weight: 1,
    languages: ['en', 'fr'],
    banner: 'Office de la Propriété Intellectuelle du Canada\nCanadian Intellectual Property Office',
    heading: 'DEMANDE DE BREVET CANADIEN\nCANADIAN PATENT APPLICATION',
    publication: 'CA 2###### A1 | 2 ### ### | 2,###,###',
    application: '2,###,### | N##,###',
    dates: 'YYYY/MM/DD',
    nameFormats: ['commonwealth'],
  },
  {
    code: 'AU',
    weight: 1,
    languages: ['en'],
    banner: 'AUSTRALIAN PATENT OFFICE',
    heading: 'STANDARD PATENT APPLICATION | PATENT ABRIDGMENT',
    publication: 'AU YYYY###### A1 | AU YYYY###### B2 | N#####',
    application: 'YYYY###### | N####/YY | PQ####',
    dates: 'YYYY.MM.DD | DD.MM.YY',
    nameFormats: ['commonwealth', 'british'],
  },
  {
    code: 'NL',
    weight: 0.7,
    languages: ['nl'],
    banner: 'Octrooicentrum\nNederland',
    heading: 'OCTROOI',
    publication: '10##### | NL 20##### B1',
    application: '10##### | YY#####',
    dates: 'DD.MM.YYYY | DD/MM/YYYY',
    nameFormats: ['postal', 'german'],
  },
  {
    code: 'CN',
    weight: 3,
    gazette: 'chinese',
    publication: 'CN 10####### A | CN 11####### A | CN 1######A | CN 10####### B | CN 1######C | CN 20####### U',
    application: 'YYYY1#######.# | YYYY8#######.# | YY1#####.#',
    dates: 'YYYY.MM.DD | YYYY.MM.DD | YYYY. MM. DD | YYYY.M.D | YYYY年M月D日',
    ...OWN_FORMS,
  },
  {
    code: 'JP',
    weight: 2,
    gazette: 'japanese',
    publication: 'YYYY-######',
    application: 'YYYY-###### | N-###### | YYYY######',
    dates: 'YYYY年M月D日',
    ...OWN_FORMS,
  },
  {
    code: 'KR',
    weight: 2.5,
    gazette: 'korean',
    publication: '10-YYYY-00##### | 10-YYYY-01##### | 10-1###### | 10-0###### | 20-YYYY-000#### | 20-04#####',
    application: '10-YYYY-00##### | 10-YYYY-70#####',
    dates: 'YYYY년MM월DD일',
    ...OWN_FORMS,
  },
  {
    code: 'JP',
    weight: 0.5,
    languages: ['en'],
    banner: 'PATENT ABSTRACTS OF JAPAN',
    heading: 'PUBLICATION OF UNEXAMINED APPLICATION',
    publication: 'YYYY-###### | 0N-######',
    application: 'YYYY-###### | 0N-######',
    dates: 'DD.MM.YYYY',
    nameFormats: ['bare'],
  },
  {
    // Stands for every office whose language and habits are unknown.
    code: 'SE',
    weight: 3,
    languages: ['invented'],
    banner: 'PATENT',
    heading: 'PATENT',
    publication: 'SE N## ### C2 | PL N##### B1 | DK/EP N###### T3 | N##### | HU N## ### B | SI N#### A | CZ N## ### B6',
    application: 'YY#####-# | YYYY##### | N##### | P YY ##### | PV YYYY-N### | PA YYYY #####',
    dates: 'DD.MM.YYYY | YYYY-MM-DD | YYYY.MM.DD',
    nameFormats: ['german', 'german', 'postal', 'brief', 'european', 'commonwealth'],
  },
];

import type { Random } from '../../../domain/random.js';

export type Language = 'en' | 'de' | 'fr' | 'es' | 'it' | 'nl' | 'zh' | 'invented';

/** Captions by INID code, with " | " between variants. Some are deliberately missing from the class's aliases. */
const CAPTIONS: Record<Exclude<Language, 'invented'>, Record<string, string>> = {
  en: {
    11: 'Publication number | Patent No. | Document No. | Pub. No. | Patent Number',
    21: 'Application number | Application No. | Appl. No. | Application No | Filing number',
    22: 'Date of filing | Filed | Filing Date | Application Date | Date of Filing',
    24: 'Date of grant | Effective date | Granted',
    25: 'Filing Language',
    30: 'Priority | Priority Data | Priorities | Convention priority',
    31: 'Priority Number | Number | Convention Application No.',
    32: 'Priority Date | Date | Filed',
    33: 'Priority Country | Country',
    43: 'Date of publication | Publication Date | Date of publication of application | Date of A Publication',
    45: 'Date of publication and mention of the grant of the patent | Issued | Date of Patent | Published',
    46: 'Date of publication of the claims',
    51: 'Int. Cl. | Int Cl. | INT CL | International Patent Classification | Int. Cl.5 | Int. Cl.7',
    52: 'UK CL (Edition K) | Cooperative Patent Classification (CPC) | Domestic classification | U.S. Cl.',
    54: 'Title | Title of the Invention | Abstract Title',
    56: 'References cited | Documents Cited | Related Art',
    57: 'Abstract',
    58: 'Field of Search',
    62: 'Divisional of | Document number(s) of the earlier application(s) in accordance with Art. 76 EPC',
    71: 'Applicant | Applicant(s) | Applicants',
    72: 'Inventor | Inventor(s) | Inventors',
    73: 'Proprietor | Proprietor(s) | Owner | Patentee',
    74: 'Representative | Agent | Agent and/or Address for Service | Agent / Attorney',
    84: 'Designated Contracting States | Designated States',
    85: 'National Entry',
    86: 'International application number | International Application Data | PCT Application No.',
    87: 'International publication number | International Publication Data',
    88: 'Date of publication A3 | Date of deferred publication of the search report',
  },
  de: {
    11: 'Veröffentlichungsnummer | Nummer | Patentschrift Nr.',
    21: 'Anmeldenummer | Aktenzeichen | Gesuchsnummer',
    22: 'Anmeldetag | Anmeldedatum | Anmeldungsdatum',
    24: 'Patent erteilt | Beginn der Patentdauer | Eintragungstag',
    25: 'Einreichungssprache',
    30: 'Priorität | Unionspriorität | Priorität(en) | Innere Priorität',
    43: 'Veröffentlichungstag | Offenlegungstag | Anmeldung veröffentlicht | Veröffentlichungstag der Anmeldung',
    45: 'Patentschrift veröffentlicht | Veröffentlichungstag der Patenterteilung | Ausgabetag',
    51: 'Int. Cl. | Int. Cl.4 | Int Cl.8 | Internationale Patentklassifikation',
    52: 'Deutsche Kl. | Gemeinsame Patentklassifikation (CPC)',
    54: 'Bezeichnung',
    56: 'Entgegenhaltungen | Ermittelter Stand der Technik | Für die Beurteilung der Patentfähigkeit in Betracht gezogene Druckschriften',
    57: 'Zusammenfassung',
    62: 'Teilgesuch von | Teilung aus',
    71: 'Anmelder | Patentbewerber',
    72: 'Erfinder',
    73: 'Inhaber | Patentinhaber',
    74: 'Vertreter | Anwalt',
    84: 'Benannte Vertragsstaaten',
    86: 'Internationale Anmeldung | PCT-Aktenzeichen',
    87: 'Internationale Veröffentlichung | PCT-Veröffentlichungs-Nr.',
  },
  fr: {
    11: 'Numéro de publication | N° de publication',
    21: "Numéro de dépôt | N° d'enregistrement national | Numéro de la demande",
    22: 'Date de dépôt',
    24: 'Brevet délivré le',
    30: 'Priorité | Priorité(s) | Données relatives à la priorité',
    43: 'Date de publication | Date de mise à la disposition du public de la demande | Demande publiée le',
    45: "Fascicule du brevet publié le | Date de la mise à disposition du public du brevet d'invention",
    51: 'Int. Cl. | Int Cl8 | Classification internationale des brevets',
    54: 'Titre',
    56: 'Documents cités | Liste des documents cités dans le rapport de recherche',
    57: 'Abrégé',
    71: 'Demandeur | Demandeur(s) | Déposant | Requérant',
    72: 'Inventeur | Inventeur(s) | Inventeurs',
    73: 'Titulaire | Titulaire(s)',
    74: 'Mandataire | Mandataire(s)',
    84: 'Etats contractants désignés',
    86: 'Demande internationale',
    87: 'Publication internationale',
  },
  es: {
    11: 'Número de publicación',
    21: 'Número de solicitud',
    22: 'Fecha de presentación',
    24: 'Fecha de la concesión',
    30: 'Prioridad',
    43: 'Fecha de publicación de la solicitud',
    45: 'Fecha de publicación del folleto de la patente | Fecha de anuncio de la concesión',
    54: 'Título',
    56: 'Documentos citados',
    57: 'Resumen',
    71: 'Solicitante/s | Solicitantes',
    72: 'Inventor/es',
    73: 'Titular/es',
    74: 'Agente | Agente/Representante',
    96: 'Número de solicitud europea | Fecha de presentación y número de la solicitud europea',
    97: 'Fecha y número de publicación de la concesión europea',
  },
  it: {
    21: 'Numero della domanda | Domanda numero',
    22: 'Data di deposito | Data Deposito',
    24: 'Brevetto rilasciato il',
    30: 'Priorità',
    43: 'Domanda pubblicata il | Data Pubblicazione',
    45: 'Fascicolo del brevetto pubblicato il',
    54: 'Titolo',
    57: 'Riassunto',
    71: 'Richiedente',
    72: 'Inventore/Inventori',
    73: 'Titolare/Titolari',
    74: 'Mandatario',
  },
  nl: {
    21: 'Aanvraagnummer | Aanvrage om octrooi',
    22: 'Ingediend | Aanvraag ingediend',
    24: 'Octrooi verleend',
    30: 'Voorrang',
    45: 'Uitgegeven | Octrooischrift uitgegeven',
    71: 'Aanvrager(s)',
    72: 'Uitvinder(s)',
    73: 'Octrooihouder(s)',
    74: 'Gemachtigde',
  },
  zh: {
    11: '申请公布号 | 授权公告号 | 공개번호',
    21: '申请号 | 出願番号 | 출원번호',
    22: '申请日 | 出願日 | 출원일자',
    30: '优先权数据 | 우선권주장',
    43: '申请公布日 | 公開日 | 공개일자',
    45: '授权公告日 | 発行日',
    51: 'Int.Cl. | 국제특허분류(Int. Cl.)',
    52: 'CPC특허분류',
    54: '发明名称 | 【発明の名称】 | 발명의 명칭',
    56: '对比文件',
    57: '摘要 | 【要約】 | 요 약',
    71: '申请人 | 出願人 | 출원인',
    72: '发明人 | 発明者 | 발명자',
    73: '专利权人',
    74: '专利代理机构 | 代理人 | 대리인',
  },
};

const ONSETS = 'b br ch d f g gr h j k kl l m n p pr r s sch st t tr v w z'.split(' ');
const RHYMES = 'a e i o u an en er el in on ar or us ett ack ini ova ez ann ler son ak ö é ič'.split(' ');

export const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

export const repeated = <T>(count: number, make: (i: number) => T): T[] =>
  Array.from({ length: count }, (_, i) => make(i));

/** A word of no language, so that nothing can be learned from it but its place. */
export const inventedWord = (random: Random): string =>
  repeated(random.integer(2, 3), () => random.pick(ONSETS) + random.pick(RHYMES)).join('');

export const ideographs = (random: Random, count: number): string =>
  String.fromCodePoint(...repeated(count, () => random.integer(0x4e00, 0x5fff)));

/** One of the variants in a text, which " | " parts. */
export const variant = (random: Random, variants: string): string => random.pick(variants.split(' | '));

/** A field's caption. One that the language lacks here is made up, as a real office's may be unknown. */
export function captionFor(random: Random, code: string, language: Language): string {
  const known = language === 'invented' ? undefined : CAPTIONS[language][code];
  if (known) return variant(random, known);
  if (code === '51' && random.chance(0.8)) return 'Int. Cl.';
  if (language === 'zh') return ideographs(random, random.integer(3, 7));
  return capitalised(
    repeated(code === '54' || code === '57' ? 1 : random.integer(1, 3), () => inventedWord(random)).join(' '),
  );
}

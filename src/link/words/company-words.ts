/**
 * Common words in company names, by kind. The lists are shipped, not counted from the graph, so that a match never
 * depends on which documents came first. A word in none of them is rare, and rare words identify a company.
 */
const words = (list: string): string[] => list.trim().split(/\s+/);

/** Say only that a name is a parent's or a group's. */
export const GROUP_WORDS = words('group holding international worldwide global enterprise industry industrial');

/** So common in this trade that a logo leaves them out. */
export const GENERIC_WORDS = words(`
  semiconductor technology intertechnology electronic microelectronic component device product system solution
  electric manufacturing elektronik technologie halbleiter`);

/** What a manufacturer adds to its name for a division or a subsidiary. */
export const TRADE_WORDS = words(`
  aerospace aircraft automation automotive battery chemical circuit communication computer control development digital
  diode display electrical energy engineering equipment innovation instrument integrated intellectual laboratory
  licensing lighting machine machinery material metal micro microsystem mobility motor network optical optic
  optoelectronic patent pharma pharmaceutical photonic power precision property radio rectifier research sensor
  service silicon software steel technik telecom telecommunication tool wireless work systeme werke`);

export const PLACE_WORDS = words(`
  america american asia australia austria beijing belgium brasil britain british california canada changzhou chengdu
  china deutsche deutschland dongguan espana europa europe european france germany guangdong guangzhou hangzhou
  hongkong iberica india ireland israel italia italy japan jiangsu jinan korea malaysia mexico nanjing nederland
  netherland nihon ningbo nippon north osaka pacific schweiz seoul shandong shanghai shenzhen sichuan singapore suisse
  suzhou sweden swiss switzerland taiwan texas tianjin tokyo uk us usa wuhan wuxi xiamen yangzhou zhejiang`);

/** Begin the names of many unrelated companies and firms. */
export const OPENING_WORDS = words(`
  advanced alpha and applied associated atelier azienda board cabinet central centre compagnie continental de des
  eastern first general institut institute law modern national new northern of office regent royal saint smart societa
  societe southern standard star state studio sun trustee united universal universitat universite university western`);

/** Words at either end that describe a firm without being part of its name. */
export const DESCRIPTIONS = words(`
  the firma koninklijke koninkl patentanwalte patentanwaelte rechtsanwalte anwaltssozietat anwaltspartnerschaft
  partnerschaft etal`);

/** Short forms and translations, with the word that each stands for. */
export const ABBREVIATIONS: Record<string, string> = {
  bros: 'brother',
  denki: 'electric',
  denshi: 'electronic',
  et: 'and',
  ind: 'industry',
  inds: 'industry',
  industrial: 'industry',
  intl: 'international',
  jidosha: 'motor',
  kagaku: 'chemical',
  kogyo: 'industry',
  lab: 'laboratory',
  labs: 'laboratory',
  mfg: 'manufacturing',
  natl: 'national',
  och: 'and',
  og: 'and',
  sangyo: 'industry',
  semi: 'semiconductor',
  tech: 'technology',
  und: 'and',
  univ: 'university',
};

/** Trade names that no rule derives, or that are too short for a rule to be sure of. */
export const TRADE_NAMES = [
  ['Advanced Micro Devices', 'AMD'],
  ['Alpha and Omega Semiconductor', 'AOS'],
  ['Analog Devices', 'ADI'],
  ['Hewlett-Packard', 'HP'],
  ['International Business Machines', 'IBM'],
  ['Korea Electronics', 'KEC'],
  ['Micro Commercial Components', 'MCC'],
  ['Minnesota Mining and Manufacturing', '3M'],
  ['National Semiconductor', 'NSC'],
  ['Nippon Electric', 'NEC'],
  ['Nippon Telegraph and Telephone', 'NTT'],
  ['Radio Corporation of America', 'RCA'],
  ['STMicroelectronics', 'ST'],
  ['Taiwan Semiconductor', 'TSC'],
  ['Texas Instruments', 'TI'],
  ['Unisonic Technologies', 'UTC'],
];

/** Beginnings of words that mark a firm or a public body, in the languages of the larger patent offices. */
export const BODY_WORDS = words(`
  academ administrat advoca agenc anstalt anwalt associa attorney avocat aziend bank bolag brevet brevett bureau buro
  cabinet center centr college commissa compan consei consorzi consult council department developpe etablissement
  fabrik fondaz foundation fundac gesellschaft government hochschule hospital institu istitut kancelar kanzlei legal
  minist octrooi office oficina organi partner patent pisarna school secretar societ stichting stiftung studio trademark
  trust ufficio univer verein`);

/**
 * Legal forms without their spaces and points, by family. Two names with forms of different families are two legal
 * persons, as a German parent and its American subsidiary are. "nc" is Inc. after OCR has lost the thin letter.
 */
export const LEGAL_FORMS: Record<string, string> = {
  corporation: 'inc nc incorporated corp corporation co company andco andcompany',
  limited: 'ltd limited plc pte pty pvt private',
  kaisha: 'kk kabushikikaisha kabushikigaisha kaisha',
  llc: 'llc',
  ulc: 'ulc',
  partnership: 'llp lp pc plc pllc pa mbb partg partgmbb',
  gmbh: 'gmbh mbh gesmbh gesellschaftmbh gesellschaftmitbeschrankterhaftung',
  ag: 'ag aktiengesellschaft se',
  kg: 'kg kgaa ohg',
  sa: 'sa sas societeanonyme sociedadanonima',
  sarl: 'sarl srl sagl sl snc',
  spa: 'spa societaperazioni',
  bv: 'bv',
  nv: 'nv',
  nordic: 'ab aktiebolag aktiebolaget publ as asa aps oy oyj',
  slavic: 'doo dd sro spzoo ooo oao zao kft zrt',
  berhad: 'sdn bhd',
};

/** A Japanese kabushiki kaisha calls itself Inc., Corporation or Co., Ltd. in English. */
export const TRANSLATED_FORMS: Record<string, string[]> = { kaisha: ['corporation', 'limited'] };

/** Forms that may also stand before a name. */
export const LEADING_FORMS = ['kabushikikaisha', 'kabushikigaisha', 'aktiebolaget', 'nv', 'ooo', 'oao', 'zao', 'oy'];

/** Words at either end that describe a firm without being part of its name. */
export const DESCRIPTIONS = [
  'the',
  'firma',
  'koninklijke',
  'patentanwalte',
  'patentanwaelte',
  'rechtsanwalte',
  'anwaltssozietat',
  'anwaltspartnerschaft',
  'partnerschaft',
  'etal',
];

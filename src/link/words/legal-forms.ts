/**
 * Legal forms without their spaces and points, by family. Two names with forms of different families are two legal
 * persons, as a German parent and its American subsidiary are. "nc" and "lid" are OCR's Inc. and Ltd.
 */
export const LEGAL_FORMS: Record<string, string> = {
  corporation: 'inc nc incorporated corp corporation co company andco andcompany',
  limited: 'ltd lid limited plc',
  singaporean: 'pte pteltd ptelimited',
  australian: 'pty ptyltd ptylimited proprietarylimited',
  indian: 'pvt pvtltd pvtlimited privateltd privatelimited',
  limitada: 'ltda lda limitada',
  kaisha: 'kk kabushikikaisha kabushikigaisha kaisha',
  llc: 'llc limitedliabilitycompany',
  ulc: 'ulc',
  partnership: 'llp lp pc plc pllc pa mbb partg partgmbb limitedpartnership',
  gmbh: 'gmbh mbh gesmbh gesellschaftmbh gesellschaftmitbeschrankterhaftung',
  ag: 'ag aktiengesellschaft se',
  kg: 'kg kgaa ohg kommanditgesellschaft',
  sa: 'sa sas sau societeanonyme sociedadanonima societeparactionssimplifiee spolkaakcyjna',
  mexican: 'sadecv',
  sarl: 'sarl sagl',
  srl: 'srl',
  sl: 'sl slu sociedadlimitada',
  snc: 'snc',
  spa: 'spa societaperazioni',
  bv: 'bv beslotenvennootschap',
  belgian: 'bvba sprl',
  nv: 'nv naamlozevennootschap',
  ab: 'ab aktiebolag aktiebolaget publ',
  as: 'as asa aktieselskab anonimsirketi',
  aps: 'aps',
  oy: 'oy oyj osakeyhtio',
  doo: 'doo',
  dd: 'dd',
  sro: 'sro spolsro',
  polish: 'spzoo',
  ooo: 'ooo obshchestvosogranichennoyotvetstvennostyu',
  ao: 'oao zao pao',
  kft: 'kft',
  rt: 'zrt nyrt',
  berhad: 'sdn bhd',
};

/** A Japanese kabushiki kaisha calls itself Inc., Corporation or Co., Ltd. in English. */
export const TRANSLATED_FORMS: Record<string, string[]> = { kaisha: ['corporation', 'limited'] };

/** Forms that may also stand before a name. */
export const LEADING_FORMS = [
  'kabushikikaisha',
  'kabushikigaisha',
  'aktiebolaget',
  'nv',
  'ooo',
  'oao',
  'zao',
  'pao',
  'oy',
  'obshchestvosogranichennoyotvetstvennostyu',
];

/** Words at either end that describe a firm without being part of its name. */
export const DESCRIPTIONS = [
  'the',
  'firma',
  'koninklijke',
  'koninkl',
  'patentanwalte',
  'patentanwaelte',
  'rechtsanwalte',
  'anwaltssozietat',
  'anwaltspartnerschaft',
  'partnerschaft',
  'etal',
];

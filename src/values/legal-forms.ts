type Row = [family: string, common: string, word: string, linkOnly: string];

/**
 * Every legal form that Factloom knows, in lower case and without spaces. Each use takes more columns than the last:
 *
 * - `common` forms are safe to look for in running text. A point in one is optional.
 * - `word` forms count too where the text is already known to be a name or an address.
 * - `linkOnly` forms are rare, or several words, or OCR errors ("nc" for Inc., "lid" for Ltd.). Only linking uses them.
 *
 * Two names whose forms belong to different families are two legal persons, such as a German parent and its American
 * subsidiary. Linking ignores the forms that have no family.
 *
 * Models are trained on the `common` and `word` columns, so a change there needs retraining. A change to a form that has
 * a family needs a new `RULE_VERSIONS.linking`.
 */
const LEGAL_FORMS: Row[] = [
  ['corporation', 'inc incorporated corp corporation co company', '', 'nc andco andcompany'],
  ['limited', 'ltd limited plc', '', 'lid'],
  ['singaporean', '', 'pte', 'pteltd ptelimited'],
  ['australian', '', 'pty', 'ptyltd ptylimited proprietarylimited'],
  ['indian', '', '', 'pvt pvtltd pvtlimited privateltd privatelimited'],
  ['limitada', '', 'ltda', 'lda limitada'],
  ['kaisha', '', 'kk kaisha', 'kabushikikaisha kabushikigaisha'],
  ['llc', 'llc', '', 'limitedliabilitycompany'],
  ['ulc', '', 'ulc', ''],
  ['partnership', 'llp plc', 'lp pc pllc pa mbb partg partgmbb', 'limitedpartnership'],
  ['gmbh', 'gmbh', 'mbh', 'gesmbh gesellschaftmbh gesellschaftmitbeschrankterhaftung'],
  ['ag', 'ag', 'aktiengesellschaft se', ''],
  ['kg', '', 'kg kgaa ohg', 'kommanditgesellschaft'],
  ['sa', 's.a', 'sas', 'sau societeanonyme sociedadanonima societeparactionssimplifiee spolkaakcyjna'],
  ['mexican', '', '', 'sadecv'],
  ['sarl', '', 'sarl', 'sagl'],
  ['srl', '', 'srl', ''],
  ['sl', '', 'sl slu', 'sociedadlimitada'],
  ['snc', '', 'snc', ''],
  ['spa', '', 'spa', 'societaperazioni'],
  ['bv', 'b.v', '', 'beslotenvennootschap'],
  ['belgian', '', 'bvba', 'sprl'],
  ['nv', 'n.v', '', 'naamlozevennootschap'],
  ['ab', '', 'ab aktiebolag publ', 'aktiebolaget'],
  ['as', '', 'as asa', 'aktieselskab anonimsirketi'],
  ['aps', '', 'aps', ''],
  ['oy', '', 'oy oyj', 'osakeyhtio'],
  ['doo', '', 'doo', ''],
  ['dd', '', 'dd', ''],
  ['sro', '', 'sro', 'spolsro'],
  ['polish', '', '', 'spzoo'],
  ['ooo', '', '', 'ooo obshchestvosogranichennoyotvetstvennostyu'],
  ['ao', '', '', 'oao zao pao'],
  ['kft', '', 'kft', ''],
  ['rt', '', '', 'zrt nyrt'],
  ['berhad', '', 'sdn bhd', ''],
  ['', '', 'cie gbr ev', ''],
];

const formsIn = (...columns: string[]): string[] => columns.join(' ').replaceAll('.', '').match(/\S+/g) ?? [];

/** The common forms as alternatives of a regular expression, longest first so that "corp" is not matched as "co". */
export const LEGAL_FORM = [...new Set(LEGAL_FORMS.flatMap(([, common]) => common.match(/\S+/g) ?? []))]
  .sort((a, b) => b.length - a.length)
  .join('|')
  .replaceAll('.', '\\.?');

export const LEGAL_FORM_WORDS = new Set(LEGAL_FORMS.flatMap(([, common, word]) => formsIn(common, word)));

export const LEGAL_FORM_FAMILIES = LEGAL_FORMS.flatMap(([family, ...columns]) =>
  family ? formsIn(...columns).map((form) => ({ form, family })) : [],
);

/** A Japanese kabushiki kaisha calls itself Inc., Corporation or Co., Ltd. in English. */
export const TRANSLATED_FORMS: Record<string, string[]> = { kaisha: ['corporation', 'limited'] };

/** Forms that may also stand before a name. */
export const LEADING_FORMS = formsIn(
  'kabushikikaisha kabushikigaisha aktiebolaget nv ooo oao zao pao oy obshchestvosogranichennoyotvetstvennostyu',
);

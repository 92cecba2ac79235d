/** A property that part numbers encode by industry convention, whoever the maker is. */
interface NameCode {
  category: string;
  /** Only parts of this variant have it. */
  variant?: string;
  respect: string;
  of(name: string): string | undefined;
}

/** Logic families share function numbers: 74HC00 and SN54LS00, 74LVC1G14, CD4042 and MC14042, HEF4053 and 74HC4053. */
const LOGIC_FUNCTION = /^[A-Z]{0,4}[57]4[A-Z]*?([1-3]G\d{2,4}|\d{2,5})(?!\d)|^(?:CD|HEF|HCF|MC1|TC|BU)(4\d{3,4})/;
/** A C after a transient suppressor's voltage marks it as bidirectional: SMAJ15CA, P6KE15C. */
const BIDIRECTIONAL = /\dCA?$/;

export const NAME_CODES: NameCode[] = [
  { category: 'logic', respect: 'logic function', of: (name) => LOGIC_FUNCTION.exec(name)?.slice(1).find(Boolean) },
  {
    category: 'diode',
    variant: 'suppressor',
    respect: 'direction',
    of: (name) => (BIDIRECTIONAL.test(name) ? 'bidirectional' : /\dA$/.test(name) ? 'unidirectional' : undefined),
  },
];

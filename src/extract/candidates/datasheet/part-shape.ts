import { findPackageNames } from '../../../values/package.js';
import { parseMeasure } from '../../../values/quantity.js';

/** Makers' prefixes that have small letters: Si2303, SiHF630, µA741, nRF24L01, dsPIC33, ATmega328. */
const MIXED_PREFIX = String.raw`[A-Z][a-z]{1,2}(?=\d{3})|(?:Si|Am|Cd|Ga)(?=[A-Z]{0,4}\d\d)|(?:[µμunie]|ds|rf)(?=[A-Z])|AT(?:x?mega|tiny)`;
/** Capitals and digits, except for such a prefix, an x that stands for any digit, and the lead-free suffix PbF. */
const SHAPE = new RegExp(String.raw`^(?=.*\d)(?=.*[A-Z])(?:${MIXED_PREFIX})?[A-Z\dx().-]{2,24}(?:PbF)?$`);
const SYMBOL =
  /^(?:B?[VI][A-Z]{1,3}[0-2]|[VIRTCLPQD]\d|I2T|\d+[A-Z]{3,}|\d+V\d.*|[A-Z]{1,3}-\d|R[0O]J[A-Z]|H[A-Z]{2}\d|(?:NOTE|DATE|PAGE|STYLE|CASE)\d+|FIG.*|REV.*|[A-Z]{3}\.\d\d\.\d+|PIN\d+|V\d{1,2}-V\d{1,2}|V\d\.\d+)$/;
/** An outline's size and pitch: 2.90x1.30x1.00, 1.90P. */
const DIMENSIONS = /^\d+(?:\.\d+)?(?:[xX]\d+(?:\.\d+)?)+(?:MM)?$|^\d\.\d{1,2}P$/;
const STANDARD =
  /^(?:MIL|JESD|J-STD|STD|IEC|AEC|UL(?![NQ])|EIA|IATF|MSL|IEEE|TIA|VDE|CECC)-?(?:\d|STD|PRF|Q\d|S-)|^(?:ISO|QS|TS)-?(?:900\d|14001|16949|11898|26262)|^FR-?[45]$|^(?:E|LR)\d{5,6}$|^RS?-?(?:232|42[23]|48[15])|^94-?V|^V-0$|^\d+(?:-\d+)+[A-Z]?$|^(?:I2[CS]|(?:USB|DDR|SPI|UART|USART|GPIO|ARM)-?\d(?:\.\d)?|IP[56]\d)$/;
/** A measure as an adjective (3-V, 16-BIT), a numbered item (4.SHDN), or a value without its unit (100K, 47E). */
const COUNTED = /^\d+(?:\.\d+)?-[A-Z]+(?:-\d+)?$|^\d+\.[A-Z]|^[\d.]+[KM]$|^\d\dE$/;
/** A series of logic without the number of a device: 74HC, SN74LS. BAT54S is a diode. */
const LOGIC_SERIES = /^(?:SN|DM|MC|CD|MM|TC|HD|IDT|CY|[MN])?[57]4[A-Z]{1,5}$/;
/** Texas Instruments numbers its literature as SLVS632 and SLVSCY5F. Others put the date into a document's number. */
const DOCUMENT_NUMBER =
  /^S(?:L[A-Z]|B[A-Z]|N[AILOV]|C[A-Z]|D[A-Z]|PR|WR)S[A-Z\d]{2}\d[A-Z]?$|[-.](?:JAN|FEB|MAR|APR|MAY|JUN|JUL|AUG|SEP|OCT|NOV|DEC)(?:[-.]?\d\d|$)|^(?:JAN|FEB|MAR|APR|MAY|JUN|JUL|AUG|SEP|OCT|NOV|DEC)(?:19|20)\d\d$/;
/** Outlines with their count of leads in front, variants that have no standard name, and drawings such as 340G-02. */
const OUTLINE = /^\d{3}[A-Z]{1,2}-0\d$|^\d{1,2}L-[A-Z]|^T?SOT-?\d{2,4}-\d|^[A-Z]{0,3}[QD]FN-?\d{1,2}$/;

/** Whether a word has the form of a part number, and not that of a measure, a symbol, a standard or a package. */
export const isPartName = (word: string): boolean =>
  ((word.length > 2 && SHAPE.test(word)) || /^M\d$/.test(word)) &&
  ![SYMBOL, STANDARD, COUNTED, DIMENSIONS, LOGIC_SERIES, DOCUMENT_NUMBER, OUTLINE].some((pattern) =>
    pattern.test(word),
  ) &&
  (!parseMeasure(word)?.unit || /^\d{3,}[1-9]A$/.test(word)) &&
  findPackageNames(word)[0]?.[0] !== word;

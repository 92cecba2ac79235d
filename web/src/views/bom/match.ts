import { decodeUserText } from '../../../../src/domain/decode-text.ts';
import type { ReportedLine } from '../../../../src/transfer/bom/annotated-csv.ts';
import { type BomFile, readBomFile } from '../../../../src/transfer/bom/bom-file.ts';
import { lookUpNumbers } from '../../../../src/transfer/bom/look-up.ts';
import { ask } from '../../graphql.ts';
import type { DocumentHead, Entity } from '../../types.ts';
import { FIGURE, type Figure, RATING, type Rating } from '../part/figures.tsx';

/** What `factloom bom` asks for, plus the ids for links to parts and pages. */
export interface Line extends ReportedLine {
  part: Entity | null;
  makers: Entity[];
  nearMisses: { number: string; reason: string; part: Entity }[];
  mainFigures: (Figure & ReportedLine['mainFigures'][number])[];
  sheets: { document: DocumentHead; ratings: Rating[] }[];
}

const BOM = `query ($numbers: [String!]!, $makers: [String!]) { bom(numbers: $numbers, makers: $makers) {
  number match otherMaker part { id name } package packages pins makers { id name } nearMisses { number reason part { id } }
  mainFigures { ${FIGURE} parameter { conditions } } sheets { document { id name } ratings { ${RATING} } } } }`;

/** Far more than a file with the maximum number of rows. A larger one is no bill, and would stall the page. */
const MAX_BYTES = 50e6;
const OTHER_ENCODING = 'windows-1252';

export interface Matched {
  bom: BomFile;
  lines: Map<string, Line>;
  isUnicode: boolean;
}

/** The file is read here, and only its numbers and makers go to the server. */
export async function matchFile(file: File, column: string | undefined, signal: AbortSignal): Promise<Matched> {
  let isUnicode = true;
  const bytes = file.size <= MAX_BYTES ? await file.arrayBuffer().catch(() => undefined) : undefined;
  const text = bytes && decodeUserText(new Uint8Array(bytes), () => ((isUnicode = false), OTHER_ENCODING));
  if (text === undefined)
    throw new Error(
      'This cannot be read as a CSV file. Save a workbook as CSV first, and add a datasheet under Documents.',
    );
  const bom = readBomFile(text, column);
  const lines = await lookUpNumbers(bom, async (variables) => (await ask<{ bom: Line[] }>(BOM, variables, signal)).bom);
  return { bom, lines, isUnicode };
}

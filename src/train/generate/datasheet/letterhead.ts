import type { RawPage } from '../../../domain/page.js';
import type { Random } from '../../../domain/random.js';
import type { Style, Typesetter } from '../typesetter.js';
import { capitalised, oneOf, repeated } from '../wording.js';

/** A made-up maker, and the places where its datasheets name it. */
export interface Maker {
  name: string;
  logo?: string;
  letterhead?: string;
  /** Its name in the description. */
  mention?: string;
  footers: string[];
  /** The legal notice on its last page. */
  notice?: string;
  unprinted: Pick<RawPage, 'author' | 'linkedHosts'>;
}

const SYLLABLES = 'al|ber|cor|dan|el|fen|gal|hua|in|jin|kor|lum|mer|nov|or|pan|quan|ris|sun|tek|ul|ven|wei|xin|yan|zet';
const TRADES =
  'Semiconductor|Semiconductors|Electronics|Technology|Microelectronics|Components|Devices|Electric|Optoelectronics';

const NOTICES =
  'Although # takes care over its sheets, it assumes no liability for errors.|# reserves the right to change its products.|Copyright © # All rights reserved.|Headquarters\n#\n12 Harbour Road';

/** Lines in a letterhead that look like a headline, and are none. */
const BANNERS =
  'Discrete Semiconductors|Small Signal Product|SOT-23 Plastic-Encapsulate Devices|TO-92 Plastic Package Transistors|Power Management Products|SPECIFICATION FOR APPROVAL|Product data sheet|Technical Data|Product Specification|DATA SHEET|Preliminary|Diodes|Transistors|Power Products';
const SLOGANS = 'Power Your Ideas|BUILT TO LAST|QUALITY FIRST|Expertise Applied|MAKE IT SIMPLE';

/** Makers that the extractor knows by name. A datasheet may be theirs, or only mention them. */
export const KNOWN_MAKERS = 'Motorola|Fairchild|Philips|Hitachi|Toshiba|Siemens|Sanyo|Intersil';

/** A maker's document number, which looks like a part number. */
function documentNumber(random: Random): string {
  const serial = `${oneOf(random, 'AV02-|DB9|QW-R|DOC-0|MS|PDS-|T-0|CD00')}${random.integer(100, 9999)}`;
  return `${oneOf(random, '||||No. |Doc. No: |Document Number: ')}${serial}${oneOf(random, '||EN|-004|.C|A')}`;
}

export function inventMaker(random: Random): Maker {
  const word = repeated(random.integer(2, 3), () => oneOf(random, SYLLABLES)).join('');
  const invented = random.chance(0.15) ? word.slice(0, 3).toUpperCase() : capitalised(word);
  const known = random.chance(0.15);
  const brand = known ? oneOf(random, KNOWN_MAKERS) : invented;
  const full = `${known ? '' : oneOf(random, '|||||Shenzhen |Jiangsu |Micro ')}${brand} ${oneOf(random, TRADES)}`;
  const legal = full + oneOf(random, ' Inc.|, Inc.| Corp.| Co., Ltd.| Corporation| GmbH| Limited| AG||||');
  const either = (text: string): string => random.pick([text, text.toUpperCase()]);
  const logo = random.chance(0.45) ? either(brand) : undefined;
  const letterhead = random.chance(0.35) ? either(random.pick([legal, legal, full])) : undefined;
  const mention = random.chance(known ? 0.5 : 0.12) ? either(known ? brand : full) : undefined;
  const notices = [
    `© ${random.integer(1995, 2024)} ${legal}`,
    `Copyright © ${legal} All rights reserved.`,
    legal,
    `${legal} reserves the right to make changes without notice.`,
  ];
  const owner = random.chance(0.4) && random.pick(notices);
  const address =
    random.chance(0.45) &&
    `${oneOf(random, 'www.|http://www.|sales@')}${brand.toLowerCase()}${oneOf(random, '||semi|-elec')}.${oneOf(random, 'com|com.tw|cn|de')}`;
  const sign = !logo && random.chance(0.2) && brand.toUpperCase();
  const notice = random.chance(0.25) ? oneOf(random, NOTICES).replace('#', legal) : undefined;
  const [authored, linked] = [random.chance(0.2), random.chance(0.15)];
  const name =
    letterhead || owner || mention || notice || authored ? full : logo || address || sign || linked ? brand : '';
  // A distributor may leave its own name or link in the file.
  const distributor = `${oneOf(random, SYLLABLES)}${oneOf(random, SYLLABLES)}parts`;
  const unprinted = {
    author: authored
      ? legal
      : oneOf(random, `Administrator|jsmith${letterhead || owner ? `|${capitalised(distributor)} Ltd` : ''}`),
    linkedHosts: [
      ...(linked ? [`www.${brand.toLowerCase()}.com`] : []),
      ...(name && !linked && random.chance(0.08) ? [`www.${distributor}.com`] : []),
    ],
  };
  return {
    name: known && name ? brand : name,
    logo,
    letterhead,
    mention,
    notice,
    unprinted,
    footers: [owner, address, sign, random.chance(0.3) && documentNumber(random)].filter((text) => text !== false),
  };
}

/** The parts as a title lists them, and those that it names. */
export function titleOf(random: Random, parts: readonly string[]): { lines: string[]; named: readonly string[] } {
  const ends = [parts[0]!, parts.at(-1)!];
  if (parts.length === 1 && random.chance(0.04))
    return { lines: [parts[0]!.replace(/(?<=\d{3})(?=[A-Z]$|-)/, ' ')], named: parts };
  if (parts.length === 1) return { lines: [parts[0] + oneOf(random, '||||| Series')], named: parts };
  if (parts.length > 4 || (parts.length > 2 && random.chance(0.3))) {
    return {
      lines: random.chance(0.25)
        ? [ends[0]!, 'THRU', ends[1]!]
        : [ends.join(oneOf(random, ' thru | THRU | - |-| ... | to |~'))],
      named: ends,
    };
  }
  const digits = parts.map((part) => /^\D.*?(\d{3})$/.exec(part)?.[1]);
  if (digits.every(Boolean) && random.chance(0.3))
    return { lines: [[parts[0], ...digits.slice(1)].join('/')], named: parts };
  return { lines: random.chance(0.35) ? [...parts] : [parts.join(oneOf(random, ', | / |/|; '))], named: parts };
}

/** Sets the top of a first page, and gives the y below it. `taglines` follow the headline in the same print or smaller. */
export function setLetterhead(
  page: Typesetter,
  random: Random,
  maker: Maker,
  edition: readonly string[],
  title: readonly string[],
  headline: string,
  taglines: readonly string[],
): number {
  const anchors = { left: 40, centre: 300, right: 555 };
  const makerSide = random.pick(['left', 'left', 'right'] as const);
  const titleSide = makerSide === 'left' ? 'right' : 'left';
  const column = (lines: readonly string[], y: number, style: Style & Required<Pick<Style, 'align'>>): number => {
    lines.forEach((line, i) => page.place(line, anchors[style.align], y + i * 1.2 * style.size, style));
    return y + lines.length * 1.2 * style.size;
  };
  let under = column(maker.logo ? [maker.logo] : [], random.between(20, 50), {
    size: random.between(14, 30),
    bold: true,
    align: makerSide,
  });
  under = column(maker.letterhead ? [maker.letterhead] : [], under, { size: random.between(8, 12), align: makerSide });
  if (random.chance(0.2))
    under = column([oneOf(random, BANNERS)], under + 4, { size: random.between(9, 18), align: makerSide });
  if (maker.logo && random.chance(0.25))
    under = column([oneOf(random, SLOGANS)], under + 2, { size: random.between(7, 14), align: makerSide });
  if (edition.length) under = column(edition, under + 3, { size: random.between(7, 10), align: makerSide });

  const align = random.pick([titleSide, titleSide, 'centre', 'left'] as const);
  const size = random.between(10.5, 19);
  const bold = random.chance(0.7);
  const setTitle = (y: number): number =>
    column(title, y, { size: random.between(12, title[0]!.length > 22 ? 15 : 23), bold: true, align: titleSide });
  const setHeadline = (y: number): number => {
    const end = column(page.wrap(headline, random.pick([130, 170, 260, 480]), { size }), y, { size, bold, align });
    return column(taglines, end + random.between(0, 4), { size: size * random.pick([1, 0.8, 0.7]), bold, align });
  };
  if (random.chance(0.08)) {
    // The Japanese manner: the kind of device in small print over the part, and its uses in larger print under it.
    const centred = { size: random.between(9, 11), align: 'centre' } as const;
    const end = column(title, column([headline], under + 5, centred) + 4, { ...centred, size: 22, bold: true });
    const use = oneOf(random, 'Switching Regulator|Power Amplifier|High Speed Switching|DC-DC Converter|Motor Driver');
    return column([`${use} Applications`, ...taglines], end + 14, { size: 13, bold, align: 'left' });
  }
  if (title.length === 1 && (title[0]! + headline).length < 52 && random.chance(0.25)) {
    const line = random.pick([`${title[0]} ${headline}`, `${title[0]} ${headline}`, `${headline} ${title[0]}`]);
    return column(taglines, column([line], under + 15, { size: Math.min(size, 15), bold, align }), {
      size: size * 0.7,
      align,
    });
  }
  if (random.chance(0.2)) return setTitle(setHeadline(under + 10) + 6);
  const titleEnd = setTitle(random.between(25, random.pick([70, 70, 160])));
  return Math.max(under, setHeadline(Math.max(titleEnd, under) + random.between(2, 30)));
}

import type { RawPage } from '../../../../domain/page.js';
import { Typesetter } from '../../typesetter.js';
import { repeated, variant } from '../../wording.js';
import type { FrontPage } from '../front-page.js';
import { daysAfter, isoOf } from '../identifiers.js';
import { publication } from '../related-entries.js';
import { type Cursor, Gazette, fromPattern } from './gazette.js';

const HOME = {
  applicant:
    '株式会社{H2-6} | {H2-6}株式会社 | {K3-9}株式会社 | 国立大学法人{H2-4}大学 | {H2} {H2} | 独立行政法人{H6-9}研究所',
  inventor: '{H2} {H2} | {H2} {H1} | {H1-3} {H1-3}',
  address: '東京都{H2-3}区{H2-3}一丁目{D1}番{D1}号 | {H2}県{H2}市{H2}町{D1-4}番地 | 大阪府{H2}市{H3}{D1}-{D2}',
  workplace: ' {H2-6}株式会社内 |  株式会社{H4-6}{H2}研究所内 |  {K6-14}株式会社{H2}工場内 | ',
};
const ABROAD = {
  applicant:
    '{K3-8} インコーポレイテッド | {K4-8} {K4-9} {K4-9} カンパニー | {K3-6}・{K5-9}・{K8-16}・リミテッド | {K3-6},{K3-9}',
  inventor: '{K3-7},{K3-6} | {K3-6}, {K3-6} {K2}. | {K3-6} {K3-8} | {K4-7}・{K2-4}・{K5-12}',
  address:
    'アメリカ合衆国 {K5-7}州 {D5} {K4-8} {K4-9} {K4} {D2-4} | {K3-4}国 {D5} {K5-9} {K6-12} {D2} | ドイツ連邦共和国 {K5-9} {K6-12} {K5} {D1} | 大韓民国 {K4-6} {K5-9} {D3}',
  workplace: ' |  {K4-9} {K3-6}',
};
const [HEISEI, REIWA] = [1988, 2018];
const [PROCEDURE, PARTY] = [{ tab: 10 }, { tab: 6.5 }];

function eraDate(date: Date): string {
  const [year, month, day] = isoOf(date).split('-').map(Number) as [number, number, number];
  const era = year > REIWA ? `令和${year - REIWA}` : year > HEISEI ? `平成${year - HEISEI}` : `昭和${year - 1925}`;
  return year < 2000 ? `${era}年(${year})${month}月${day}日` : `${era}年${month}月${day}日(${year}.${month}.${day})`;
}

/** "特願2012-78801(P2012-78801)", or by the year of the era until 1999. */
function application(front: FrontPage, label: string, filed: Date): string {
  const [year, serial] = [filed.getUTCFullYear(), front.random.integer(1000, 599_999)];
  const [era, count] = year > HEISEI ? ['平', year - HEISEI] : ['昭', year - 1925];
  front.state(label, `${year < 2000 ? count : year}-${serial}`);
  return year < 2000 ? `特願${era}${count}-${serial}` : `特願${year}-${serial}(P${year}-${serial})`;
}

function day(front: FrontPage, date: Date, label?: string): string {
  if (label) front.state(label, isoOf(date));
  return eraDate(date);
}

/** The IPC's symbols, and beside them those of Japan's own File Index, which look the same. */
function setClasses(gazette: Gazette, at: Cursor): void {
  const { random, published } = gazette.front;
  const edition = published.getUTCFullYear() > 2005 ? '(2006.01)' : '';
  const symbols = gazette.symbols('classification', 5);
  const index = [...symbols.filter(() => random.chance(0.7)), ...gazette.symbols('', 2)];
  if (!edition) gazette.row('識別記号', at.x + 110, at.y);
  gazette.row(variant(random, 'FI | F I'), at.x + 200, at.y);
  gazette.row('テーマコード(参考)', at.x + 360, at.y);
  gazette.field(at, '51', edition ? 'Int.Cl.' : 'Int.Cl.7', []);
  repeated(Math.max(symbols.length, index.length), (i) => {
    const symbol = symbols[i] ?? '';
    const shortened = !edition && symbol.slice(0, 4) === symbols[i - 1]?.slice(0, 4);
    gazette.row(
      shortened ? symbol.slice(5) : symbol.replace(' ', '　'),
      at.x + (shortened ? 50 : 12),
      at.y,
      Boolean(edition),
    );
    if (symbol) gazette.row(edition, at.x + 115, at.y, true);
    if (index[i])
      gazette.row(
        `${index[i]}\u3000\u3000${fromPattern(random, ' | {A1} | {D3}')}`.replace(' ', '\u3000'),
        at.x + 215,
        at.y,
      );
    if (random.chance(0.5)) gazette.row(fromPattern(random, '{D1}{A1}0{D2}'), at.x + 365, at.y);
    at.y += gazette.step;
  });
}

function setProcedure(gazette: Gazette, at: Cursor): void {
  const { front } = gazette;
  const { random, filed, granted } = front;
  const set = (code: string, caption: string, value: string): unknown =>
    gazette.field({ ...at, width: 400, y: (at.y += gazette.step) - gazette.step }, code, caption, value, PROCEDURE);
  const later = (label?: string): string => day(front, daysAfter(filed, random.integer(20, 170)), label);
  const viaPct = random.chance(0.35);
  set('21', '出願番号', application(front, 'application_number', filed));
  set(viaPct ? '86)(22' : '22', '出願日', day(front, filed, 'filing_date'));
  if (granted && random.chance(0.7)) {
    const number = `${filed.getUTCFullYear() + 1}-${random.integer(1000, 299_999)}`;
    front.state('earlier_publication', `特開${number}`);
    set('65', '公開番号', `特開${number}(P${number}A)`);
    set('43', '公開日', later('earlier_publication_date'));
  }
  if (viaPct) {
    if (!granted) set('85', '翻訳文提出日', later('national_entry_date'));
    set('86', '国際出願番号', front.application('international_application', 'WO'));
    set('87', '国際公開番号', publication(front, 'international_publication', 'WO', false).replace(' ', ''));
    set('87', '国際公開日', later());
  }
  if (granted || random.chance(0.3)) set('', '審査請求日', later());
  repeated(random.pick([0, 0, 1, 1, 2]), () => {
    const [claimed, isHome] = [daysAfter(filed, -random.integer(20, 365)), random.chance(0.4)];
    const number = isHome
      ? application(front, 'priority', claimed)
      : front.application('priority', variant(random, 'US | US | EP | DE'));
    set('31', '優先権主張番号', number);
    set('32', '優先日', eraDate(claimed));
    set('33', '優先権主張国', isHome ? '日本国(JP)' : '米国(US)');
  });
}

/** Each applicant, agent and inventor has a field. What the front page has no room for goes to the last page. */
function partiesOf(gazette: Gazette): [string, string, string[]][] {
  const { random, granted } = gazette.front;
  const isForeign = random.chance(0.4);
  const forms = isForeign ? ABROAD : HOME;
  const registered = (): string => fromPattern(random, '{D9} | 0000{D5}');
  const latin = (): string[] =>
    isForeign && random.chance(0.4) ? [fromPattern(random, '{A4-9}, INC. | {A5-9} {A6-9} {A7}')] : [];
  const spread = (name: string): string => name.replace(' ', variant(random, '  | 　 | 　　'));
  const agent = (): string =>
    random.chance(0.25)
      ? gazette.stated(
          'representative',
          '特許業務法人{H2-4}国際特許事務所 | 弁理士法人{K3-8} | 特許業務法人 {H2}特許事務所',
        )
      : `${variant(random, '弁理士 | 弁理士 | 弁護士')}\u3000${spread(gazette.stated('representative', HOME.inventor))}${variant(random, ' |  |  | \u3000(外2名)')}`;
  type Party = [string, string, string[]];
  return [
    ...repeated(random.pick([1, 1, 1, 2]), (): Party => [
      granted ? '73' : '71',
      granted ? '特許権者' : '出願人',
      [registered(), gazette.stated('applicant', forms.applicant), ...latin(), fromPattern(random, forms.address)],
    ]),
    ...repeated(random.pick([0, 1, 1, 2, 3, 5]), (): Party => ['74', '代理人', [registered(), agent()]]),
    ...repeated(random.pick([1, 1, 2, 3, 5]), (i): Party => [
      '72',
      '発明者',
      [
        spread(gazette.stated('inventor', forms.inventor)),
        ...(i > 1 && random.chance(0.3)
          ? []
          : [fromPattern(random, forms.address) + fromPattern(random, forms.workplace)]),
      ],
    ]),
  ];
}

/** A front page of Japan's office, and the last page of its gazette where the front page goes on. */
export function japanesePages(front: FrontPage): RawPage[] {
  const { random, granted, published } = front;
  const gazette = new Gazette(front);
  const whole = { x: random.between(55, 70), width: 480, y: random.between(70, 95) };
  const number = granted
    ? `${random.integer(3e6, 7.4e6)}`
    : `${Math.max(2000, published.getUTCFullYear())}-${random.integer(1000, 599_999)}`;
  const [printed, kind] = granted ? [`特許第${number}号`, 'B2'] : [`${variant(random, '特開 | 特表')}${number}`, 'A'];
  front.state('publication_number', printed.replace('号', ''));
  const headed = random.chance(0.7);
  const setHead = (): unknown =>
    headed && gazette.row(`JP ${number} ${kind} ${isoOf(published).replace(/-0?/g, '.')}`, 370, 34);
  setHead();
  gazette.field({ ...whole }, '19', '', '日本国特許庁(JP)');
  gazette.page.place(`(12) ${granted ? '特 許' : '公 開 特 許'} 公 報(${kind})`, 215, whole.y - 2, {
    size: 14,
    bold: true,
  });
  const corner = { x: 405, width: 150, y: whole.y };
  gazette.field(
    corner,
    '11',
    granted ? '特許番号' : '特許出願公開番号',
    [printed, `(P${number}${granted ? '' : 'A'})`],
    { below: true },
  );
  const dated = { x: granted ? whole.x : 300, width: 280, y: corner.y };
  if (granted) gazette.field({ ...dated, x: 320 }, '24', '登録日', eraDate(daysAfter(published, -60)));
  const caption = granted ? '発行日' : variant(random, '公開日 | 公表日');
  gazette.field(dated, granted ? '45' : '43', caption, day(front, published, 'publication_date'));
  const classes = gazette.below({ ...whole, y: dated.y });
  setClasses(gazette, classes);
  gazette.row(fromPattern(random, '審査請求 未請求　請求項の数{D1}　OL　(全{D2}頁)'), 240, classes.y);

  const [left, right] = gazette.halves(gazette.below({ ...classes, y: classes.y + gazette.step }));
  right.x += 25;
  right.width -= 25;
  setProcedure(gazette, left);
  const parties = partiesOf(gazette);
  const limit = right.y + random.between(130, 230);
  while (parties.length && right.y < limit) gazette.field(right, ...parties.shift()!, PARTY);
  if (granted) gazette.field(right, '', '審査官', fromPattern(random, HOME.inventor));
  if (parties.length) gazette.row('最終頁に続く', 470, (right.y += gazette.step) - gazette.step);
  const text = gazette.below(left, right);
  const title = gazette.stated('title', '{H3-10} | {H2-6}の{K3-8}及びその製造方法 | {K4-9}{H2-4}を{H2}する{H4-30}');
  gazette.field(text, '54', '【発明の名称】', title);
  const prose = (): string =>
    `${repeated(random.integer(2, 6), () => fromPattern(random, '{H2-4}の{K3-6}を{H2}する | {H4}は{H6}{D2}と')).join('、')}。`;
  const column = { ...text, width: granted ? 450 : 250, y: text.y + 20 };
  if (granted) gazette.field(column, '57', '【特許請求の範囲】', ['【請求項1】', prose()], { below: true });
  else gazette.abstract(column, '【要約】', [`【課題】${prose()}`, `【解決手段】${prose()}`, '【選択図】図1']);
  const pages = [gazette.page.page(1)];
  if (!parties.length) return pages;

  gazette.page = new Typesetter();
  setHead();
  const last = gazette.below({ ...whole, y: random.between(60, 300) });
  gazette.field(last, '', '', 'フロントページの続き');
  if (random.chance(0.4)) setClasses(gazette, last);
  for (const party of parties) gazette.field(last, ...party, PARTY);
  if (granted) {
    const cited = repeated(
      random.integer(1, 5),
      () => `${gazette.stated('cited_patent', '特開200{D1}-{D5-6} | 特開平{D1}-{D5-6} | 特開昭5{D1}-{D5}')}(JP,A)`,
    );
    gazette.field(last, '56', '参考文献', cited, PARTY);
    gazette.field(last, '58', '調査した分野(Int.Cl.,DB名)', gazette.symbols('', 2), { below: true });
  }
  const terms = repeated(3, () => fromPattern(random, '{D1}{A1}0{D2} {A2}0{D1} {A2}{D2}'));
  gazette.field({ ...last, x: last.x - 2 * gazette.size }, '', 'Fターム(参考)', terms);
  return [...pages, gazette.page.page(2)];
}

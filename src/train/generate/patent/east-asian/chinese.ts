import type { RawPage } from '../../../../domain/page.js';
import { repeated, variant } from '../../wording.js';
import type { FrontPage } from '../front-page.js';
import { daysAfter } from '../identifiers.js';
import { scatterDrawing } from '../other-pages.js';
import { publication } from '../related-entries.js';
import { type Cursor, Gazette, fromPattern } from './gazette.js';

const APPLICANTS =
  '{H2-6}股份有限公司 | {H4-14}有限公司 | {H2-5}公司 | {H2-6}大学 | {H2-4}株式会社 | 中国{H6-14}研究所 | {H2-3} | {H2-4}({H2})有限公司 | {A2-3}{H2-4}公司 | {H9-16}股份有限公司 | {H6-9}有限公司{H3-7}研究院 | {H6-10}有限公司{H2-4}分公司 | {H3-5}·{H3-6}有限责任公司';
const ADDRESSES = '{D6} {H2}省{H2}市{H4-16}路{D1-3}号 | 美国{H2-5}州 | 日本{H2-3} | {D6}{H8-20}{D2}号{H2-8}';
const AGENCIES =
  '北京市{H2}律师事务所 | {H4-6}知识产权代理有限公司 | {H4-6}专利代理事务所(普通合伙) | {H2}专利商标事务所 | 中国{H8-10}专利商标事务所 | {H4-8}专利中心 | {H4-7}知识产权代理有限责任公司 | 中国专利代理({H2})有限公司';

/** People fill rows, and a name of two characters may be spread to the width of three. */
function people(gazette: Gazette, label: string, count: number, width: number): string[] {
  const { random } = gazette.front;
  const forms = variant(
    random,
    '{H2-3} | {H2-3} | {H3-5} | {A1}·{A1}·{H2-6},{A1}·{H2-5} | {H2-4}·{H2-5},{H2-3}·{A1}·{H2-4}',
  );
  const [spread, dot] = [random.chance(0.4), variant(random, '· | · |  ·  | •  |  • ')];
  const rows = [''];
  repeated(count, () => {
    const name = gazette.stated(label, forms.replace(',', ' | '));
    const printed = spread && name.length === 2 ? [...name].join('　') : name.replaceAll('·', dot);
    if (gazette.page.measure(`${rows.at(-1)}\u3000${printed}`, gazette.size) > width) rows.push('');
    rows[rows.length - 1] += (rows.at(-1) ? '　' : '') + printed;
  });
  return rows.filter(Boolean);
}

function setProcedure(gazette: Gazette, at: Cursor, isOld: boolean, granted: boolean): void {
  const { front } = gazette;
  const { random } = front;
  const number = front.truth.application_number![0]!;
  if (!isOld) gazette.field(at, '21', '申请号', number);
  gazette.field(at, '22', '申请日', front.date(front.filed, 'filing_date'));
  if (isOld) gazette.field(at, '21', '申请号', number);
  if (granted && !isOld) {
    const earlier = publication(front, 'earlier_publication', 'CN');
    gazette.field(at, '65', '同一申请的已公布的文献号', `申请公布号 ${earlier}`, { below: true });
    gazette.field(at, '43', '申请公布日', front.interimDate('earlier_publication_date'));
  }
  if (random.chance(0.5)) {
    const claims = front
      .priorities()
      .map(({ number, date, office }) =>
        isOld ? `[32] ${date} [33] ${office} [31] ${number}` : `${number} ${date} ${office}`,
      );
    gazette.field(at, '30', isOld ? '优先权' : '优先权数据', claims, { below: true });
  }
  if (random.chance(0.1))
    gazette.field(at, '62', '分案原申请数据', `${front.application('parent_application')} ${front.date(front.filed)}`, {
      below: true,
    });
  if (random.chance(0.6)) return;
  const [style, pct] = [{ below: !isOld }, variant(random, 'PCT | PCT国际 | PCT 国际')];
  const filed = `${front.application('international_application', 'WO')} ${front.date(front.filed)}`;
  const published = publication(front, 'international_publication', 'WO', false).replace(' ', '');
  const entered = front.interimDate('national_entry_date');
  gazette.field(at, '85', isOld ? '进入国家阶段日期' : `${pct}申请进入国家阶段日`, entered, style);
  gazette.field(at, '86', isOld ? '国际申请' : `${pct}申请的申请数据`, filed, style);
  const details = `${published} ${isOld ? '英' : 'EN'} ${front.date(daysAfter(front.filed, 180))}`;
  gazette.field(at, '87', isOld ? '国际公布' : `${pct}申请的公布数据`, details, style);
}

function setParties(gazette: Gazette, at: Cursor, granted: boolean): void {
  const { random } = gazette.front;
  const caption = granted ? '专利权人' : '申请人';
  // The second applicant and all that follow may stand under one caption.
  const joint = (): string =>
    repeated(random.pick([1, 2, 3]), () => gazette.stated('applicant', APPLICANTS.replace('| {H2-3} ', ''))).join('　');
  repeated(random.pick([1, 1, 2, 2, 3]), (i) => {
    gazette.field(
      at,
      i ? '' : granted ? '73' : '71',
      i && random.chance(0.3) ? `共同${caption}` : caption,
      i && random.chance(0.6) ? joint() : gazette.stated('applicant', APPLICANTS),
    );
    if (!i) gazette.field(at, '', '地址', fromPattern(random, ADDRESSES));
  });
  const inventors = people(gazette, 'inventor', random.pick([1, 2, 3, 4, 6, 9]), at.width - 8 * gazette.size);
  gazette.field(at, '72', '发明人', inventors);
}

/** A front page of China's office: in square brackets with the classes at its head until 2010, and in round ones since. */
export function chinesePages(front: FrontPage): RawPage[] {
  const { random, granted } = front;
  const isOld = random.chance(0.4);
  const gazette = new Gazette(front, isOld ? '[#]' : '(#)');
  const { page, size } = gazette;
  const whole = { x: random.between(45, 70), width: random.between(460, 490), y: random.between(45, 75) };
  const [banner, corner] = gazette.halves(whole);
  const isUtility = / [UY]$/.test(front.number);
  const number = front.application('application_number');
  const kind = isUtility ? '实用新型专利' : granted ? '发明专利' : '发明专利申请';
  gazette.field({ ...banner, width: 300 }, '19', '', '中华人民共和国国家知识产权局');
  page.place(`${isOld ? '[12]' : '(12)'} ${kind}${isOld ? '说明书' : ''}`, 190, whole.y + 34, { size: 15, bold: true });
  if (isOld) {
    const edition = random.chance(0.5) ? ' (2006.01)' : '';
    const [symbols, perRow] = [gazette.symbols('classification', 4), edition ? 1 : 2];
    gazette.field({ ...corner, x: corner.x + random.between(130, 160) }, '51', edition ? 'Int. Cl.' : 'Int. Cl7', []);
    for (let i = 0; i < symbols.length; i += perRow) {
      const row = symbols.slice(i, i + perRow).join(' ') + edition;
      page.place(row, whole.x + whole.width, whole.y + (i / perRow + 1) * gazette.step, { size, align: 'right' });
    }
    const caption = granted ? variant(random, '专利号 | ZL 专利号') : '申请号';
    gazette.field({ x: 230, width: 200, y: whole.y + 70 }, '21', caption, number);
  }
  const stage = granted ? '授权公告' : isOld ? '公开' : '申请公布';
  const foot = { x: corner.x + random.between(20, 60), width: 220, y: whole.y + (isOld ? 115 : 62) };
  const dated = isOld ? { ...banner, y: foot.y } : foot;
  gazette.field(foot, isOld ? '11' : '10', `${stage}号`, front.ownNumber());
  gazette.field(dated, granted ? '45' : '43', `${stage}日`, front.date(front.published, 'publication_date'));

  const [left, right] = gazette.halves(gazette.below({ ...whole, y: foot.y }));
  setProcedure(gazette, left, isOld, granted);
  setParties(gazette, left.y > 330 && random.chance(0.6) ? right : left, granted);
  if (random.chance(0.85)) {
    const agency = gazette.stated('representative', AGENCIES);
    gazette.field(right, '74', '专利代理机构', isOld ? agency : `${agency} ${random.integer(11_001, 65_999)}`);
    const caption = variant(random, '代理人 | 代理人 | 专利代理师');
    gazette.field(right, '', caption, people(gazette, 'representative', random.pick([1, 1, 2]), 150));
  }
  if (!isOld) {
    const symbols = gazette.symbols('classification').map((symbol) => `${symbol} (2006.01)`);
    gazette.field(right, '51', 'Int.Cl.', symbols, { below: true });
  }
  if (granted && random.chance(0.7)) {
    const cited = repeated(
      random.integer(1, 4),
      () => `${publication(front, 'cited_patent', 'CN')},${front.interimDate()},全文.`,
    );
    gazette.field(right, '56', '对比文件', cited, { below: true });
    gazette.field(right, '', '审查员', fromPattern(random, '{H2-3}'));
  }
  right.y = Math.max(left.y, right.y) + random.between(5, 60);
  gazette.field(right, '', '', fromPattern(random, '权利要求书{D1}页　说明书{D2}页'));

  const [text, drawing] = gazette.halves(gazette.below(left, right));
  const title = gazette.stated('title', '{H4-16} | 一种{H4-24} | {H3-8}{A3}{H3-20}及其{H2}方法');
  gazette.field(text, '54', isUtility ? '实用新型名称' : '发明名称', title, { below: random.chance(0.8) });
  gazette.abstract(text, '摘要', [
    `本发明${repeated(random.integer(4, 12), () => fromPattern(random, '{H6-20} | {H8}({D2}){H4}')).join(',')}。`,
  ]);
  scatterDrawing(page, random, { ...drawing, x: drawing.x + 20, height: 180 });
  return [page.page(1)];
}

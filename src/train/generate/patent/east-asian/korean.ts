import type { RawPage } from '../../../../domain/page.js';
import { Typesetter } from '../../typesetter.js';
import { repeated, variant } from '../../wording.js';
import type { FrontPage } from '../front-page.js';
import { publication } from '../related-entries.js';
import { type Cursor, Gazette, fromPattern } from './gazette.js';

const HOME = {
  applicant:
    '{S2-5}주식회사 | 주식회사 {S2-6} | (주){S2-5} | {S2-4}대학교 산학협력단 | {S3} | 한국{S4-6}연구원 | {S2-4}기술원 | {S2-4} 주식회사 | 재단법인 {S5-9}',
  inventor: '{S3} | {S3} | {S2}',
  address:
    '서울특별시 {S2}구 {S2-3}로 {D2-3} ({S2}동) | 경기도 {S2}시 {S2}구 {S3}로 {D2}, {D3}동 {D3}호 ({S2}동, {S4-9}아파트) | 대전 {S2}구 {S2}동 {S4-8} {D3}-{D3} | {S2-5} {S2}시 {S2}면 {S3}길 {D2}',
};
const ABROAD = {
  applicant:
    '{S3-5}, 인크. | {S3-4} {S3-5} 컴퍼니 리미티드 | 가부시키가이샤 {S3-5} {S5} | {S3} {S4-6} {S3-6} {S4-6} {S2-5} 게엠베하 | {S2-4} 인코포레이티드',
  inventor: '{S2-4}, {S2-3} | {S2-4} {S2-4} | {S2-5}, {S2-3} {S2}.',
  address:
    '미국 {S4-5}주 {D5} {S3-5} {S2-5} {S3-4} {D2-4} | 일본국 {S2-3} {S4-5} {S4} {D1}-{D2} {S3-5} {S3-7} {S4} 내 | 독일 {D5} {S3-6} {S4-8} {D2} | {S3-5} {D4} {S3-6} {S4-8} {S3-6} {S2-4}',
};
const TAB = { tab: 9 };

function setSymbols(gazette: Gazette, at: Cursor, code: '51' | '52'): void {
  const [label, caption, edition] =
    code === '51'
      ? ['classification', '국제특허분류(Int. Cl.)', '2006']
      : ['cpc_classification', 'CPC특허분류', '2013'];
  const symbols = gazette.symbols(label).map((symbol) => `${symbol} (${edition}.01)`);
  const rows = code === '52' ? symbols : symbols.flatMap((_, i) => (i % 2 ? [] : symbols.slice(i, i + 2).join(' ')));
  gazette.field({ ...at, width: 300 }, code, caption, rows, { below: true, bold: rows });
  at.y += gazette.step * (rows.length + 1);
}

function setProcedure(gazette: Gazette, at: Cursor): void {
  const { front } = gazette;
  const { random, granted } = front;
  const viaPct = random.chance(0.4);
  gazette.field(at, '21', '출원번호', front.application('application_number'), TAB);
  gazette.field(at, '22', viaPct ? '출원일자(국제)' : '출원일자', front.date(front.filed, 'filing_date'), TAB);
  gazette.field(at, '', '심사청구일자', random.chance(0.7) ? front.interimDate() : '없음', TAB);
  if (viaPct) gazette.field(at, '85', '번역문제출일자', front.interimDate('national_entry_date'), TAB);
  if (granted) {
    gazette.field(at, '65', '공개번호', gazette.stated('earlier_publication', '10-201{D1}-00{D5}'), TAB);
    gazette.field(at, '43', '공개일자', front.interimDate('earlier_publication_date'), TAB);
  }
  if (viaPct) {
    gazette.field(at, '86', '국제출원번호', front.application('international_application', 'WO'), TAB);
    gazette.field(at, '87', '국제공개번호', publication(front, 'international_publication', 'WO', false), TAB);
    gazette.field(at, '', '국제공개일자', front.interimDate(), TAB);
  }
  if (random.chance(0.55)) {
    const claims = repeated(random.pick([1, 1, 2, 3]), () => {
      const [form, country] = variant(
        random,
        'JP-P-201{D1}-{D6}=일본(JP) | {D2}/{D3},{D3}=미국(US) | 10201{D1}00{D5}=대한민국(KR) | {D8}.{D1}=(EP)',
      ).split('=');
      return `${gazette.stated('priority', form!)} ${front.date(new Date(front.filed.getTime() - 2e10))} ${country}`;
    });
    gazette.field(at, '30', '우선권주장', claims, { below: true });
  }
  if (granted) {
    const cited = repeated(random.integer(1, 3), () => `${publication(front, 'cited_patent', 'US')}*`);
    gazette.field(at, '56', '선행기술조사문헌', cited, { below: true });
  }
}

/** Names in bold, each over its address. */
function setParties(
  gazette: Gazette,
  at: Cursor,
  code: string,
  caption: string,
  forms: typeof HOME,
  count: number,
): void {
  const { random } = gazette.front;
  const label = /7[13]/.test(code) ? 'applicant' : 'inventor';
  const names = repeated(count, () => gazette.stated(label, forms[label]));
  const rows = names.flatMap((name) => [name, fromPattern(random, forms.address)]);
  gazette.field(at, code, caption, rows, { below: random.chance(0.85), bold: random.chance(0.6) ? names : [] });
}

/** A front page of Korea's office, and the second page on which its long fields go on. */
export function koreanPages(front: FrontPage): RawPage[] {
  const { random, granted } = front;
  const gazette = new Gazette(front);
  const isUtility = front.number.startsWith('20');
  const whole = { x: random.between(55, 70), width: 475, y: random.between(70, 85) };
  const right = isUtility ? '실용신안' : '특허';
  const stage = granted ? '등록' : '공개';
  const setHead = (): void => gazette.row(`${stage}${right} ${front.number}`, 400, 36);
  setHead();
  const [banner, corner] = gazette.halves(whole);
  const kind = isUtility ? (granted ? 'Y1' : 'U') : granted ? 'B1' : 'A';
  for (const [i, line] of ['(19) 대한민국특허청(KR)', `(12) ${stage}${right}공보(${kind})`].entries())
    gazette.page.place(line, banner.x + 50, banner.y + 17 * i, { size: 13, bold: true });
  const published = front.date(front.published, 'publication_date');
  if (granted) gazette.field(corner, '45', '공고일자', published, TAB);
  gazette.field(corner, '11', `${stage}번호`, front.ownNumber(), TAB);
  gazette.field(corner, granted ? '24' : '43', `${stage}일자`, granted ? front.interimDate() : published, TAB);

  const [procedure, parties] = gazette.halves(gazette.below({ ...banner, y: banner.y + 34 }, corner));
  setSymbols(gazette, procedure, '51');
  if (random.chance(0.5)) setSymbols(gazette, procedure, '52');
  setProcedure(gazette, procedure);
  const forms = random.chance(0.5) ? HOME : ABROAD;
  const [goesOn, inventor] = [random.chance(0.5), isUtility ? '고안자' : '발명자'];
  setParties(
    gazette,
    parties,
    granted ? '73' : '71',
    granted ? `${right}권자` : '출원인',
    forms,
    random.pick([1, 1, 2, 3]),
  );
  setParties(gazette, parties, '72', inventor, forms, random.integer(1, 3));
  if (goesOn) gazette.field(parties, '', '', '(뒷면에 계속)');
  if (random.chance(0.9)) {
    const agents = repeated(random.pick([1, 1, 2, 3]), () =>
      gazette.stated('representative', '{S3} | {S3} | 특허법인 {S2-3} | {S2-4}특허법인 | 특허법인{S2-5}'),
    );
    gazette.field(parties, '74', '대리인', random.chance(0.7) ? agents.join(', ') : agents, { below: true });
  }
  procedure.y = parties.y = Math.max(procedure.y, parties.y) + random.between(0, 20);
  if (granted) gazette.row(fromPattern(random, '심사관 :　{S3}'), parties.x + 120, parties.y);
  gazette.row(fromPattern(random, '전체 청구항 수 : 총 {D2} 항'), procedure.x, procedure.y);
  const text = gazette.below({ ...procedure, y: procedure.y + gazette.step }, parties);
  const words = (count: number): string =>
    repeated(count, () => fromPattern(random, '{S2-5} | {S2-4} | {S1-3}')).join(' ');
  const title = gazette.stated('title', words(random.integer(2, 16)));
  gazette.field(text, '54', isUtility ? '고안의 명칭' : '발명의 명칭', title);
  const summary = gazette.below(text);
  gazette.abstract(summary, '요 약', [`${words(random.integer(20, 70))}다.`]);
  gazette.row('대 표 도 - 도1', summary.x, summary.y + random.between(3, 10));
  const pages = [gazette.page.page(1)];
  if (!goesOn) return pages;

  gazette.page = new Typesetter();
  setHead();
  const [first, second] = gazette.halves(whole);
  if (random.chance(0.5)) setSymbols(gazette, first, '52');
  setParties(gazette, first, '72', inventor, forms, random.integer(1, 2));
  if (random.chance(0.7)) setParties(gazette, second, '', '', forms, random.integer(1, 3));
  const rest = gazette.below(first, second);
  if (random.chance(0.3))
    gazette.field(
      rest,
      '',
      '이 발명을 지원한 국가연구개발사업',
      [`부처명\u3000${words(1)}`, `주관기관\u3000${fromPattern(random, HOME.applicant)}`],
      { below: true },
    );
  return [...pages, gazette.page.page(2)];
}

import { describe, expect, test } from '@jest/globals';
import { openExtractor } from '../../src/extract/extractor.js';
import { layOut } from '../../src/layout/lay-out.js';
import { frontPage, valuesOf } from './first-pages.js';

const extractor = openExtractor();

const read = (page) => extractor.extract([layOut(page)]);
const atRight = (row) => '\t'.repeat(11) + row;

describe('China', () => {
  const page = frontPage(
    [
      '(19)中华人民共和国国家知识产权局',
      '(12)发明专利申请',
      atRight('(10)申请公布号 CN 108321999 A'),
      atRight('(43)申请公布日 2018.07.24'),
    ],
    [
      '(21)申请号 201810025721.1',
      '(22)申请日 2018.01.10',
      '(71)申请人 深圳市青岚精密电子科技股份有限',
      ' 公司',
      ' 地址 211103 广东省深圳市南山区青岚',
      ' 路1号',
      ' 申请人 远山电网公司\t东湖大学',
      '(72)发明人 袁晓冬\t陈兵\t史明明\t李强',
      ' M.施密特',
      '',
      '(54)发明名称',
      ' 一种门闩的控制方法',
    ],
    [
      '(74)专利代理机构 南京远航知识产权代理有限',
      ' 公司 32224',
      ' 代理人 董建林',
      '(51)Int.Cl.',
      ' E05C 1/04(2006.01)',
    ],
  );

  test('a name goes on in the next row, so that 公司 alone is no name, and several may share a row', () =>
    expect(valuesOf(read(page))).toEqual({
      title: ['一种门闩的控制方法'],
      applicant: ['深圳市青岚精密电子科技股份有限公司', '远山电网公司', '东湖大学'],
      inventor: ['袁晓冬', '陈兵', '史明明', '李强', 'M·施密特'],
      representative: ['南京远航知识产权代理有限公司', '董建林'],
      filing_date: ['2018-01-10'],
      application_number: ['201810025721.1'],
      publication_date: ['2018-07-24'],
      publication_number: ['CN108321999A'],
      classification: ['E05C 1/04'],
    }));

  test('a name’s confidence is at most that of its OCR', () => {
    const words = page.words.map((word) => (word.text === '陈兵' ? { ...word, confidence: 0.7 } : word));
    const { facts } = read({ ...page, source: 'ocr', words });
    const confidenceOf = (name) => facts.find(({ label, value }) => label === 'inventor' && value === name).confidence;
    expect(confidenceOf('陈兵')).toBe(0.7);
    expect(confidenceOf('李强')).toBeGreaterThan(0.9);
  });

  test('the 1990s have no century in a date, and no space in a list', () => {
    const head = ['[19]中华人民共和国专利局\t\t\t\t\t\t[11]公开号 CN 1101234A', '[12]发明专利申请公开说明书'];
    const rows = [
      '[21]申请号 93112345.6',
      '[22]申请日 93.10.5',
      '[72]发明人 张三丰、李四、王小五',
      '',
      '[54]发明名称 门闩',
    ];
    expect(valuesOf(read(frontPage(head, rows)))).toMatchObject({
      filing_date: ['1993-10-05'],
      inventor: ['张三丰', '李四', '王小五'],
    });
  });
});

describe('Japan', () => {
  const head = [
    '(19)日本国特許庁(JP)\t(12)公開特許公報(A)\t(11)特許出願公開番号',
    atRight('\t特開2018-112345'),
    atRight('\t(P2018-112345A)'),
    atRight('(43)公開日 平成30年5月17日(2018.5.17)'),
    '(51)Int.Cl.\t\t\t\tFI',
    'E05C 1/04 (2006.01)\t\tE05C 1/06 570',
  ];
  const procedure = [
    '(21)出願番号 特願2016-54321(P2016-54321)',
    '(22)出願日 平成28年3月22日(2016.3.22)',
    '(31)優先権主張番号 62/137,234',
    '(32)優先日 平成27年3月24日(2015.3.24)',
    '(33)優先権主張国 米国(US)',
    '(31)優先権主張番号 特願2015-216543 | (P2015-216543)',
    '(32)優先日 平成27年11月4日(2015.11.4)',
    '(33)優先権主張国 日本国(JP)',
    ...Array(5).fill(''),
  ];
  const parties = [
    '(71)出願人 507364838',
    ' ノースウィンド テクノロジー ライセンシ',
    ' ング,エルエルシー',
    ' アメリカ合衆国 カリフォルニア 921',
    ' 21 サン ディエゴ 5775',
    '(74)代理人 100108453',
    ' 弁理士 村井 靖',
    '(72)発明者 山田 太郎',
    ' 愛知県豊田市青葉町1番地 青葉電機株式',
    ' 会社内',
  ];

  test('names stand over their addresses, the File Index is no IPC, and each priority has its own day', () => {
    const found = read(frontPage(head, [...procedure, '(54)【発明の名称】門の掛け金'], parties));
    expect(valuesOf(found)).toEqual({
      title: ['門の掛け金'],
      applicant: ['ノースウィンド テクノロジー ライセンシング,エルエルシー'],
      inventor: ['山田 太郎'],
      representative: ['村井 靖'],
      filing_date: ['2016-03-22'],
      application_number: ['2016-54321'],
      publication_date: ['2018-05-17'],
      publication_number: ['JP2018112345A'],
      priority: ['62/137,234', '2015-216543'],
      classification: ['E05C 1/04'],
    });
    const priorities = found.facts.filter(({ label, status }) => label === 'priority' && status === 'accepted');
    expect(priorities.map(({ qualifiers }) => qualifiers)).toEqual([
      { office: 'US', date: '2015-03-24' },
      { office: 'JP', date: '2015-11-04' },
    ]);
  });

  test('no line of the claims stands in for a title that was not read', () => {
    const claims = [
      '門を閉じたまま保持する掛け金であって、',
      '',
      'ZrO2 +Nb2 O5 +WO3 :54%以下、',
      '',
      'である光学ガラス。',
    ];
    const { facts } = extractor.extract([layOut(frontPage(['JP 5454586 B2 2014.3.26'], claims))], 'patent');
    expect(facts.filter(({ label }) => label === 'title')).toEqual([]);
  });
});

test('Korea: each name stands over its address, and the examiner is no agent', () => {
  const page = frontPage(
    [
      '(19) 대한민국특허청(KR)\t\t\t\t(45) 공고일자 2019년03월12일',
      '(12) 등록특허공보(B1)\t\t\t\t\t(11) 등록번호 10-1957123',
    ],
    [
      '(51) 국제특허분류(Int. Cl.)',
      ' E05C 1/04 (2006.01)',
      '(21) 출원번호 10-2017-0091234',
      '(22) 출원일자 2017년07월19일',
      ' 심사청구일자 2017년08월21일',
      ...Array(11).fill(''),
      '(54) 발명의 명칭 대문 걸쇠의 제조 방법',
    ],
    [
      '(73) 특허권자',
      ' 한빛전자 주식회사',
      ' 경기도 수원시 영통구 한빛로 129 (매탄동)',
      ' 새솔과학기술원',
      ' 대전광역시 유성구 새솔로 291(구성동)',
      '(72) 발명자',
      ' 김민준',
      ' 서울특별시 강남구 언주로30길 13, 101동',
      ' 1203호 (도곡동, 한빛아파트)',
      ' 이서연',
      ' 경기도 화성시 동탄대로 12',
      '(74) 대리인',
      ' 박영우, 한결특허법인',
      ' 심사관 : 최정민',
    ],
  );
  expect(valuesOf(read(page))).toEqual({
    title: ['대문 걸쇠의 제조 방법'],
    applicant: ['한빛전자 주식회사', '새솔과학기술원'],
    inventor: ['김민준', '이서연'],
    representative: ['박영우', '한결특허법인'],
    filing_date: ['2017-07-19'],
    application_number: ['10-2017-0091234'],
    publication_date: ['2019-03-12'],
    publication_number: ['KR101957123B1'],
    classification: ['E05C 1/04'],
  });
});

import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { flowPageOf } from '../../../src/domain/flow.js';
import { displayBox } from '../../../src/domain/page.js';
import { typesetPages, typesetText, withTypesetWords } from '../../../src/domain/typeset.js';
import { loadClasses } from '../../../src/extract/model-file.js';
import { statedClaims } from '../../../src/extract/stated/stated-claims.js';
import { statedFacts } from '../../../src/extract/stated/stated-facts.js';
import { markedParagraphs } from '../../../src/extract/stated/whole-paragraphs.js';
import { encodePage, decodePage } from '../../../src/graph/page-encoding.js';
import { detectFormat, formatOf, maxBytesOf } from '../../../src/ingest/formats/formats.js';
import { readPublication } from '../../../src/ingest/formats/office/read-publication.js';
import { splitDocuments } from '../../../src/ingest/formats/office/split.js';
import { layOut } from '../../../src/layout/lay-out.js';
import { descriptionOf } from '../../../src/pipeline/description.js';
import { findDocuments, identify } from '../../../src/pipeline/files.js';
import { countDocuments } from '../../../src/pipeline/office-files.js';
import { scratchFolder } from './fixtures.js';
import { claim, epo, grants, id, person, uspto, zip } from './office-fixtures.js';

const { folder, write } = scratchFolder();
const patent = loadClasses().find(({ name }) => name === 'patent');

function read(xml) {
  const pages = readPublication(Buffer.from(xml));
  const paragraphs = markedParagraphs(pages);
  const facts = statedFacts(patent, paragraphs);
  const values = {};
  for (const { label, value, qualifiers } of facts)
    (values[label] ??= []).push([value, ...Object.values(qualifiers ?? {})].join(' | '));
  const flow = pages.map(({ number, typeset }) => {
    const { text, spans } = typesetText(typeset);
    return flowPageOf(number, text, spans);
  });
  const claims = statedClaims(patent, paragraphs).map(({ columns }) => columns);
  return { pages, facts, values, claims, description: descriptionOf(flow, 'application/xml') };
}

const cited = (...ids) =>
  `<us-references-cited>${ids.map((each) => `<us-citation><patcit>${each}</patcit></us-citation>`).join('')}</us-references-cited>`;

describe('the USPTO’s XML', () => {
  test('gives the values that the front page prints', () => {
    const symbol = (group) =>
      `<section>E</section><class>05</class><subclass>B</subclass><main-group>${group}</main-group><subgroup>0007</subgroup>`;
    const data = `
      <classification-ipc><main-classification>E05C003/04</main-classification><further-classification>E06B 1102</further-classification></classification-ipc>
      <classifications-cpc><main-cpc><classification-cpc>${symbol(65)}</classification-cpc></main-cpc></classifications-cpc>
      <us-field-of-classification-search><classifications-cpc><main-cpc><classification-cpc>${symbol(1)}</classification-cpc></main-cpc></classifications-cpc></us-field-of-classification-search>
      <priority-claims><priority-claim><country>JP</country><doc-number>2009-101234</doc-number><date>20090417</date></priority-claim></priority-claims>
      <us-related-documents>
        <division><relation><parent-doc>${id('US', '12900100')}<parent-grant-document>${id('US', '08100200')}</parent-grant-document>
          <parent-pct-document>${id('WO', 'PCT/JP2010/056789', '', '20100415')}</parent-pct-document></parent-doc>
          <child-doc>${id('US', '13000001')}</child-doc></relation></division>
        <us-provisional-application>${id('US', '61200300', '', '20090500')}</us-provisional-application>
        <related-publication>${id('US', '20130260001', 'A1', '20131003')}</related-publication>
      </us-related-documents>
      <pct-or-regional-filing-data>${id('WO', 'PCT/JP2011/000123', '00', '20110112')}<us-371c124-date><date>20120711</date></us-371c124-date></pct-or-regional-filing-data>
      <pct-or-regional-publishing-data>${id('WO', 'WO2011/086900', 'A', '20110721')}</pct-or-regional-publishing-data>
      ${cited(id('US', '357068', 'A'), id('US', '0357068', 'A'), id('US', 'D038206', 'S'), id('US', '2002/0043158', 'A1'), id('WO', 'WO-2004/012345', '00'), id('EP', '000385562-0106'), id('EP', '08290305.5'), id('WO', 'PCT/US2004/001234'))}`;
    expect(read(uspto({ data })).values).toEqual({
      title: ['Gate latch'],
      applicant: ['Quillon Gates, Inc.'],
      inventor: ['Mira Ostrander'],
      filing_date: ['2013-06-05'],
      application_number: ['13/000,001 | US'],
      publication_date: ['2015-04-07'],
      publication_number: ['US9000001B2'],
      priority: ['2009-101234 | JP | 2009-04-17'],
      parent_application: [
        '12/900,100 | US | 2010-04-15 | division',
        'PCT/JP2010/056789 | WO | 2010-04-15 | international',
        '61/200,300 | US | provisional',
      ],
      parent_patent: ['US8100200 | 2010-04-15'],
      international_application: ['PCT/JP2011/000123 | WO'],
      international_publication: ['WO2011086900'],
      national_entry_date: ['2012-07-11'],
      earlier_publication: ['US20130260001A1'],
      earlier_publication_date: ['2013-10-03'],
      classification: ['E05C 3/04', 'E06B 11/02'],
      cpc_classification: ['E05B 65/0007'],
      abstract_first_line: ['A latch closes a gate.'],
      abstract: ['A latch closes a gate.'],
      cited_patent: ['US357068A', 'USD38206S', 'US20020043158A1', 'WO2004012345', 'EM0003855620106'],
    });
  });

  test.each([
    ['applicant-inventor', '20080101', undefined],
    ['applicant', '20120915', undefined],
    ['applicant', '20120916', ['Ida Voss']],
  ])('an inventor who is an %s on %s gives the applicants %p', (type, filed, applicants) => {
    const inventors =
      type === 'applicant' ? `<inventors><inventor>${person('Ida', 'Voss')}</inventor></inventors>` : '';
    const parties = `<parties><applicants><applicant app-type="${type}">${person('Ida', 'Voss')}</applicant></applicants>${inventors}
      <agents><agent>${person('Nat', 'Reed, Esq.')}</agent></agents></parties>`;
    const { applicant, inventor, representative } = read(uspto({ parties, filed })).values;
    expect([applicant, inventor, representative]).toEqual([applicants, ['Ida Voss'], ['Nat Reed']]);
  });

  test('finds cancelled claims that share an element, and references that are only in claim-ref tags', () => {
    const claims =
      claim('00001', '1. A gate. <claim-text>2-3. (canceled)</claim-text>') +
      claim('00004', '4. (canceled) 5. A gate like <claim-ref idref="CLM-00001">1</claim-ref> with a bar.');
    expect(
      read(uspto({ claims })).claims.map(({ number, dependsOn, set }) => `${number}<${dependsOn}${set ?? ''}`),
    ).toEqual(['1<', '5<1', '2<cancelled', '3<cancelled', '4<cancelled']);
  });

  test('separates cancelled and deleted claims from live ones', () => {
    const claims =
      claim('01-02', '<b>1</b>-<b>2</b>. (canceled)') +
      claim('00003', '<b>3</b>. A gate with:<claim-text>a post; and</claim-text><claim-text>a bar.</claim-text>') +
      claim('00004', '<?delete-start id="R1" ?>4. The gate of claim 3, of oak.<?delete-end id="R1" ?>') +
      claim('00005', '5. The gate of <claim-ref idref="CLM-00003">claim 3</claim-ref> or 4.');
    expect(
      read(uspto({ claims })).claims.map(({ number, text, dependsOn, set }) => [number, text, dependsOn, set]),
    ).toEqual([
      [3, 'A gate with: a post; and a bar.', [], undefined],
      [5, 'The gate of claim 3 or 4.', [3, 4], undefined],
      [1, '(canceled)', [], 'cancelled'],
      [2, '(canceled)', [], 'cancelled'],
      [4, 'The gate of claim 3, of oak.', [3], 'cancelled'],
    ]);
  });

  test('gives a design its number and its unnumbered claim', () => {
    const { values, claims } = read(uspto({ number: 'D0656001', kind: 'S1', claims: claim('00001', 'The design.') }));
    expect([values.publication_number, claims]).toMatchObject([['USD656001S'], [{ number: 1, text: 'The design.' }]]);
  });

  test('numbers the paragraphs of an application, with their lists and tables, and not those of a grant', () => {
    const description = `<p num="0001">First.</p><description-of-drawings><heading>FIGURES</heading>
      <p num="0002">Parts:<ul><li>post</li>
      <li>bar</li></ul></p></description-of-drawings>
      <p num="0000"><tables><table><tgroup><tbody><row><entry/><entry>Load</entry></row>
      <row><entry>Oak</entry><entry>12</entry></row></tbody></tgroup></table></tables></p>`;
    expect(read(uspto({ type: 'application', description })).description).toEqual([
      { page: 2, paragraphs: [{ number: '0001', text: 'First.', page: 2 }] },
      {
        heading: 'FIGURES',
        page: 2,
        paragraphs: [{ number: '0002', text: 'Parts:\npost\nbar\n\tLoad\nOak\t12', page: 2 }],
      },
    ]);
    expect(read(uspto({ description })).description[0].paragraphs).toEqual([{ text: 'First.', page: 2 }]);
  });
});

test('the EPO’s XML gives its values, and its claims in three languages', () => {
  const data = `
    <B300><B310>102013000111</B310><B320><date>20130111</date></B320><B330><ctry>DE</ctry></B330>
      <B310>201361750001 P</B310><B320><date>20130112</date></B320><B330><ctry>US</ctry></B330></B300>
    <B400><B430><date>20160323</date></B430></B400>
    <B500><B510><B511> 7E 05C   3/04   A</B511></B510>
      <B510EP><classification-ipcr><text>E05B  65/00        20060101AFI20150101BHEP</text></classification-ipcr></B510EP>
      <B540><B541>en</B541><B542>LATCH</B542><B541>de</B541><B542>RIEGEL</B542></B540>
      <B560><B561><text>US-A1- 2007 204 001</text></B561></B560></B500>
    <B600><B620><parent><pdoc><dnum><anum>12700002.1</anum><pnum>2700002</pnum></dnum><date>20120105</date></pdoc></parent></B620>
      <B620EP><parent><cdoc><dnum><anum>18100003.2</anum></dnum></cdoc></parent></B620EP></B600>
    <B700><B720><B721><snm>Adler, Jutta, Dr.-Ing.</snm></B721><B721><snm>The other inventors have agreed to waive their entitlement to designation.</snm></B721></B720>
      <B730><B731><snm>Dr. Ing. Torwerk GmbH &amp; Co. KG</snm></B731></B730>
      <B740><B741><snm>Berg, Uwe</snm><sfx>et al</sfx><adr><str>Berg &amp; Tal \nPartnerschaft mbB \nRing 2</str></adr></B741></B740></B700>
    <B800><B860><B861><dnum><anum>EP2014050001</anum></dnum></B861></B860><B870><B871><dnum><pnum>WO2014108001</pnum></dnum></B871></B870></B800>`;
  const body = `
    <claims lang="de">${claim('0001', 'Riegel.')}${claim('0002', 'Riegel nach Anspruch 1.')}</claims>
    <claims lang="en">${claim('0001', 'A latch.')}${claim('0002', 'A latch of any preceding claim.')}</claims>
    <amended-claims lang="de">${claim('0001', 'Riegel aus Eiche.')}</amended-claims>
    <search-report-data><srep-for-pub><srep-citations><citation><patcit dnum="FR2973001A1"/><category>X,D</category></citation></srep-citations></srep-for-pub></search-report-data>
    <ep-reference-list><p><patcit>${id('US', '2007204001', 'A1')}</patcit><patcit>${id('DE', '19904001', 'C')}</patcit>
      <patcit dnum-type="L">${id('US', '12345605', 'A')}</patcit><patcit>${id('US', '61750001', 'P')}</patcit></p></ep-reference-list>`;
  const { values, claims } = read(epo({ data, body }));
  expect(values).toEqual({
    title: ['RIEGEL'],
    applicant: ['Dr. Ing. Torwerk GmbH & Co. KG'],
    inventor: ['Adler, Jutta'],
    representative: ['Berg, Uwe', 'Berg & Tal Partnerschaft mbB'],
    filing_date: ['2014-01-10'],
    application_number: ['14700001.5 | EP'],
    publication_date: ['2018-06-20'],
    publication_number: ['EP2999001B1'],
    priority: ['102013000111 | DE | 2013-01-11', '201361750001 P | US | 2013-01-12'],
    parent_application: ['12700002.1 | EP | 2012-01-05 | division'],
    parent_patent: ['EP2700002 | 2012-01-05'],
    international_application: ['PCT/EP2014/050001 | WO'],
    international_publication: ['WO2014108001'],
    earlier_publication_date: ['2016-03-23'],
    classification: ['E05C 3/04', 'E05B 65/00'],
    cited_patent: ['US20070204001A1', 'FR2973001A1 | search report: X,D', 'DE19904001C | description'],
  });
  expect(claims.map(({ number, language, dependsOn, set }) => [number, language, dependsOn, set])).toEqual([
    [1, 'en', [], undefined],
    [2, 'en', [1], undefined],
    [1, 'de', [], 'translation'],
    [2, 'de', [1], 'translation'],
    [1, 'de', [], 'amended'],
  ]);
});

describe('text', () => {
  const titleOf = (title, subset = '') => read(uspto({ title, subset })).values.title[0];

  test.each([
    ['5 &mgr;m, 3 k&OHgr;, &b.alpha; &sfgr;&sgr;', '5 μm, 3 kΩ, α ςσ'],
    ['&lsqb;20&deg;&thinsp;C&rsqb; &minus;4 &amp;lt; &#x2264;', '[20° C] −4 &lt; ≤'],
    ['1&nosuch;2', '1\ufffd2'],
    ['10<sup>3</sup> to 10<sup>&minus;6</sup> and 2<sup>n+1</sup>', '10³ to 10⁻⁶ and 2^(n+1)'],
    ['H<sub>2</sub>O at R<sup>1</sup> on the 3<sup>rd</sup>', 'H2O at R1 on the 3rd'],
    [
      '<maths><math><mn>1</mn><mfrac><mn>1</mn><mrow><mi>a</mi><mo>+</mo><mn>2</mn></mrow></mfrac></math></maths>',
      '1(1/(a+2))',
    ],
    ['a <del-start/>weak <b>old</b> <del-end/>bar <![CDATA[<i>]]>', 'a bar <i>'],
  ])('%s reads as %s', (xml, text) => expect(titleOf(xml)).toBe(text));

  test('takes a declared entity only if it is plain text', () => {
    const subset = `<!ENTITY oak "Oak&#x21;"><!ENTITY twice "&oak;&oak;"><!ENTITY notes SYSTEM "${write('notes.ent', 'pine')}">`;
    expect(titleOf('&oak; &twice; &notes;', subset)).toBe('Oak! \ufffd \ufffd');
  });

  test.each([
    ['an element that is not closed', uspto({ title: '<b>Latch' }), /line \d+ of the document: unexpected close tag/],
    ['endless nesting', uspto({ title: '<b>'.repeat(5000) }), /nested over/],
    ['no number', uspto({ number: '' }), /no publication number/],
  ])('with %s is refused', (_, xml, message) => expect(() => read(xml)).toThrow(message));
});

describe('typeset pages', () => {
  test('show each fact and claim in its box', () => {
    const { pages, facts } = read(uspto({ title: 'A very long title '.repeat(9).trim() }));
    const page = withTypesetWords(pages[0]);
    const within = ({ x, y, width, height }) =>
      page.words
        .map((word) => ({ ...word, box: displayBox(page, word.box) }))
        .filter(({ box }) => box.x >= x && box.x < x + width && box.y >= y && box.y < y + height)
        .map(({ text }) => text)
        .join(' ');
    for (const { label, text, box } of facts)
      expect(within(box)).toBe(label === 'title' ? `(54) Title: ${text}` : text);
  });

  test('lose no text and keep all words on the paper, also in a store and after layout', () => {
    const word = fc.oneof({ weight: 30, arbitrary: fc.stringMatching(/^[a-z]{1,12}$/) }, fc.constant('𝛼'.repeat(150)));
    const text = fc
      .array(fc.tuple(word, fc.constantFrom(' ', ' ', ' ', '\t', '\t\t', '\n', '\n\t')), {
        minLength: 1,
        maxLength: 400,
        size: 'max',
      })
      .map((parts) => parts.flat().join('').trim());
    const holds = (texts) => {
      const pages = typesetPages([texts.map((own) => ({ role: 'text', text: own, claim: { set: 0, number: 1 } }))]);
      const stored = pages.map((page) => decodePage(encodePage({ ...page, ...typesetText(page.typeset) })));
      expect(markedParagraphs(stored).map((whole) => whole.text)).toEqual(texts);
      const words = stored.flatMap((page) => page.words);
      expect(words.map((each) => each.text).join('')).toBe(texts.join('').replace(/\s/g, ''));
      const isAmiss = ({ text: own, box }) =>
        !own.isWellFormed() || box.x + box.width > 595 || box.y + box.height > 842;
      expect(words.filter(isAmiss)).toEqual([]);
      const { paragraphs, tables } = layOut(stored[0]);
      expect([paragraphs.map((each) => each.text).join('\n'), tables]).toEqual([stored[0].text, []]);
    };
    fc.assert(fc.property(fc.array(text, { minLength: 1, maxLength: 3 }), holds), { seed: 16, numRuns: 25 });
  });
});

describe('a weekly file', () => {
  async function titlesIn(content, size = 4096) {
    const bytes = Buffer.from(content);
    const chunks = Array.from({ length: Math.ceil(bytes.length / size) }, (_, i) =>
      bytes.subarray(i * size, (i + 1) * size),
    );
    const titles = [];
    for await (const { bytes: own, error } of splitDocuments(chunks))
      titles.push(error?.code ?? read(own).values.title[0]);
    return titles;
  }
  const [a, b, c] = [uspto({ title: 'Größe' }), ...grants(2)];
  const LISTING =
    '<?xml version="1.0"?>\n<!DOCTYPE sequence-cwu SYSTEM "s.dtd" [ ]>\n<sequence-cwu><s>acgt</s></sequence-cwu>\n';
  const bare = (xml) => xml.slice(xml.indexOf('<us-patent-grant'));

  test.each([
    ['as published, with a sequence listing', a + LISTING + b + c],
    ['with Windows line ends and a byte order mark', `\ufeff${a + b + c}`.replaceAll('\n', '\r\n')],
    ['on one line', (a + b + c).replaceAll('\n', '')],
    ['wrapped in one root', `<?xml version="1.0"?><all>${[a, b, c].map(bare).join('')}</all>`],
    ['in UTF-16', Buffer.from(`\ufeff${a + b + c}`, 'utf16le')],
    ['in Latin-1', Buffer.from((a + b + c).replaceAll('UTF-8', 'ISO-8859-1'), 'latin1')],
  ])('%s gives its documents, wherever its chunks end', async (_, content) => {
    for (const size of [3, 61, 64, 65, 997, 1e6])
      expect(await titlesIn(content, size)).toEqual(['Größe', 'Latch 1', 'Latch 2']);
  });

  test('loses only the document that lacks its end or its start', async () => {
    const cut = fc.integer({ min: b.indexOf('<us-bib'), max: b.length - 20 });
    const holds = async (at) => {
      expect(await titlesIn(a + b.slice(0, at) + c)).toEqual(['Größe', 'CORRUPT_FILE', 'Latch 2']);
      expect(await titlesIn(a + b.slice(at) + c)).toEqual(['Größe', 'CORRUPT_FILE', 'Latch 2']);
      expect(await titlesIn(a + b.slice(0, at))).toEqual(['Größe', 'CORRUPT_FILE']);
    };
    await fc.assert(fc.asyncProperty(cut, holds), { seed: 16, numRuns: 30 });
  });
});

describe('files', () => {
  const APS = 'HHHHHT APS1 ISSUE - 971223\r\nPATN\r\nWKU  057000011\r\nAPD  19951207\r\n';
  const V25 = '<?xml version="1.0"?>\n<!DOCTYPE PATDOC SYSTEM "ST32-US-Grant-025xml.dtd" [\n]>\n<PATDOC DTD="2.5">';

  test.each([
    ['a.txt', APS, /APS text format/],
    ['b.txt', APS.replace(/.*\r\n/, ''), /APS text format/],
    ['c.zip', zip({ 'pftaps19971223_wk51.txt': APS }), /APS text format/],
    ['d.xml', V25, /version 2\.5/],
    ['e.sgm', '<!DOCTYPE PATDOC PUBLIC "-//USPTO//DTD ST.32 US PATENT GRANT V2.4 2000-09-20//EN" [\n]>', /SGML/],
    ['f.xml', '<?xml version="1.0"?>\n<patent-application-publication>', /XML version 1/],
  ])('%s is refused by the name of its format', async (name, content, message) => {
    const { mediaType } = await identify(write(name, content));
    await expect(formatOf(mediaType).load()).rejects.toMatchObject({
      code: 'UNSUPPORTED_FORMAT',
      message: expect.stringMatching(message),
    });
  });

  test('a zip counts as a document if it holds office XML, even in a nested zip', async () => {
    const inner = zip({ 'TOC.xml': '<toc/>', 'imgf0001.tif': 'II*', 'EP14700001NWB1.xml': epo({}) });
    const paths = [
      write(
        'week.zip',
        zip({ 'index.xml': '<index/>', 'DOC/EP14700001NWB1.zip': inner, 'ipg.xml': grants(2).join('') }),
      ),
      write('letter.docx', zip({ 'word/document.xml': '<w:document/>' })),
    ];
    const { files } = await findDocuments([folder]);
    expect(paths.map((path) => files.includes(path))).toEqual([true, false]);
    expect(await countDocuments(await identify(paths[0]))).toBe(3);
  });

  test('of a patent office have the 4 GB limit, in supported and unsupported formats', async () => {
    for (const content of [uspto(), V25]) {
      const head = Buffer.from(content);
      expect(maxBytesOf(await detectFormat('week.xml', head))).toBe(4 * 2 ** 30);
    }
  });

  test('a file that ends inside an XML declaration counts the truncated document', async () =>
    expect(await identify(write('cut.xml', `${grants(2).join('')}<?xml version="1.0" enc`)).then(countDocuments)).toBe(
      3,
    ));

  test('the error for any other archive says to unpack it', () =>
    expect(identify(write('mine.zip', zip({ 'week.xml': uspto() }).subarray(0, -40)))).rejects.toThrow('Unpack'));

  test('a zip that is cut short or fails its checksum is refused before anything is read', async () => {
    const whole = zip({ 'ipg150407.xml': grants(2).join('') });
    const changed = Buffer.from(whole);
    changed[changed.indexOf('PK\x01\x02') + 16] ^= 1;
    for (const bytes of [whole.subarray(0, -40), changed])
      await expect(identify(write('ipg150407.zip', bytes)).then(countDocuments)).rejects.toMatchObject({
        code: 'CORRUPT_FILE',
      });
  });
});

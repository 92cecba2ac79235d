import { afterAll, afterEach, beforeAll, expect, test } from '@jest/globals';
import { patent } from '../link/fixtures.js';
import { LIBRARY } from '../resolvers/library.js';
import { servers, TOKENS, WRITER } from '../server/in-process.js';
import { describeChromium, expectAccessible, launchChromium, watchedPage } from './chromium.js';

const start = servers();
const MARKUP = '<img src=x onerror=alert(1)>';

const claim = (number, dependsOn) => ({
  kind: 'claims',
  label: 'claims',
  rank: number,
  text: `Latch ${number}`,
  columns: { number, text: `Latch ${number}`, dependsOn },
  ...{ score: 9, confidence: 0.99, status: 'accepted', page: 1, box: { x: 0.1, y: 0.2, width: 0.3, height: 0.01 } },
});
const DOCUMENTS = [
  ...LIBRARY,
  patent('US9871100B1', {
    title: 'Bolt',
    inventor: 'Ingmar Voskuijlen',
    applicant: 'Brenholt Motors Inc.',
    filing_date: '2011-02-02',
  }),
  {
    ...patent('US9871101B1', { title: `Latch ${MARKUP}`, applicant: 'Alder Gates Inc.', filing_date: '2015-02-02' }),
    records: [[], [1], [2], [1, 3], [], [7], [6]].map((parents, i) => claim(i + 1, parents)),
  },
  patent('US9871102B1', {
    title: 'Hinge',
    inventor: 'Ingmar Voskuijlen',
    applicant: 'Quellmark Ltd.',
    filing_date: '2012-02-02',
  }),
];

describeChromium('patents, connections and entities in the explorer', () => {
  let server, browser, page;
  const problems = [];
  async function pageFor(token) {
    const opened = await watchedPage(browser, server.url, problems);
    await opened.addInitScript(`localStorage.setItem('factloom-token', '${token}')`);
    await opened.setViewportSize({ width: 390, height: 800 });
    return opened;
  }
  beforeAll(async () => {
    server = await start({ tokens: TOKENS, documents: DOCUMENTS });
    browser = await launchChromium();
    page = await pageFor(TOKENS.write[0]);
  });
  afterAll(() => browser?.close());
  afterEach(() => expect(problems.splice(0)).toEqual([]));

  const ask = async (query, variables?) => (await server.ask(query, variables, WRITER)).json.data;
  const entity = async (name) => (await ask(`{ entity(name: "${name}") { id name spellings } }`)).entity;
  const visit = (path) => page.goto(server.url + path);
  const open = async (name) => visit(`/entities/${(await entity(name)).id}`);
  const see = (text) => page.getByText(text).first().waitFor();
  const button = (name) => page.getByRole('button', { name, exact: true });
  const press = (name) => button(name).press('Enter');
  const titled = (name) => page.getByRole('heading', { level: 1, name, exact: true }).waitFor();
  const section = (name) => page.locator('.relations', { has: page.getByRole('heading', { name }) });
  async function undo() {
    await page.locator('.notice').getByRole('button', { name: 'Undo' }).click();
    await see('Undone:');
  }
  async function pick(label, text) {
    await page.getByLabel(label, { exact: true }).fill(text);
    await page.locator('.picker li').first().waitFor();
    await page.keyboard.press('ArrowDown');
    await page.keyboard.press('Enter');
  }
  async function expectFit() {
    await expectAccessible(page);
    expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(390);
  }

  test('claims appear once each under their parents, even where they refer to each other', async () => {
    await open('US9871101');
    await see(`Latch ${MARKUP}`);
    await press('Show all dependent claims');
    const parents = await page
      .locator('.claims li:visible')
      .evaluateAll((items) => items.map((item) => `${item.value}<${item.parentElement.closest('li')?.value ?? ''}`));
    expect(parents).toEqual(['1<', '2<1', '3<2', '4<1', '5<', '6<', '7<6']);
    await see('Refers to 1, 3');
    const { id } = (await ask('{ entity(name: "US9871101") { ... on Patent { claims { nodes { id } } } } }')).entity
      .claims.nodes[0];
    const link = new URL(await page.locator('.claims a').first().getAttribute('href'), server.url);
    expect([link.pathname, link.searchParams.get('record')]).toEqual([`/documents/${DOCUMENTS.at(-2).id}`, id]);
  });

  test('a patent has its family with reasons, its citations and its parts', async () => {
    await open('US9914302');
    await page.getByText(/^EP3118894 claims the priority of/).click();
    await page.getByRole('link', { name: /^Priority/ }).waitFor();
    await section('Cites').getByRole('link', { name: 'US6482117' }).waitFor();
    await section('Protects').getByRole('link', { name: 'NSD340' }).waitFor();
    await expectFit();
  });

  test('the charts count what the filter lists, and a bar narrows it', async () => {
    const bars = () => page.locator('.by-applicant button').allTextContents();
    await visit('/patents?inventor=Maren+T.+Okafor');
    await button('2016: 1 application').waitFor();
    expect(await bars()).toEqual(['Norvane Semiconductor, Inc.2']);
    await expectFit();
    await page.getByLabel('Count families').click();
    await button('2016: 1 family').waitFor();
    expect(await bars()).toEqual(['Norvane Semiconductor, Inc.1']);

    await visit('/patents');
    await press('2015: 2 applications');
    await see('3 patents');
    await page.locator('.by-applicant button', { hasText: 'Alder' }).click();
    await see('1 patent');
  });

  test('two entities are chosen by keyboard, and each step of a path leads to its evidence', async () => {
    await visit('/connections');
    await pick('From', 'nsd3');
    await button('Change From').waitFor();
    await pick('To', 'tessarin');
    const path = page.locator('.paths section').first();
    await path.waitFor();
    expect(await path.locator('.step strong').allInnerTexts()).toEqual(['Protected by', 'Cites', 'Held by']);
    await expectFit();
    await path.getByRole('link', { name: 'Cited patent “US6482117”' }).click();
    await page.locator('.fact.chosen', { hasText: 'US6482117' }).waitFor();
    await page.goBack();
    await page.getByLabel('Steps at most').selectOption('2');
    await see('No path of up to 2 steps');
  });

  test('nothing in the graph moves or is crossed as it grows, and Back restores it', async () => {
    const node = (name) => page.locator('.node').getByRole('button', { name }).last();
    const drawn = () =>
      page.locator('.drawing').evaluate((drawing) => ({
        nodes: [...drawing.querySelectorAll('.node')].map((each) => ({
          ...{ text: each.textContent, x: each.offsetLeft, y: each.offsetTop },
          ...{ width: each.offsetWidth, height: each.offsetHeight },
        })),
        lines: [...drawing.querySelectorAll('path')].map((line) => {
          const { x, y, width, height } = line.getBBox();
          return { x, y, width, height };
        }),
      }));
    const overlap = (a, b) =>
      a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
    async function grow(name) {
      const before = await page.locator('.node').count();
      await node(name).press('Enter');
      await page.locator('.node').nth(before).waitFor();
      return drawn();
    }
    await open('Norvane Semiconductor, Inc.');
    await node('US9914302 Trench rectifier').waitFor();
    let graph = await drawn();
    for (const name of ['EP3118894', 'NSD340', '1 more', /^US9914302/]) {
      const grown = await grow(name);
      expect(grown.nodes).toEqual(expect.arrayContaining(graph.nodes));
      graph = grown;
    }
    const { nodes, lines } = graph;
    expect(nodes.filter((a) => [...nodes, ...lines].some((b) => a !== b && overlap(a, b)))).toEqual([]);

    await page.locator('.node [aria-expanded=true]').first().press('Enter');
    await page
      .locator('.node')
      .nth(nodes.length - 1)
      .waitFor({ state: 'detached' });
    expect(nodes).toEqual(expect.arrayContaining((await drawn()).nodes));
    await page.goBack();
    const { height } = await node('1 more').boundingBox();
    await press('Zoom in');
    await page.getByRole('link', { name: 'Go to NT1' }).click();
    await titled('NT1');
    await page.goBack();
    await page.reload();
    await node('NT4').waitFor();
    expect((await drawn()).nodes.map(({ text }) => text)).toEqual(nodes.map(({ text }) => text));
    expect((await node('1 more').boundingBox()).height).toBeGreaterThan(1.2 * height);
    await expectFit();
  });

  test('a name is changed and changed back, and a refused one keeps its form', async () => {
    await open('Alder Gates');
    await press('Rename…');
    await page.getByLabel('Name to show').fill('Quellmark Ltd.');
    await page.keyboard.press('Enter');
    await page.locator('.change [role=alert]').waitFor();
    await page.getByLabel('Name to show').fill(MARKUP);
    await page.keyboard.press('Enter');
    await titled(MARKUP);
    await undo();
    await titled('Alder Gates Inc.');
  });

  test('a merge overrules a colleague only when told to, and a split takes a spelling out', async () => {
    const ids = [(await entity('Alder Gates')).id, (await entity('Quellmark')).id];
    await open('Alder Gates');
    await press('Merge…');
    await pick('Is the same as', 'quellm');
    await ask('mutation ($ids: [ID!]!) { keepApart(ids: $ids) { id } }', { ids });
    await press('Merge');
    await see('These were kept apart on');
    await expectFit();
    expect((await entity('Quellmark')).spellings).toHaveLength(1);
    await press('Merge all the same');
    await see('in 2 documents');

    await press('Split…');
    await page.getByRole('checkbox', { name: 'Alder Gates Inc.' }).check();
    await press('Split');
    await see('in 1 document');
    await titled('Quellmark Ltd.');
    await undo();
    await see('in 2 documents');
    await page.locator('.entity-decisions li', { hasText: 'Merged' }).getByRole('button').click();
    await see('in 1 document');
  });

  test('a namesake is split off by their documents', async () => {
    await open('Ingmar Voskuijlen');
    await press('Split…');
    await page.getByRole('checkbox', { name: /^US9871100B1.*Brenholt/ }).check();
    await press('Split');
    await see('in 1 document');
    await section('Invented 1').getByRole('link', { name: 'US9871102' }).waitFor();
  });

  test('an owner is recorded, and then has its predecessor’s patents on request', async () => {
    await open('Brenholt Motors');
    await press('Record an owner…');
    await pick('Company', 'tessarin');
    await page.getByLabel('When').fill('2019-05');
    await page.keyboard.press('Enter');
    await page.locator('.ownership').getByRole('link', { name: 'Tessarin Devices GmbH' }).click();
    await page.getByLabel('Include predecessors').click();
    await section('Holds 3').getByText('Through Brenholt Motors Inc.').waitFor();
    await page.getByRole('link', { name: 'Table and charts of patents' }).click();
    await see('3 patents');
    await page.locator('.by-applicant button', { hasText: 'Brenholt' }).waitFor();
    await undo();
    await see('2 patents');
  });

  test('a dismissed name can be found and restored, but not by a reader', async () => {
    await open('Harrow & Pell');
    await press('Dismiss…');
    await press('Dismiss');
    await page.locator('.dismissed a').click();
    await page.getByRole('link', { name: 'Harrow & Pell LLP' }).click();

    const reader = await pageFor(TOKENS.read[1]);
    async function read(url, content) {
      await reader.goto(url);
      await Promise.all([
        reader.getByText('Read-only').waitFor({ state: 'attached' }),
        reader.locator(content).waitFor(),
      ]);
    }
    await read(page.url(), '.entity-decisions li');
    expect(await reader.locator('main button').count()).toBe(0);
    await read(`${server.url}/entities/${(await entity('NSD340')).id}`, 'h1:text-is("NSD340")');
    expect(await reader.getByRole('button', { name: /…|Undo/ }).count()).toBe(0);

    await page.locator('.entity-decisions button').click();
    await section('Agent for').getByText('Trench rectifier').waitFor();
  });
});

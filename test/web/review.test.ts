import { afterAll, afterEach, beforeAll, describe, expect, test } from '@jest/globals';
import { displayBox } from '../../src/domain/page.js';
import { formPage } from '../extract/forms.js';
import { describeNeo4j } from '../graph/stores.js';
import { datasheet, patent } from '../link/fixtures.js';
import { servers } from '../server/in-process.js';
import { describeChromium, expectAccessible, launchChromium, watchedPage } from './chromium.js';

const start = servers();
const PAGE = formPage(
  'B310A\tB320A\tB330A',
  ...Array(30).fill('Notes'),
  'Reverse voltage\t35 V',
  'Surge voltage\t80 V',
);
const at = (word) => ({ box: displayBox(PAGE, PAGE.words.find(({ text }) => text === word).box) });
const SHEET = {
  ...datasheet('b3.pdf', {
    manufacturer: 'Alder and Omega Semiconductor Ltd.',
    model: ['B310A', 'B320A', 'B330A'].map((value, i) => ({ value, confidence: 0.7 + i / 100, ...at(value) })),
    voltage: [
      { value: '35 V', confidence: 0.5, ...at('35') },
      { value: '80 V', confidence: 0.1, status: 'candidate', qualifiers: { condition: 'surge' }, ...at('80') },
    ],
  }),
  pages: [PAGE],
};
const DOCUMENTS = [
  SHEET,
  patent('US1000001', { title: { value: 'Latch', confidence: 0.6 }, applicant: 'Dovrin, Inc.' }),
  patent('US1000002', { applicant: 'Dovrin Motors, Inc.', representative: 'Alder and Omega' }),
];

describeChromium('reviewing in the explorer', () => {
  let browser, server, page;
  const problems = [];
  beforeAll(async () => void (browser = await launchChromium()));
  afterAll(() => browser?.close());
  afterEach(async () => {
    await Promise.all(browser.contexts().map((context) => context.close()));
    expect(problems.splice(0)).toEqual([]);
  });

  async function open(path, options?) {
    const opened = await watchedPage(browser, server.url, problems, options);
    await opened.goto(server.url + path);
    return opened;
  }
  const see = (text, on = page) => on.getByText(text).first().waitFor();
  const button = (name, on = page) => on.getByRole('button', { name }).first();
  const card = (value, on = page) => on.locator('.card .value', { hasText: value }).first().waitFor();
  const decided = async () => {
    const { json } = await server.ask('{ facts(status: [CONFIRMED, REJECTED]) { nodes { status value } } }');
    return json.data.facts.nodes.map(({ status, value }) => `${status.toLowerCase()} ${value}`).sort();
  };

  async function twoReviewers(store?) {
    server = await start({ documents: DOCUMENTS, store });
    page = await open('/review?class=patent');
    const colleague = await open('/review?label=title');
    await Promise.all([card('Latch'), card('Latch', colleague)]);
    await button('Reject', colleague).click();
    await see('No fact of this choice', colleague);
    await button('Confirm').click();
    await see(/^Someone has already decided: "Latch" is rejected\.$/);
    await card('Latch');
    expect(await decided()).toEqual(['rejected Latch']);

    for (const each of [page, colleague]) await each.getByRole('link', { name: /Suggested merges/ }).click();
    await card('Dovrin');
    await button('Merge', colleague).click();
    await card('Alder', colleague);
    await button('Keep apart').click();
    await see(/^These are one entity now, "[^"]+"\.$/);
    await button('Undo', colleague).click();
    await card('Dovrin', colleague);

    await page.getByRole('link', { name: 'Missing values' }).click();
    await page.getByLabel('Label').selectOption('title');
    await see('No title was found in 2 documents');
    await page.getByRole('link', { name: 'US1000002' }).click();
    await page.getByLabel('New value').waitFor();
  }
  describe('on SQLite', () => test('the second reviewer of a card gets the refusal', () => twoReviewers()));
  describeNeo4j('on Neo4j', (neo4j) =>
    test('the second reviewer of a card gets the refusal', async () => twoReviewers(await neo4j.open())),
  );

  test('a key that is pressed twice decides once, and the notice takes that back', async () => {
    server = await start({ documents: DOCUMENTS });
    page = await open('/review');
    await button('Reject').click({ trial: true });
    await page.locator('.box.rival').waitFor();
    await page.locator('.runner-up', { hasText: /80 V.*surge/ }).waitFor();
    await expectAccessible(page);
    // The last press is timed from the change of card itself, so it is due before the card settles on any machine.
    await page.evaluate(async () => {
      const press = () => window.dispatchEvent(new KeyboardEvent('keydown', { key: 'n' }));
      press();
      press();
      await new Promise((resolve) => {
        const cards = new MutationObserver(() => {
          if (!document.querySelector('.card')?.textContent.includes('Latch')) return;
          cards.disconnect();
          setTimeout(() => resolve(press()), 100);
        });
        cards.observe(document.body, { childList: true, subtree: true });
      });
    });
    await button('Reject').click({ trial: true });
    expect(await decided()).toEqual(['rejected 35 V']);
    await see('Rejected 35 V (voltage).');

    // Neither a U on another view nor one that overtakes the next decision takes it back.
    const undoings = [];
    page.on('request', (request) => request.postData()?.includes('undoDecisions') && undoings.push(request));
    await page.getByRole('link', { name: 'Documents' }).click();
    await see('3 documents');
    await page.keyboard.type('uf5400');
    await page.goBack();
    let hold;
    const held = new Promise((resolve) => (hold = resolve));
    await page.route('**/graphql', (route) =>
      route.request().postData().includes('confirmFacts') ? hold(route) : route.continue(),
    );
    await button('Confirm').click();
    const confirming = await held;
    await page.keyboard.press('u');
    await confirming.continue();
    await card('B310A');
    expect(undoings).toHaveLength(0);

    await page.keyboard.press('u');
    await card('Latch');
    expect(await decided()).toEqual(['rejected 35 V']);
  });

  test('a review keeps its place and its typing, and decides on similar facts together', async () => {
    server = await start({ documents: DOCUMENTS });
    page = await open('/review?class=datasheet');
    await button('Skip').click();
    await card('B310A');
    await page.getByRole('link', { name: 'b3.pdf' }).click();
    await page.locator('.fact.chosen').waitFor();
    await page.goBack();
    await card('B310A');

    await page.keyboard.press('e');
    await page.getByLabel('Corrected value').fill('B315A');
    await page.route('**/graphql', (route) => route.abort());
    await button('Correct').click();
    await see('cannot be reached');
    expect(await page.getByLabel('Corrected value').inputValue()).toBe('B315A');
    await page.unroute('**/graphql');

    await button('All 3 like it').click();
    await page.getByLabel('B320A', { exact: true }).uncheck();
    await expectAccessible(page);
    await button('Confirm 2').click();
    await card('B320A');
    expect(await decided()).toEqual(['confirmed B310A', 'confirmed B330A']);
  });

  test('a merge card tells an agent from a maker, and comes after likelier pairs', async () => {
    server = await start({ documents: DOCUMENTS });
    page = await open('/review?merges');
    await button('Skip').click();
    await see('only one is named as a patent agent');
    await see('Representative, printed as “Alder and Omega”');
    await see('Manufacturer, printed as “Alder and Omega Semiconductor Ltd.”');
    await expectAccessible(page);
  });

  test('a link opens its view at the top', async () => {
    server = await start({ documents: DOCUMENTS });
    page = await open('/', { viewport: { width: 390, height: 200 } });
    await see('b3.pdf');
    await page.getByRole('link', { name: 'Review' }).click();
    await page.getByRole('link', { name: /Suggested merges/ }).click();
    await page.locator('.pair li').last().scrollIntoViewIfNeeded();
    expect(await page.evaluate(() => scrollY)).toBeGreaterThan(0);
    await page.getByRole('link', { name: 'Documents' }).dispatchEvent('click');
    await see('3 documents');
    expect(await page.evaluate(() => scrollY)).toBe(0);
  });

  test('a list of parts is added as several, and an arrow key saves no class', async () => {
    server = await start({ documents: DOCUMENTS });
    page = await open(`/documents/${SHEET.id}?add=model`);
    await page.getByLabel('New value').fill('B350A, B370A');
    await page.getByLabel('Class').press('ArrowDown');
    await button('Change class').waitFor();
    await button('Add').click();
    await page.locator('.fact.confirmed', { hasText: 'B370A' }).waitFor();
    expect(await decided()).toEqual(['confirmed B350A', 'confirmed B370A']);
    expect((await server.ask('{ documents(class: "datasheet") { totalCount } }')).json.data.documents.totalCount).toBe(
      1,
    );
  });

  test('on a phone, a tap opens a fact beside its box and decides nothing, and a finger selects words', async () => {
    server = await start({ documents: DOCUMENTS });
    page = await open('/', { viewport: { width: 390, height: 780 }, hasTouch: true, isMobile: true });
    await page.getByRole('link', { name: 'b3.pdf' }).waitFor();
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
    await page.getByRole('link', { name: 'b3.pdf' }).tap();
    await page.locator('.box[title^="Voltage"]').tap();
    await button('Confirm').tap({ trial: true });
    expect(await decided()).toEqual([]);
    for (const shown of ['.box.chosen', '.fact.chosen .value']) {
      const isOnTop = (element) => {
        const { x, y, width, height } = element.getBoundingClientRect();
        return element === document.elementFromPoint(x + width / 2, y + height / 2);
      };
      expect(await page.locator(shown).evaluate(isOnTop)).toBe(true);
    }

    const fingers = await page.context().newCDPSession(page);
    async function touch(...steps) {
      // They rest before they lift. Otherwise Chromium sees a fling, and the next tap only stops that.
      const timestamp = Date.now() / 1000 - 1;
      for (const [i, touchPoints] of steps.entries())
        await fingers.send('Input.dispatchTouchEvent', {
          type: i ? 'touchMove' : 'touchStart',
          touchPoints,
          timestamp,
        });
      await fingers.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
    }
    await button('Select words').tap();
    const words = page.locator('.sheet text', { hasText: /^80$/ });
    await words.scrollIntoViewIfNeeded();
    const { x, y, width, height } = await words.boundingBox();
    await touch(...[1, 20, width + 30].map((along) => [{ x: x + along, y: y + height / 2 }]));
    await page.locator('[aria-label="Corrected value"][value="80 V"]').waitFor();
    await button('Correct').tap();
    await see('Corrected 35 V (voltage) to 80 V.');
    expect(await decided()).toEqual(['confirmed 80 V', 'rejected 35 V']);

    const before = await page.locator('.sheet').boundingBox();
    await touch(...[50, 75, 100].map((half) => [-1, 1].map((side) => ({ x: 195 + side * half, y }))));
    await page.waitForFunction((least) => document.querySelector('.sheet').clientWidth > least, 1.9 * before.width);
  });
});

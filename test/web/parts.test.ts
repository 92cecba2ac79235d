import { afterAll, afterEach, beforeAll, expect, test } from '@jest/globals';
import { parse } from 'csv-parse/sync';
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { packagePath } from '../../src/domain/package-path.js';
import { KnowledgeGraph } from '../../src/pipeline/knowledge-graph.js';
import { openEmbeddedStore } from '../../src/server/stores.js';
import { scratchFolder } from '../ingest/formats/fixtures.js';
import { patent } from '../link/fixtures.js';
import { CATALOGUE, rating, sheet } from '../resolvers/catalogue.js';
import { serve } from '../server/serving.js';
import { describeChromium, expectAccessible, launchChromium, watchedPage } from './chromium.js';

const { folder } = scratchFolder();
const data = join(folder, 'data');
const DOCUMENTS = [
  ...CATALOGUE,
  sheet(
    'NS340',
    { category: 'diode', case: 'SMA', voltage: '400 V', storage_temperature: '-65 to 150 °C' },
    [rating('reverse_voltage', 'V', 400)],
    {},
    { 'NS340-13': 'SMA' },
  ),
  patent('US7000001B2', { title: 'Trench rectifier', inventor: 'Wei Zhang', applicant: 'Quellmark, Inc.' }),
  patent('US7000002B2', { title: 'Brick press', inventor: 'Wei Zhang', applicant: 'Brenholt Ceramics GmbH' }),
];

describeChromium('the parts of the explorer', () => {
  let server, browser, page;
  const problems = [];
  beforeAll(async () => {
    const store = await openEmbeddedStore(data);
    await (await KnowledgeGraph.open(store)).addDocuments(DOCUMENTS);
    await store.close();
    [server, browser] = await Promise.all([serve(data), launchChromium()]);
    page = await watchedPage(browser, server.url, problems);
  }, 120_000);
  afterAll(() => Promise.all([browser?.close(), server?.stop()]));
  afterEach(() => expect(problems.splice(0)).toEqual([]));

  const visit = (path) => page.goto(server.url + path);
  const see = (text) => page.getByText(text).first().waitFor();
  const press = (name) => page.getByRole('button', { name, exact: true }).click();
  const follow = (name) => page.getByRole('link', { name }).first().click();
  const tick = (name) => page.getByRole('checkbox', { name }).click();
  const row = (text) => page.locator('tbody tr', { hasText: text }).first();
  const textOf = async (locator) => (await locator.innerText()).replace(/\s+/g, ' ').trim();
  /** Waits until the table has just these in its first column. */
  const seeRows = (...names) =>
    page.waitForFunction(
      (wanted) =>
        !document.querySelector('div[aria-busy=true]') &&
        [...document.querySelectorAll('tbody td:first-child a')].map((link) => link.textContent).join() === wanted,
      names.join(),
    );
  async function saved(button) {
    const [download] = await Promise.all([page.waitForEvent('download'), press(button)]);
    return readFileSync(await download.path(), 'utf8');
  }
  async function visitPart(name, query = '') {
    const { data } = await server.ask(`{ entity(name: "${name}") { id } }`);
    await visit(`/entities/${data.entity.id}${query}`);
  }

  test('a category is searched by a parameter under a condition, in several packages', async () => {
    await visit('/parts');
    await follow('MOSFET 7');
    await page.getByLabel('On resistance to').fill('50m');
    await page.getByLabel('On resistance at').fill('VGS <= 4.5 V');
    await tick('SOT-223');
    await seeRows('NM2');
    await tick('SOT-23 ');
    await press('On resistance');
    await seeRows('NM2', 'NM1');
    expect(await textOf(row('NM1'))).toMatch(/45 mΩ max on_resistance · VGS = 4.5 V, ID = 2 A 1 other row fails/);
    await see('max 30 mΩ to 70 mΩ');
    await see('2 parts left out for a missing value');
    await expectAccessible(page);

    await page.reload();
    await tick('N-channel');
    await seeRows('NM1');
    await tick('Must pass under all conditions');
    await see('Nothing fits');
    await page.goBack();
    await press('Clear');
    await see('7 parts');
    expect(await page.getByLabel('On resistance to').inputValue()).toBe('');
    await visit('/parts?category=mosfet&drain_current.at=4.5+V');
    await see('needs its symbol');
  });

  test('a doubtful figure is marked, can be left out, and opens its box', async () => {
    await visit('/parts?category=linear-regulator&supply_current.to=85u&input_voltage.covers=3+to+16');
    await seeRows('NV1616', 'NV2950');
    expect(await page.locator('.doubtful').allInnerTexts()).toEqual(['5 µA']);
    await tick('Only figures of 90%');
    await seeRows('NV2950');
    await follow('80 µA');
    expect(await textOf(page.locator('.fact.chosen'))).toMatch(/80 µA/);
  });

  test('the addresses of the first release work, and numbers are exported as numbers', async () => {
    await visit('/parts?minVoltage=0.1+kV&sort=voltage&descending=yes');
    await seeRows('NS340', 'ND4148');
    expect(parse(await saved('Export CSV'), { bom: true, columns: true })).toMatchObject([
      { Part: 'NS340', 'Voltage max (V)': '400', 'Storage min (°C)': '-65', 'Storage max (°C)': '150' },
      { Part: 'ND4148', Maker: 'Tessarin Devices', 'Storage min (°C)': '' },
    ]);
    await visit('/parts?package=TO-92&power=0.5+W&sort=-');
    await seeRows('NT114E');
    await visit('/parts?power=3+V');
    await see('cannot be compared');
    await visit('/parts?category=diode&kind=zener&zener_voltage.from=5');
    await seeRows('NZ84C5V1');
    expect(await textOf(row('NZ84C5V1'))).toMatch(/5.1 V middle .*4.8 V to 5.4 V/);
    expect(parse(await saved('Export CSV'), { bom: true, columns: true })).toMatchObject([
      { 'Zener voltage min (V)': '4.8', 'Zener voltage max (V)': '5.4', 'Zener voltage conditions': 'IZ = 5 mA' },
    ]);
  });

  test('a part has its pins by package, its alternatives, its revisions and its order numbers', async () => {
    await visitPart('NV2950');
    await see('Recommended operating conditions');
    await expectAccessible(page);
    await press('Pins');
    await page.getByLabel('Package').first().selectOption('TO-92');
    await page.locator('.pins tbody tr:last-child:nth-child(3)').waitFor();
    expect(await page.locator('.pins a').allInnerTexts()).toEqual(['OUT', 'GND', 'IN']);
    await visitPart('NV2950', '?show=alternatives');
    expect(await textOf(page.locator('.alternatives li', { hasText: 'NV1616' }))).toMatch(
      /Input voltage worse 30 V max.*16 V max/,
    );
    await expectAccessible(page);

    await visitPart('ND4148', '?show=makers');
    expect(await textOf(page.locator('.revision tr', { hasText: 'Changed' }))).toMatch(/1 V max.*0.9 V max/);
    await see('Like figures');
    await expectAccessible(page);
    await visitPart('NS340', '?show=orders');
    expect(await textOf(row('NS340-13'))).toBe('NS340-13 SMA NS340');
  });

  test('a dropped bill of materials gives what the command gives', async () => {
    const bytes = Buffer.from('Ref;Größe;MPN\r\nD1;-1;NS340-13\r\nU1;=2;NV2951\r\nU2;;<b>X9</b>\r\n', 'latin1');
    async function drop(content) {
      const dataTransfer = await page.evaluateHandle(
        (content) => {
          const transfer = new DataTransfer();
          transfer.items.add(new File([new Uint8Array(content)], 'board.csv'));
          return transfer;
        },
        [...content],
      );
      await page.dispatchEvent('main', 'drop', { dataTransfer });
    }
    await visit('/parts');
    await see('Match a bill of materials');
    await drop(bytes);
    await see('Matched: 1. Near misses: 1. Not found: 1.');
    expect(await textOf(row('U2'))).toBe('<b>X9</b> U2 not found');
    await expectAccessible(page);
    const file = join(folder, 'board.csv');
    writeFileSync(file, bytes);
    const command = [packagePath('dist/cli/main.js'), 'bom', file, '--data', data];
    const options = { encoding: 'utf8', stdio: 'pipe', env: { ...process.env, NEO4J_URI: undefined } };
    expect(await saved('Save as CSV')).toBe(execFileSync(process.execPath, command, options));
    await follow('400 V');
    await page.goBack();
    await see('Matched: 1.');

    await drop(Buffer.from('Ref,Thing\nU1,NV2950\n'));
    await see('Choose the column');
    await page.getByLabel('Numbers from').selectOption('Thing');
    await see('Matched: 1. Near misses: 0');
    await drop(Buffer.from('PK\x03\x04\0\0'));
    await see('Save a workbook as CSV');
  });

  test('of two inventors with one name, one is chosen', async () => {
    await visit('/patents?inventor=Wei+Zhang');
    await page.getByRole('button', { name: /Wei Zhang.*Brenholt.*Brick press/ }).waitFor();
    expect(await page.getByRole('alert').count()).toBe(0);
    await page.getByRole('button', { name: /Quellmark.*Trench rectifier/ }).click();
    await seeRows('US7000001B2');
    await press('Filter');
    await press('Inventor: Wei Zhang. Remove');
    await see('2 patents');
  });

  test('no table is wider than a telephone', async () => {
    await page.setViewportSize({ width: 390, height: 800 });
    for (const path of ['/parts', '/parts?category=mosfet', '/patents']) {
      await visit(path);
      await row('').waitFor();
      const widths = await page.locator('html, .rows').evaluateAll((all) => all.map((one) => one.scrollWidth));
      expect([path, Math.max(...widths)]).toEqual([path, 390]);
    }
  });
});

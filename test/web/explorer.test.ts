import { afterAll, afterEach, beforeAll, expect, test } from '@jest/globals';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { packagePath } from '../../src/domain/package-path.js';
import { scratchFolder } from '../ingest/formats/fixtures.js';
import { lockedPdf } from '../ingest/formats/locked-pdf.js';
import { serve } from '../server/serving.js';
import { describeChromium, expectAccessible, launchChromium, watchedPage } from './chromium.js';

const { folder } = scratchFolder();
const SAMPLES = [
  'us-9914302-b2.pdf',
  'ep-3118894-a1.pdf',
  'de-102017204518-a1.pdf',
  'norvane-nr201-nr206.pdf',
  'norvane-1n4148w.pdf',
  'meeting-note.jpg',
];
const MARKUP = '<img src=x onerror=alert(1)>';

describeChromium('the explorer', () => {
  let server, browser, page;
  const problems = [];
  beforeAll(async () => {
    server = await serve(join(folder, 'data'), SAMPLES);
    browser = await launchChromium();
    page = await watchedPage(browser, server.url, problems);
  }, 180_000);
  afterAll(() => Promise.all([browser?.close(), server?.stop()]));
  afterEach(() => expect(problems.splice(0)).toEqual([]));

  const visit = (path) => page.goto(server.url + path);
  const see = (text) => page.getByText(text).first().waitFor();
  const press = (name) => page.getByRole('button', { name, exact: true }).click();
  const follow = (name) => page.getByRole('link', { name, exact: true }).first().click();
  const column = (number) => page.locator(`tbody td:nth-child(${number})`).allInnerTexts();
  const firstRow = (text) => page.locator('tbody tr:first-child', { hasText: text }).waitFor();
  const factOf = (label) =>
    page.locator('.label', { has: page.getByRole('heading', { name: label, exact: true }) }).locator('.fact');
  const stored = async (label) =>
    (await server.ask(`{ facts(label: "${label}", status: [CONFIRMED]) { nodes { value } } }`)).data.facts.nodes.map(
      ({ value }) => value,
    );

  async function dragOver(label) {
    const box = page.locator(`.box[title^="${label}"]`).first();
    await box.scrollIntoViewIfNeeded();
    const { x, y, width, height } = await box.boundingBox();
    await page.mouse.move(x + 2, y + height / 2);
    await page.mouse.down();
    await page.mouse.move(x + width - 2, y + height / 2, { steps: 3 });
    await page.mouse.up();
  }

  test('a datasheet leads to the patents on its subject', async () => {
    await visit('/');
    await follow('norvane-nr201-nr206.pdf');
    await press('Related');
    await page
      .locator('.related li:first-child mark', { hasText: /rectifier/i })
      .first()
      .waitFor();
    await expectAccessible(page);
    await follow('US9914302B2');
    await page.getByRole('heading', { name: 'us-9914302-b2.pdf' }).waitFor();
  });

  test('files are uploaded, a failure names its remedy, and text stays text', async () => {
    await visit('/');
    await see('6 documents');
    await page.locator('input[type=file]').setInputFiles([
      {
        name: 'nsd340.pdf',
        mimeType: 'application/pdf',
        buffer: readFileSync(packagePath('samples/norvane-nsd340.pdf')),
      },
      { name: 'cut.pdf', mimeType: 'application/pdf', buffer: Buffer.from('%PDF-1.4\n') },
      { name: `${MARKUP}.txt`, mimeType: 'text/plain', buffer: Buffer.from(`Quokka ${MARKUP}`) },
    ]);
    await see('8 documents');
    await page.locator('tr', { hasText: /nsd340.pdf.*Schottky.*Norvane/i }).waitFor();
    await see('Copy or download it again');
    await expectAccessible(page);

    await page.getByRole('searchbox').fill('quokka');
    await page.keyboard.press('Enter');
    await page.locator('mark', { hasText: 'Quokka' }).waitFor();
    await expectAccessible(page);
    await follow(`${MARKUP}.txt`);
    await page.locator('.sheet svg text', { hasText: '<img' }).waitFor();
    expect(await page.locator('img[src=x]').count()).toBe(0);
  });

  test('a fact and its box show each other, and have their own address', async () => {
    await visit('/');
    await follow('us-9914302-b2.pdf');
    await page.locator('.box[title^="Filing date"]').click();
    await page.reload();
    await page.locator('.fact.chosen', { hasText: '2015-' }).waitFor();
    await factOf('Publication date').getByRole('button').click();
    await page.locator('.box.chosen[title^="Publication date"]').waitFor();
    await expectAccessible(page);
  });

  test('a value is corrected by typing, by a runner-up and by selecting words', async () => {
    await visit('/');
    await follow('us-9914302-b2.pdf');
    await factOf('Publication date').getByRole('button').click();
    await page.getByLabel('Corrected value').fill('soon');
    await press('Correct');
    await see('"soon" cannot be the publication date');
    await page.getByLabel('Corrected value').fill('5 May 2019');
    await press('Correct');
    await factOf('Publication date').getByText('Confirmed').waitFor();
    expect(await stored('publication_date')).toEqual(['2019-05-05']);
    await press('Undo decision');
    await see('Undid the decision');
    expect(await stored('publication_date')).toEqual([]);

    await factOf('Filing date').getByRole('button').first().click();
    const runnerUp = await page.locator('.details .runner-up .text').first().innerText();
    await page.locator('.details .runner-up').first().click();
    await page.locator(`.box.rival[title$="${runnerUp}"]`).waitFor();
    await press('Use this value');
    await factOf('Filing date').getByText('Confirmed').waitFor();
    expect(await stored('filing_date')).toEqual([runnerUp]);

    await factOf('Title').getByRole('button').first().click();
    await dragOver('Applicant');
    await press('Correct');
    await factOf('Title').getByText('Confirmed').waitFor();
    expect(await stored('title')).toEqual([expect.stringMatching(/^Norvane Semiconductor, Inc/)]);
  });

  test('words chosen after picking a label are a new fact, and no correction of the chosen one', async () => {
    await visit('/');
    await follow('ep-3118894-a1.pdf');
    await factOf('Title').getByRole('button').first().click();
    await page.getByLabel('Corrected value').fill('Half typed');
    await page.locator('.box[title^="Filing date"]').click({ button: 'right' });
    expect(await page.getByLabel('Corrected value').inputValue()).toBe('Half typed');

    await page.getByLabel('Add a fact').selectOption('inventor');
    await dragOver('Applicant');
    await page.locator('[aria-label="New value"]:not([value=""])').waitFor();
    expect(await page.getByLabel('Corrected value').count()).toBe(0);
  });

  test('an upload that is refused while another view is open is still reported', async () => {
    await visit('/');
    const isUpload = (request) => request.headers()['content-type'].startsWith('multipart');
    let hold;
    const held = new Promise((resolve) => (hold = resolve));
    await page.route('**/graphql', (route) => (isUpload(route.request()) ? hold(route) : route.continue()));
    await page.locator('input[type=file]').setInputFiles(packagePath('samples/norvane-nsd340.pdf'));
    const route = await held;
    await follow('Parts');
    await route.abort();
    await page.unroute('**/graphql');
    await follow('Documents');
    await see('The server cannot be reached');
  });

  test('handwritten words show their tags, and lead to the company and its graph', async () => {
    await visit('/');
    await follow('meeting-note.jpg');
    await page.locator('.written.named', { hasText: 'ORG' }).first().waitFor();
    await press('Text');
    await page.locator('.page-text', { hasText: 'She works for Norvane Semiconductor' }).waitFor();
    await press('Facts');
    await page.getByRole('button', { name: /Norvane/ }).click();
    await page.locator('.details a').click();
    await page
      .locator('.neighbourhood')
      .getByRole('button', { name: /^US9914302/ })
      .waitFor();
  });

  test('patents are filtered and sorted', async () => {
    await visit('/patents?sort=publication_number&descending=yes');
    await firstRow('US9914302B2');
    expect(await column(1)).toEqual(['US9914302B2', 'EP3118894A1', 'DE102017204518A1']);
    await expectAccessible(page);
    await visit('/patents?applicant=tessarin+devices&ipc=h01l');
    await see('1 patent');
    await firstRow('DE102017204518A1');
  });

  test('a piece of a name leads to the whole one', async () => {
    await visit('/patents?inventor=okafor');
    await see('No inventor is named “okafor”');
    await page.getByRole('button', { name: /Okafor/i }).click();
    await page.getByRole('link', { name: 'US9914302B2' }).waitFor();
    await visit('/search?q=1n4148');
    await page.getByRole('link', { name: '1N4148W', exact: true }).waitFor();
    await visit('/parts?part=NR20');
    await press('NR204');
    await firstRow('NR204');
    await expectAccessible(page);
  });

  test('a locked PDF that is dragged in asks for its password, and then shows its page', async () => {
    await visit('/');
    await see('Drop files here');
    const dataTransfer = await page.evaluateHandle(
      (bytes) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([new Uint8Array(bytes)], 'locked.pdf'));
        return transfer;
      },
      [...Buffer.from(lockedPdf('sesame'))],
    );
    await page.dispatchEvent('h1', 'dragover', { dataTransfer });
    await page.locator('.uploads.hovering').waitFor();
    await page.dispatchEvent('h1', 'drop', { dataTransfer });
    await page.getByLabel('Password of locked.pdf').fill('open');
    expect(await page.locator('.uploads li', { hasText: 'locked.pdf' }).innerText()).not.toMatch(/Retry|--password/);
    await expectAccessible(page);
    await press('Unlock');
    await see('That password does not open the PDF');
    await page.getByLabel('Password of locked.pdf').fill('sesame');
    await press('Unlock');
    await follow('locked.pdf');
    await page.locator('.sheet.shown').waitFor();
    await press('Text');
    await page.locator('.page-text', { hasText: 'secret' }).waitFor();
  });

  test('a record opens its box by its address, and is corrected, rejected and brought back', async () => {
    const { data } = await server.ask(`{ documents(where: [{ label: "model", value: "NR201" }]) {
      nodes { id parameters(key: "forward_voltage") { nodes { id } } } } }`);
    const [{ id, parameters }] = data.documents.nodes;
    const figure = async () => {
      const query = `{ document(id: "${id}") { parameters(key: "forward_voltage", rejected: true) { nodes { max status } } } }`;
      return (await server.ask(query)).data.document.parameters.nodes[0];
    };
    const before = await figure();
    await visit(`/documents/${id}?record=${parameters.nodes[0].id}`);
    await page.locator('.box.chosen[title*="orward voltage"]').waitFor();
    await press('Correct');
    await page.getByLabel('Max').fill('950 mV');
    await expectAccessible(page);
    await press('Save');
    await page.locator('.fact.chosen.confirmed', { hasText: '0.95 V' }).waitFor();
    await press('Reject');
    await page.locator('.fact.chosen.rejected').waitFor();
    await press('Undo');
    await page.locator('.fact.chosen.confirmed').waitFor();
    expect(await figure()).toEqual({ max: 0.95, status: 'CONFIRMED' });
    await press('Undo decision');
    await page.locator('.fact.chosen.accepted').waitFor();
    expect(await figure()).toEqual(before);

    await page.getByRole('button', { name: /^Tables/ }).click();
    await page.locator('.fact > button').first().click();
    await page.locator('.cells').getByText('NR206').waitFor();
    await expectAccessible(page);
  });

  test('a search is filtered, and its words are marked on the page and stepped through', async () => {
    await visit('/search?q=rectifier');
    await page.getByRole('link', { name: 'us-9914302-b2.pdf' }).first().waitFor();
    await page.getByLabel('Company, person or part').fill('Norvaine Semiconductor');
    await page.getByLabel('Class').selectOption('datasheet');
    await press('Filter');
    await page.getByRole('button', { name: /^Norvane Semiconductor/ }).click();
    await page.getByRole('link', { name: 'norvane-nr201-nr206.pdf' }).first().waitFor();
    await page.getByRole('link', { name: 'us-9914302-b2.pdf' }).first().waitFor({ state: 'detached' });
    await expectAccessible(page);

    await follow('norvane-nr201-nr206.pdf');
    await page.locator('.box.match.current').waitFor();
    await page.getByLabel('Find in the document').fill('voltage');
    await page.keyboard.press('Enter');
    await see(/^1 of ([3-9]|\d\d)$/);
    await page.keyboard.press('Enter');
    await see(/^2 of \d+$/);

    const { width } = await page.locator('.sheet').boundingBox();
    await page.getByLabel('Zoom in percent').fill('230');
    await page.keyboard.press('Enter');
    expect((await page.locator('.sheet').boundingBox()).width / width).toBeCloseTo(2.3, 1);
  });

  test('an address with an unknown id says so', async () => {
    await visit('/documents/0abc');
    await see('There is nothing with this id');
    await expectAccessible(page);
  });
});

// How long each view of the explorer takes in Chromium, with an empty browser cache. Build first.
//
//   node bench/explorer.mjs [--size 100000] [--folder DIR] [--runs 3] [--only PATTERN] [--fill]
//
// The generated graph is that of graph.mjs, and is kept in the same folder. A filling that was stopped goes on. --fill only builds it.
// It exits with 1 if a view shows an error, or nothing.
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { chromium } from 'playwright-core';
import { viewsOf } from './explorer-views.mjs';
import { startServer } from './graph-client.mjs';
import { fillEmbedded } from './graph-fill.mjs';
import { documentWithRecords } from './graph-records.mjs';
import { factloom, printTable } from './measure.mjs';

const { values: options } = parseArgs({
  options: {
    size: { type: 'string', default: '100000' },
    folder: { type: 'string', default: join(tmpdir(), 'factloom-bench-graph') },
    runs: { type: 'string', default: '3' },
    only: { type: 'string', default: '' },
    fill: { type: 'boolean' },
  },
});
const data = join(options.folder, options.size);
const LONGEST_WAIT_MS = 60_000;
/** A view asks for one thing after another, so it is complete once it has asked for nothing this long. */
const QUIET_MS = 400;

const median = (times) => Math.round(times.sort((a, b) => a - b)[times.length >> 1]);
const pause = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds));

/** Milliseconds until the view's content is there, and until its last answer is. With a file, from when that is chosen. */
async function timeView(browser, url, { path, content, file }) {
  const page = await browser.newPage();
  try {
    page.setDefaultTimeout(LONGEST_WAIT_MS);
    let [open, lastHeard] = [0, Date.now()];
    page.on('request', () => open++);
    for (const end of ['requestfinished', 'requestfailed']) page.on(end, () => (open--, (lastHeard = Date.now())));
    await page.goto(new URL(path, url).href, { waitUntil: 'commit' });
    if (file) await page.waitForSelector('input[type=file]', { state: 'attached' });
    const start = file ? await page.evaluate('performance.now()') : 0;
    if (file) await page.setInputFiles('input[type=file]', file);
    const shownAt = await page.waitForFunction(
      (selector) => globalThis.document.querySelector(selector) && performance.now(),
      `${content}, .problem`,
      { polling: 10 },
    );
    const shown = await shownAt.jsonValue();
    for (lastHeard = Date.now(); open > 0 || Date.now() - lastHeard < QUIET_MS;) await pause(20);
    const [problem] = await page.locator('.problem').allInnerTexts();
    if (problem) throw new Error(problem);
    const answered = await page.evaluate("performance.getEntriesByType('resource').map((entry) => entry.responseEnd)");
    return [shown - start, Math.max(shown, ...answered) - start];
  } finally {
    await page.close();
  }
}

await fillEmbedded(data, Number(options.size), documentWithRecords);
if (options.fill) process.exit();

const server = await startServer(factloom('serve', '--port', '0', '--data', data), { NEO4J_URI: undefined });
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? '/usr/bin/chromium' });
try {
  const rows = [];
  for (const view of (await viewsOf(server)).filter(({ name }) => new RegExp(options.only, 'i').test(name))) {
    try {
      const runs = [];
      while (runs.length < Number(options.runs)) runs.push(await timeView(browser, server.url, view));
      rows.push([view.name, ...[0, 1].map((i) => median(runs.map((times) => times[i])))]);
    } catch (error) {
      console.error(`${view.name}, at ${view.path}: ${error.message}`);
      rows.push([view.name, 'failed', 'failed']);
      process.exitCode = 1;
    }
  }
  printTable([`View, at ${options.size} documents; median of ${options.runs}`, 'Content, ms', 'Complete, ms'], rows);
} finally {
  await Promise.all([browser.close(), server.stop()]);
}

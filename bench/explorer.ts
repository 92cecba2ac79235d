// How long each view of the explorer takes in Chromium, with an empty browser cache.
//
//   npm run bench -- explorer [--size 100000] [--folder DIR] [--runs 3] [--only PATTERN] [--fill]
//
// The generated graph is that of bench/graph.ts, and is kept in the same folder. Building it resumes after a stop,
// and --fill does only that. It exits with 1 if a view shows an error, or nothing.
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import type { Browser } from 'playwright-core';
import { type View, viewsOf } from './explorer/views.js';
import { fillEmbedded, GRAPHS_FOLDER } from './graph/fill.js';
import { startServer } from './graph/server.js';
import { launchChromium, waitForElement } from './harness/browser.js';
import { factloom } from './harness/measure.js';
import { median } from './harness/numbers.js';
import { printTable } from './harness/output.js';

const { values: options } = parseArgs({
  options: {
    size: { type: 'string', default: '100000' },
    folder: { type: 'string', default: GRAPHS_FOLDER },
    runs: { type: 'string', default: '3' },
    only: { type: 'string', default: '' },
    fill: { type: 'boolean' },
  },
});
const data = join(options.folder, options.size);
const LONGEST_WAIT_MS = 60_000;
/** A view asks for one thing after another, so it is complete once it has asked for nothing this long. */
const QUIET_MS = 400;

/** Milliseconds until the view's content is there, and until its last answer is. With a file, from when that is chosen. */
async function timeView(browser: Browser, url: string, [, path, content, file]: View) {
  const page = await browser.newPage();
  try {
    page.setDefaultTimeout(LONGEST_WAIT_MS);
    let [open, lastHeard] = [0, Date.now()];
    page.on('request', () => open++);
    const onEnd = () => (open--, (lastHeard = Date.now()));
    page.on('requestfinished', onEnd).on('requestfailed', onEnd);
    await page.goto(new URL(path, url).href, { waitUntil: 'commit' });
    if (file) await page.waitForSelector('input[type=file]', { state: 'attached' });
    const start = file ? await page.evaluate<number>('performance.now()') : 0;
    if (file) await page.setInputFiles('input[type=file]', file);
    const shown = await waitForElement(page, `${content}, .problem`, 10);
    for (lastHeard = Date.now(); open > 0 || Date.now() - lastHeard < QUIET_MS;) await sleep(20);
    const [problem] = await page.locator('.problem').allInnerTexts();
    if (problem) throw new Error(problem);
    const answered = await page.evaluate<number[]>(
      "performance.getEntriesByType('resource').map((entry) => entry.responseEnd)",
    );
    return { content: shown - start, complete: Math.max(shown, ...answered) - start };
  } finally {
    await page.close();
  }
}

await fillEmbedded(data, Number(options.size));
if (options.fill) process.exit();

const server = await startServer(factloom('serve', '--port', '0', '--data', data), { NEO4J_URI: undefined });
const browser = await launchChromium();
try {
  const rows = [];
  for (const view of await viewsOf(server.ask)) {
    const [name, path] = view;
    if (!new RegExp(options.only, 'i').test(name)) continue;
    try {
      const runs = [];
      while (runs.length < Number(options.runs)) runs.push(await timeView(browser, server.url, view));
      const times = [runs.map(({ content }) => content), runs.map(({ complete }) => complete)];
      rows.push([name, ...times.map((each) => median(each).toFixed(0))]);
    } catch (error) {
      console.error(`${name}, at ${path}: ${error}`);
      rows.push([name, 'failed', 'failed']);
      process.exitCode = 1;
    }
  }
  printTable([`View, at ${options.size} documents; median of ${options.runs}`, 'Content, ms', 'Complete, ms'], rows);
} finally {
  await Promise.all([browser.close(), server.stop()]);
}

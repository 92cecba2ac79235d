import { describe } from '@jest/globals';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

const executablePath =
  process.env.CHROMIUM ??
  (process.env.PATH ?? '')
    .split(delimiter)
    .map((folder) => join(folder, 'chromium'))
    .find(existsSync);

/** A suite that is skipped without Chromium, except in CI. */
export function describeChromium(name, suite) {
  const runs = executablePath || process.env.CI;
  if (!runs) console.warn(`Skipped "${name}". Install Chromium, or set CHROMIUM to its path.`);
  (runs ? describe : describe.skip)(name, suite);
}

export async function launchChromium() {
  const { chromium } = await import('playwright-core');
  return chromium.launch({ executablePath });
}

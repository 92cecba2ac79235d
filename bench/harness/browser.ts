import { chromium, type Page as BrowserPage } from 'playwright-core';

export const launchChromium = () => chromium.launch({ executablePath: process.env.CHROMIUM ?? '/usr/bin/chromium' });

/** Exists in the page, where the function below runs. */
declare const document: { querySelector(selector: string): unknown };

/**
 * Waits for an element, and returns the page's clock in ms at the moment when it was found. It polls, because
 * Playwright's own waits back off to half a second between checks.
 */
export async function waitForElement(page: BrowserPage, selector: string, polling: number): Promise<number> {
  const foundAt = (css: string) => (document.querySelector(css) ? performance.now() : 0);
  return (await page.waitForFunction(foundAt, selector, { polling })).jsonValue();
}

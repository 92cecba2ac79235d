import type { Frame } from './frames.js';
import { ABSENT, type Judge } from './judge.js';
import { Leader } from './phrases.js';
import { addContext, siteFeatures } from './site-features.js';
import { LEFT, RIGHT, type Site, type Survey } from './survey.js';

/** Log-odds beyond this are as good as certain, and are not asked about again. */
const CERTAIN = 5.5;
/** A frame whose phrases are in a table by these log-odds on average is that table's grid. */
const GRID_SCORE = 2;
/** A cell that takes more than this share of its frame's width may be a caption's or a note's. */
const WIDEST_CELL = 0.9;

/** Whether a dotted leader joins a name and an amount here. One that leads to a bare number may be of the contents. */
function isLedRating(site: Site): boolean {
  const name = site.phrase.leader === Leader.After ? site : site.next[LEFT];
  const value = site.phrase.leader === Leader.After ? site.next[RIGHT] : site;
  return name?.phrase.leader === Leader.After && value?.phrase.leader === Leader.Before && value.phrase.amount;
}

/** Whether a phrase is in a ruled cell of its frame. */
function isInCell({ rules, frame }: Site): boolean {
  const enclosed = frame !== undefined && rules.every((rule) => rule?.frame === frame);
  return enclosed && rules[RIGHT]!.at - rules[LEFT]!.at < WIDEST_CELL * (frame.right - frame.left);
}

/** Gives each phrase the log-odds that it is in a table: by itself, and then among its neighbours. */
export function scoreSites(survey: Survey, judge: Judge): void {
  const { sites } = survey;
  const features = siteFeatures(survey);
  const frameTotals = new Map<Frame, number>();
  sites.forEach((site) => {
    site.score = isLedRating(site) ? CERTAIN : judge('in-table', features[site.index]!, site.phrase.box);
    if (site.frame) frameTotals.set(site.frame, (frameTotals.get(site.frame) ?? 0) + site.score);
  });
  const scores = sites.map((site) => {
    if (Math.abs(site.score) >= CERTAIN) return site.score;
    const frameScore = site.frame ? frameTotals.get(site.frame)! / site.frame.phrases : -ABSENT;
    if (frameScore > GRID_SCORE && isInCell(site)) return Math.max(site.score, frameScore);
    addContext(features[site.index]!, site, frameScore);
    return judge('in-table-again', features[site.index]!, site.phrase.box);
  });
  sites.forEach((site, i) => (site.score = scores[i]!));
}

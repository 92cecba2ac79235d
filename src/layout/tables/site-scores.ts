import type { Frame } from './frames.js';
import { ABSENT, type Judge } from './judge.js';
import { Leader } from './phrases.js';
import { addContext, siteFeatures } from './site-features.js';
import { LEFT, RIGHT, type Site, type Survey } from './survey.js';

/** A phrase whose log-odds are this far from 0 is not judged a second time. */
const CERTAIN = 5.5;
/** A frame is a table's grid if the mean score of its phrases is above this. */
const GRID_SCORE = 2;
/** A cell that takes more than this share of its frame's width may be a caption's or a note's. */
const WIDEST_CELL = 0.9;

/**
 * Whether a dotted leader joins a name and an amount here. A leader to a bare number does not count: it may be in a
 * table of contents.
 */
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

// How well claims, their dependencies and citations are read. Each PDF has its truth beside it.
//
//   npm run bench -- claims CORPUS/claims
import { corpusFolder, filesIn } from './harness/files.js';
import { scoreClaims } from './scores/claims.js';

const scores = Object.entries(scoreClaims(filesIn(corpusFolder(), '.pdf')));
console.table(Object.fromEntries(scores.map(([measure, score]) => [measure, { ...score, f1: score.f1.toFixed(3) }])));

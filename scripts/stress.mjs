// `npm run stress` builds what is needed and runs stress/run.ts.
import { bringBenchUpToDate } from './checkout.mjs';

bringBenchUpToDate();
await import('../build/stress/run.js');

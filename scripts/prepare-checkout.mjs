// On import, installs and builds where that is needed. It is also npm's `prepare` step, which runs after `npm install`
// in a checkout, before `npm pack`, and in the clone of a git URL.
import { bringUpToDate, hasCompiler, isInstalled } from './checkout.mjs';

export { ROOT } from './checkout.mjs';

const command = process.env.npm_lifecycle_event === 'prepare' ? process.env.npm_command : undefined;
// `npx factloom` links the checkout, which runs `prepare` too, and would hide a build's progress and errors.
const isNpx = command === 'exec';
const omitsDev = ['install', 'ci'].includes(command) && isInstalled() && !hasCompiler();

if (!isNpx && !omitsDev) bringUpToDate();

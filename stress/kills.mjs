// Documents go in while processes are killed. A kill is dealt only while acknowledged jobs, or the files of an `ingest`,
// are unfinished. The seed fixes the files, the victims and the delays; the machine's own timing does the rest.
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { idOf } from '../bench/client.mjs';
import { serialExport } from '../bench/deployment.mjs';
import { table } from '../bench/measure.mjs';
import { Program } from '../bench/program.mjs';
import { sampleVariants, writeFiles } from '../bench/sample-variants.mjs';
import { Random } from '../dist/domain/random.js';
import { aftermath } from './aftermath.mjs';
import { namesIn, Sender } from './sender.mjs';
import { API, EVERYTHING, INGEST, JOB_PROCESS, NEO4J_OUTAGES, READER, REDIS_OUTAGES, WORKER } from './victims.mjs';

const SCAN_EVERY = 25;
/** The other files are kept for rounds whose work ends before the moment comes. */
const PLANNED_SHARE = 0.7;
/** A round takes at least one file, and now and then misses. */
const FILES_A_KILL = 1.5;
/** A third crash would rightly fail a job. */
const READER_KILLS = 2;
const LOOK_MILLISECONDS = 3;
/** For a sign of progress. A dead worker's jobs first wait for its lease to run out. */
const LONGEST_WAIT_MILLISECONDS = 30_000;

/**
 * A kill comes up to `within` ms after a sign: a change in what `watch` counts, or else the round's beginning. Most of
 * the time after a restart is start-up, so evenly spread kills would seldom meet a write.
 */
const ANY_TIME = { name: 'At any time', within: 1000 };
const UPLOADING = { name: 'While uploading', within: 10, watch: ({ sender }) => sender.acknowledged.length };
/** A document's original is stored just before its graph. */
const WRITING = { name: 'While writing', within: 25, watch: ({ originals }) => originals() };
const MOMENTS = [UPLOADING, ANY_TIME, WRITING];

/** With few files to spare, it takes a moment that the work is sure to outlast. */
function aimAt(victim, hasFilesToSpare, random) {
  const early = victim === INGEST ? ANY_TIME : UPLOADING;
  const aim = random.pick([early, ANY_TIME, WRITING, WRITING]);
  return hasFilesToSpare ? aim : early;
}

function schedule({ store }, { kills, outages }, random) {
  const inTurn = (victims, count) => Array.from({ length: count }, (_, turn) => victims[turn % victims.length]);
  const runner = store === 'neo4j' ? WORKER : JOB_PROCESS;
  const usual = inTurn([EVERYTHING, runner, API, INGEST, runner, EVERYTHING, runner, API], kills - 1);
  const victims = [...Array(Math.min(READER_KILLS, Math.ceil(kills / 10))).fill(READER), ...usual].slice(0, kills);
  if (store === 'neo4j') victims.push(...inTurn(NEO4J_OUTAGES, outages), ...inTurn(REDIS_OUTAGES, outages));
  return random.shuffled(victims);
}

/** Waits for the moment, or for ANY_TIME where its sign does not come. Gives which it was, or nothing if the work ends first. */
async function untilMoment(moment, scene, isBusy, mayBeBusy = isBusy) {
  const { within, watch } = moment;
  const [before, delay] = [watch?.(scene), scene.random.between(0, within)];
  const latest = performance.now() + LONGEST_WAIT_MILLISECONDS;
  for (let due; mayBeBusy(); await sleep(LOOK_MILLISECONDS)) {
    if (!due && (!watch || watch(scene) !== before)) due = performance.now() + delay;
    if (performance.now() >= (due ?? latest) && isBusy()) return due ? moment : ANY_TIME;
  }
}

async function uploadRound(scene, victim, moment, files) {
  const { deployment, sender, random } = scene;
  sender.add(files);
  let [sent, pid] = [false, undefined];
  const sending = sender.send().finally(() => (sent = true));
  const isBusy = () => (!victim.pid || (pid = victim.pid(deployment))) && sender.unfinished().length > 0;
  const reached = await untilMoment(moment, scene, isBusy, () => !sent || sender.unfinished().length > 0);
  if (reached) await victim.kill(deployment, pid, random);
  await sending;
  return reached;
}

/** Every run is given all the files of the runs before it, as a user would repeat a command. */
async function ingestRound(scene, moment, files) {
  const { deployment, commanded } = scene;
  commanded.push(...files);
  if (commanded.length === 0) return undefined;
  const ingest = scene.ingest();
  const reached = await untilMoment(moment, scene, () => ingest.alive);
  if (!reached) return void (await ingest.output());
  await ingest.killGroup();
  const stored = new Set(await deployment.client.documentIds());
  return commanded.some(({ bytes }) => !stored.has(idOf(bytes))) ? reached : undefined;
}

export async function kills(deployment, settings) {
  const { documents, seed, tell } = settings;
  const { program, data, folder } = deployment;
  const random = new Random(seed);
  const files = await sampleVariants(documents, { seed, scanEvery: SCAN_EVERY });
  const paths = writeFiles(join(folder, 'files'), files);
  const expected = await serialExport(new Program(), join(folder, 'serial'), paths);

  const [sender, commanded, waiting] = [new Sender(deployment, random), [], random.shuffled(files)];
  const originals = () =>
    namesIn(join(data, 'originals'), { recursive: true }).filter((name) => name.includes('/')).length;
  function ingest() {
    // With Redis, --jobs keeps the command from handing its files to the workers.
    const options = random.pick([[], ['--jobs', 1]]);
    return program.start('ingest', '--data', data, ...options, ...commanded.map((file) => paths[files.indexOf(file)]));
  }
  const scene = { deployment, sender, random, commanded, originals, ingest };
  const [victims, dealt, started] = [schedule(deployment, settings, random), [], new Set()];

  for (let missed = false; dealt.length < victims.length && !(missed && waiting.length === 0);) {
    const victim = victims[dealt.length];
    const aim = aimAt(victim, waiting.length > FILES_A_KILL * (victims.length - dealt.length), random);
    const planned = Math.ceil((PLANNED_SHARE * documents * (dealt.length + 1)) / victims.length);
    const batch = waiting.splice(0, Math.max(planned - (documents - waiting.length), 1));
    for (const running of [deployment.api, ...deployment.workers]) started.add(running);
    const moment = await (victim === INGEST ? ingestRound(scene, aim, batch) : uploadRound(scene, victim, aim, batch));
    missed = !moment;
    sender.hear(await deployment.client.jobs('attempts'));
    if (missed) continue;
    dealt.push({ victim, moment });
    const progress = `${documents - waiting.length} files sent, ${originals()} read`;
    tell(`kill ${dealt.length} of ${victims.length}: ${victim.name}, ${moment.name.toLowerCase()}; ${progress}`);
  }

  sender.add(waiting);
  await sender.send();
  if (commanded.length > 0) await ingest().output();
  const mayForget = dealt.some(({ victim }) => victim.forgets);
  const { figures, faults } = await aftermath(deployment, { files, sender, expected, started, mayForget });
  if (dealt.length < victims.length) faults.push(`The work ran out after ${dealt.length} of ${victims.length} kills.`);
  return { report: `${tally(dealt)}\n\n${table(['Afterwards', 'Count'], Object.entries(figures))}`, faults };
}

function tally(dealt) {
  function row(name, isCounted) {
    const moments = dealt.filter(({ victim }) => isCounted(victim)).map(({ moment }) => moment);
    return [name, ...MOMENTS.map((each) => moments.filter((moment) => moment === each).length), moments.length];
  }
  const victims = [...new Set(dealt.map(({ victim }) => victim))].sort((a, b) => a.name.localeCompare(b.name));
  const rowOf = (victim) => row(victim.name, (other) => other === victim);
  const isOwn = ({ isOutage }) => !isOutage;
  return table(
    ['Killed with work unfinished', ...MOMENTS.map(({ name }) => name), 'All'],
    [
      ...victims.filter(isOwn).map(rowOf),
      row('All of these', isOwn),
      ...victims.filter(({ isOutage }) => isOutage).map(rowOf),
    ],
  );
}

// Documents go in while processes are killed. A kill comes only while acknowledged jobs, or the files of an `ingest`,
// are unfinished. The seed fixes the files, the victims and the delays; the machine's own timing does the rest.
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Random } from '#dist/domain/random.js';
import { idOf, type InputFile } from '../bench/harness/client.js';
import { Deployment, serialExport } from '../bench/harness/deployment.js';
import { markdownTable } from '../bench/harness/output.js';
import { Program, Running } from '../bench/harness/program.js';
import { sampleVariants, writeFiles } from '../bench/harness/sample-variants.js';
import { checkAfterKills } from './after-kills.js';
import type { Part, Settings } from './part.js';
import { namesIn, Sender } from './sender.js';
import {
  API,
  EVERYTHING,
  INGEST,
  JOB_PROCESS,
  NEO4J_OUTAGES,
  READER,
  REDIS_OUTAGES,
  type Victim,
  WORKER,
} from './victims.js';

const SCAN_EVERY = 25;
/** The other files are spares, for rounds whose work ends before their kill. */
const PLANNED_SHARE = 0.7;
/** A round takes at least one file, and now and then has to be repeated. */
const FILES_A_KILL = 1.5;
/** A third crash would rightly fail a job. */
const READER_KILLS = 2;
const POLL_MILLISECONDS = 3;
/** For a moment's trigger. A dead worker's jobs first wait for its lease to run out. */
const LONGEST_WAIT_MILLISECONDS = 30_000;

/** What the rounds share. */
interface Context {
  deployment: Deployment;
  sender: Sender;
  random: Random;
  /** The files that go through `ingest`, and not through uploads. */
  commandFiles: InputFile[];
  countOriginals(): number;
  startIngest(): Running;
}

/**
 * When a kill comes: up to `within` ms after its trigger. That is a change in what `watch` counts, or else the round's
 * beginning. Most of the time after a restart is start-up, so evenly spread kills would seldom meet a write.
 */
interface Moment {
  name: string;
  within: number;
  watch?(context: Context): number;
}

const ANY_TIME: Moment = { name: 'At any time', within: 1000 };
const UPLOADING: Moment = { name: 'While uploading', within: 10, watch: ({ sender }) => sender.acknowledged.length };
/** A document's original is stored just before its graph. */
const WRITING: Moment = { name: 'While writing', within: 25, watch: ({ countOriginals }) => countOriginals() };
const MOMENTS = [UPLOADING, ANY_TIME, WRITING];

/** With few files to spare, it takes a moment that the work is sure to outlast. */
function chooseMoment(victim: Victim, hasFilesToSpare: boolean, random: Random) {
  const early = victim === INGEST ? ANY_TIME : UPLOADING;
  const aim = random.pick([early, ANY_TIME, WRITING, WRITING]);
  return hasFilesToSpare ? aim : early;
}

function schedule({ store }: Deployment, { kills, outages }: Settings, random: Random) {
  const inTurn = (victims: Victim[], count: number) =>
    Array.from({ length: count }, (_, turn) => victims[turn % victims.length]!);
  const runner = store === 'neo4j' ? WORKER : JOB_PROCESS;
  const usual = inTurn([EVERYTHING, runner, API, INGEST, runner, EVERYTHING, runner, API], kills - 1);
  const victims = [...Array<Victim>(Math.min(READER_KILLS, Math.ceil(kills / 10))).fill(READER), ...usual].slice(
    0,
    kills,
  );
  if (store === 'neo4j') victims.push(...inTurn(NEO4J_OUTAGES, outages), ...inTurn(REDIS_OUTAGES, outages));
  return random.shuffled(victims);
}

/** Returns the moment once it has come, ANY_TIME if its trigger never does, and nothing if the work ends first. */
async function untilMoment(moment: Moment, context: Context, isBusy: () => boolean, mayBeBusy = isBusy) {
  const { within, watch } = moment;
  const [before, delay] = [watch?.(context), context.random.between(0, within)];
  const latest = performance.now() + LONGEST_WAIT_MILLISECONDS;
  for (let due: number | undefined; mayBeBusy(); await sleep(POLL_MILLISECONDS)) {
    if (!due && (!watch || watch(context) !== before)) due = performance.now() + delay;
    if (performance.now() >= (due ?? latest) && isBusy()) return due ? moment : ANY_TIME;
  }
}

async function uploadRound(context: Context, victim: Victim, moment: Moment, files: InputFile[]) {
  const { deployment, sender, random } = context;
  sender.add(files);
  let sent = false;
  let pid: number | undefined;
  const sending = sender.send().finally(() => (sent = true));
  const isBusy = () => (!victim.pid || (pid = victim.pid(deployment)) !== undefined) && sender.unfinished().length > 0;
  const reached = await untilMoment(moment, context, isBusy, () => !sent || sender.unfinished().length > 0);
  if (reached) await victim.kill?.(deployment, pid, random);
  await sending;
  return reached;
}

/** Every run is given all the files of the runs before it, as a user would repeat a command. */
async function ingestRound(context: Context, moment: Moment, files: InputFile[]) {
  const { deployment, commandFiles } = context;
  commandFiles.push(...files);
  if (commandFiles.length === 0) return undefined;
  const ingest = context.startIngest();
  const reached = await untilMoment(moment, context, () => ingest.alive);
  if (!reached) return void (await ingest.output());
  await ingest.killGroup();
  const stored = new Set(await deployment.client.documentIds());
  return commandFiles.some(({ bytes }) => !stored.has(idOf(bytes))) ? reached : undefined;
}

export const kills: Part = async (deployment, settings) => {
  const { documents, seed, log } = settings;
  const { program, data, folder } = deployment;
  const random = new Random(seed);
  const files = await sampleVariants(documents, { seed, scanEvery: SCAN_EVERY });
  const paths = writeFiles(join(folder, 'files'), files);
  const expected = await serialExport(new Program(), join(folder, 'serial'), paths);

  const [sender, waiting] = [new Sender(deployment, random), random.shuffled(files)];
  const commandFiles: InputFile[] = [];
  const countOriginals = () => namesIn(join(data, 'originals'), true).filter((name) => name.includes('/')).length;
  function startIngest() {
    // With Redis, --jobs keeps the command from handing its files to the workers.
    const options = random.pick([[], ['--jobs', 1]]);
    return program.start(
      'ingest',
      '--data',
      data,
      ...options,
      ...commandFiles.map((file) => paths[files.indexOf(file)]!),
    );
  }
  const context = { deployment, sender, random, commandFiles, countOriginals, startIngest };
  const victims = schedule(deployment, settings, random);
  const done: Kill[] = [];
  const started = new Set<Running>();

  for (let missed = false; done.length < victims.length && !(missed && waiting.length === 0);) {
    const victim = victims[done.length]!;
    const aim = chooseMoment(victim, waiting.length > FILES_A_KILL * (victims.length - done.length), random);
    const planned = Math.ceil((PLANNED_SHARE * documents * (done.length + 1)) / victims.length);
    const batch = waiting.splice(0, Math.max(planned - (documents - waiting.length), 1));
    for (const running of [deployment.api, ...deployment.workers]) started.add(running);
    const moment = await (victim === INGEST
      ? ingestRound(context, aim, batch)
      : uploadRound(context, victim, aim, batch));
    missed = !moment;
    sender.record(await deployment.client.jobs());
    if (!moment) continue;
    done.push({ victim, moment });
    const progress = `${documents - waiting.length} files sent, ${countOriginals()} read`;
    log(`kill ${done.length} of ${victims.length}: ${victim.name}, ${moment.name.toLowerCase()}; ${progress}`);
  }

  sender.add(waiting);
  await sender.send();
  if (commandFiles.length > 0) await startIngest().output();
  const lostJobs = done.some(({ victim }) => victim.losesJobs);
  const { counts, faults } = await checkAfterKills(deployment, { files, sender, expected, started, lostJobs });
  if (done.length < victims.length) faults.push(`The work ran out after ${done.length} of ${victims.length} kills.`);
  return { report: `${tally(done)}\n\n${markdownTable(['Afterwards', 'Count'], Object.entries(counts))}`, faults };
};

interface Kill {
  victim: Victim;
  moment: Moment;
}

function tally(done: Kill[]) {
  function row(name: string, isCounted: (victim: Victim) => boolean) {
    const moments = done.filter(({ victim }) => isCounted(victim)).map(({ moment }) => moment);
    return [name, ...MOMENTS.map((each) => moments.filter((moment) => moment === each).length), moments.length];
  }
  const victims = [...new Set(done.map(({ victim }) => victim))].sort((a, b) => a.name.localeCompare(b.name));
  const rowOf = (victim: Victim) => row(victim.name, (other) => other === victim);
  const isOwn = ({ isOutage }: Victim) => !isOutage;
  return markdownTable(
    ['Killed with work unfinished', ...MOMENTS.map(({ name }) => name), 'All'],
    [
      ...victims.filter(isOwn).map(rowOf),
      row('All of these', isOwn),
      ...victims.filter(({ isOutage }) => isOutage).map(rowOf),
    ],
  );
}

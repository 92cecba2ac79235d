// The CPU time and memory of processes and all their descendants, from Linux's /proc.
import { readdirSync, readFileSync } from 'node:fs';

const TICKS_A_SECOND = 100;
export const SAMPLING_MILLISECONDS = 100;

/** A process may end at any moment, and then has no files. */
function procFile(pid, name) {
  try {
    return readFileSync(`/proc/${pid}/${name}`, 'utf8');
  } catch {
    return '';
  }
}

/** The fields are those of proc(5), counted from the state, since the name before it may hold spaces. */
function processOf(pid) {
  const fields = procFile(pid, 'stat').split(') ').at(-1).split(' ');
  const seconds = (at) => (Number(fields[at]) + Number(fields[at + 1])) / TICKS_A_SECOND;
  return {
    pid,
    parent: Number(fields[1]),
    cpu: seconds(11),
    endedChildrenCpu: seconds(13),
    ended: /^[ZX]?$/.test(fields[0]),
  };
}

export const isAlive = (pid) => !processOf(pid).ended;
export const commandOf = (pid) => procFile(pid, 'cmdline').split('\0').slice(0, -1);
export const megabytesOf = (pid) => Number(/VmRSS:\s*(\d+)/.exec(procFile(pid, 'status'))?.[1] ?? 0) / 1024;
export const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

/** These processes and their descendants, each parent before its children. */
export function treeOf(...roots) {
  const all = readdirSync('/proc').map(Number).filter(Boolean).map(processOf);
  const tree = all.filter(({ pid }) => roots.includes(pid));
  for (const { pid } of tree) tree.push(...all.filter(({ parent }) => parent === pid));
  return tree;
}

export const treeMegabytes = (root) => sum(treeOf(root).map(({ pid }) => megabytesOf(pid)));
export const treeCpu = (root) => sum(treeOf(root).map(({ cpu, endedChildrenCpu }) => cpu + endedChildrenCpu));

/** The seconds, CPU seconds and peak resident megabytes of our descendants, and of `others`, while `work` runs. */
export async function metered(work, others = []) {
  // The kernel adds up only the children that were waited for. Samples catch the others, short of their last moments.
  const lastSeen = new Map();
  let peak = 0;
  function sample() {
    const tree = treeOf(process.pid, ...others);
    const theirs = tree.filter(({ pid }) => pid !== process.pid);
    for (const { pid, cpu } of theirs) lastSeen.set(pid, cpu);
    peak = Math.max(peak, sum(theirs.map(({ pid }) => megabytesOf(pid))));
    const counted = sum(theirs.map(({ cpu }) => cpu)) + sum(tree.map(({ endedChildrenCpu }) => endedChildrenCpu));
    return { counted, seen: sum([...lastSeen.values()]) };
  }
  const before = sample();
  const sampling = setInterval(sample, SAMPLING_MILLISECONDS);
  const start = performance.now();
  await work().finally(() => clearInterval(sampling));
  const seconds = (performance.now() - start) / 1000;
  const after = sample();
  return { seconds, cpu: Math.max(after.counted - before.counted, after.seen - before.seen), megabytes: peak };
}

/** The numbers of the cores that this process may use. */
export const allowedCores = () =>
  /Cpus_allowed_list:\s*(\S+)/
    .exec(procFile('self', 'status'))[1]
    .split(',')
    .map((range) => range.split('-').map(Number))
    .flatMap(([first, last = first]) => Array.from({ length: last - first + 1 }, (_, step) => first + step));

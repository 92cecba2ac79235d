// The CPU time and memory of processes and all their descendants, from Linux's /proc.
import { readdirSync, readFileSync } from 'node:fs';
import { range, sum } from './numbers.js';

const TICKS_A_SECOND = 100;
export const SAMPLING_MILLISECONDS = 100;

/** A process may end at any moment, and then has no files. */
function procFile(pid: number | 'self', name: string) {
  try {
    return readFileSync(`/proc/${pid}/${name}`, 'utf8');
  } catch {
    return '';
  }
}

/** The fields are those of proc(5), counted from the state, since the name before it may hold spaces. */
function processOf(pid: number) {
  const fields = procFile(pid, 'stat').split(') ').at(-1)!.split(' ');
  const seconds = (at: number) => (Number(fields[at]) + Number(fields[at + 1])) / TICKS_A_SECOND;
  return {
    pid,
    parent: Number(fields[1]),
    cpu: seconds(11),
    endedChildrenCpu: seconds(13),
    ended: /^[ZX]?$/.test(fields[0]!),
  };
}

export const isAlive = (pid: number) => !processOf(pid).ended;
export const commandOf = (pid: number) => procFile(pid, 'cmdline').split('\0').slice(0, -1);
export const megabytesOf = (pid: number) => Number(/VmRSS:\s*(\d+)/.exec(procFile(pid, 'status'))?.[1] ?? 0) / 1024;
/** These processes and their descendants, each parent before its children. */
export function treeOf(...roots: number[]) {
  const all = readdirSync('/proc').map(Number).filter(Boolean).map(processOf);
  const tree = all.filter(({ pid }) => roots.includes(pid));
  for (const { pid } of tree) tree.push(...all.filter(({ parent }) => parent === pid));
  return tree;
}

export const treeMegabytes = (root: number) => sum(treeOf(root).map(({ pid }) => megabytesOf(pid)));
export const treeCpu = (root: number) => sum(treeOf(root).map(({ cpu, endedChildrenCpu }) => cpu + endedChildrenCpu));

/** The seconds, CPU seconds and peak resident megabytes of our descendants, and of `others`, while `work` runs. */
export async function measureProcesses(work: () => Promise<unknown>, others: number[] = []) {
  // The kernel adds up only the children that were waited for. Samples catch the others, short of their last moments.
  const lastSeen = new Map<number, number>();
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
    .exec(procFile('self', 'status'))![1]!
    .split(',')
    .map((span) => span.split('-').map(Number))
    .flatMap(([first = 0, last = first]) => range(first, last + 1));

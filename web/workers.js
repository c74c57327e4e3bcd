// The workers that answer questions. src/game/tasks/workers.rs calls this, and src/analysis/worker.rs is the other end.
//
// Each question has a worker to itself, so that a long one holds up no other. One whose work can be shared out gets
// more, and a verdict gets several in lockstep. A busy worker hears nothing, so cancelling means ending it.

import { joined } from "./bytes.js";
import { wake } from "./page.js";

const CORES = Math.min(navigator.hardwareConcurrency || 1, 12);
/** Practice has four lanes. A worker can wait for another only where the browser can suspend WebAssembly. */
const IN_LOCKSTEP = WebAssembly.Suspending ? Math.min(CORES, 4) : 1;
const MOST_IDLE = CORES + 6;
/** In milliseconds. Most cancelled work ends by itself within this, which saves the worker and its caches. */
const GRACE = 150;
/** A worker never gives memory back, so one that has taken more than this is not kept. */
const MOST_KEPT_BYTES = 100 << 20;

const jobs = new Map();
/** The one that has waited longest is first. */
const idle = [];
let compiled;
let lastId = 0;

export function prepareWorkers(module) {
  compiled = module;
  idle.push(newWorker());
}

function newWorker() {
  const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  worker.postMessage({ module: compiled });
  // An idle worker that could not start is found out when it is next wanted.
  worker.onerror = () => idle.includes(worker) && idle.splice(idle.indexOf(worker), 1);
  return worker;
}

/** One that has this cache if there is one. Another's cache is given up only when many are idle. */
function takeWorker(cache) {
  let place = idle.findLastIndex((worker) => worker.cache === cache);
  if (place < 0) place = idle.findIndex((worker) => worker.cache === undefined || idle.length >= MOST_IDLE);
  return Object.assign(place < 0 ? newWorker() : idle.splice(place, 1)[0], { cache });
}

function release(worker, bytes) {
  if (bytes > MOST_KEPT_BYTES || idle.length >= MOST_IDLE) worker.terminate();
  else idle.push(worker);
}

/** Has a worker take a place among those on a job. With `results` it finishes the job, and with `peers` it is in lockstep. */
function run(job, place, { results, peers = [] } = {}) {
  const worker = takeWorker(job.cache);
  job.workers.add(worker);
  const fail = (reason) => {
    job.failure ??= reason;
    job.workers.forEach((worker) => worker.terminate());
    job.workers.clear();
    wake();
  };
  worker.onerror = (error) => fail(error.message ?? "a worker could not be started");
  worker.onmessage = ({ data: { name, value, bytes } }) => {
    if (name === "failure") return fail(value);
    if (name === "part" || name === "answer") {
      job.workers.delete(worker);
      release(worker, bytes);
    }
    if (!job.isForgotten) hear(job, place, name, value);
  };
  worker.postMessage({ kind: job.kind, question: job.question, place, workers: CORES, results, peers }, peers);
}

/** Each has a channel to each of the others, since a message through the page would wait for its frames. */
function runInLockstep(job) {
  const peersOf = Array.from({ length: IN_LOCKSTEP }, () => []);
  peersOf.forEach((peers, place) => {
    for (const others of peersOf.slice(place + 1)) {
      const { port1, port2 } = new MessageChannel();
      peers.push(port1);
      others.push(port2);
    }
    run(job, place, { peers });
  });
}

function hear(job, place, name, value) {
  if (name === "progress") {
    job.shares.set(place, value);
  } else if (name === "draft") {
    job.drafts.set(place, value);
  } else if (name === "needs" && place === 0) {
    job.needed = value;
    for (let other = 1; other < value; other++) run(job, other);
  } else if (name === "part" && job.parts.push(value) === job.needed) {
    run(job, job.needed, { results: joined(job.parts) });
  } else if (name === "answer") {
    job.answer = value;
    wake();
  }
}

export function ask(kind, cache, suitsLockstep, question) {
  const job = { kind, cache, question: question.slice(), workers: new Set(), shares: new Map(), drafts: new Map(), parts: [] };
  jobs.set(++lastId, job);
  if (suitsLockstep) runInLockstep(job);
  else run(job, 0);
  return lastId;
}

export const answer = (id) => jobs.get(id).answer;
export const failure = (id) => jobs.get(id).failure;
export const shareDone = (id) => Math.min([...jobs.get(id).shares.values()].reduce((sum, share) => sum + share, 0), 1);

export function takeDraft(id) {
  const { drafts } = jobs.get(id);
  const [[place, draft] = []] = drafts;
  drafts.delete(place);
  return draft;
}

export function forget(id) {
  const job = jobs.get(id);
  jobs.delete(id);
  job.isForgotten = true;
  if (job.workers.size > 0) setTimeout(() => job.workers.forEach((worker) => worker.terminate()), GRACE);
}

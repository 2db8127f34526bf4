// Runs a job's chunks on whichever threads are free. The leader takes chunks from the front and helpers from
// the back, so each keeps its own data in cache, and a helper that is late or absent delays nothing.
import { CLAIM, DONE, JOB, SLEEPERS } from './layout';
import { boundGroup, surveyFans } from './bounds.as';
import { projectRows, solveCoarse } from './coarse.as';
import { fitLeaves, moveColliders } from './collider-motion.as';
import { measureExcess, respondToColliders, slidePoints } from './contacts.as';
import { descend, multiply, restrict, turn } from './gradients.as';
import { stressTriangles } from './membrane.as';
import {
  advance,
  correct,
  measureHaste,
  measureStray,
  predict,
  rememberSearched,
  sumVelocities,
} from './motion.as';
import { locateMiddles, locateVertices } from './planes.as';
import { assembleRows } from './rows.as';
import { searchGroup } from './search.as';
import { findImpacts, linkPairs } from './self-contact.as';
import { chooseScratch } from './vector.as';

export enum Job {
  Predict,
  LocateVertices,
  LocateMiddles,
  StressTriangles,
  RespondToColliders,
  LinkPairs,
  AssembleRows,
  ProjectRows,
  Descend,
  Turn,
  Multiply,
  Correct,
  MeasureExcess,
  BoundGroup,
  SurveyFans,
  SearchGroup,
  RememberSearched,
  MeasureStray,
  FindImpacts,
  SlidePoints,
  Advance,
  SumVelocities,
  MeasureHaste,
  MoveColliders,
  FitLeaves,
  Restrict,
}

/** Loads before a thread sleeps: enough to bridge the leader's short serial stretches. */
const SPINS = 100000;
/** Nanoseconds. */
const NAP = 50000;
/** A helper that keeps the leader waiting this long is sharing its core, and is rested for some steps. */
const STALLED_NAPS = 20;
const JOBS_ALONE = 400;
const DISMISSED = -1;

let jobsAlone = 0;
let alone = false;

/** The helpers then find no work, and sleep. */
export function workAlone(on: bool): void {
  alone = on;
}

function perform(job: Job, chunk: i32): void {
  switch (job) {
    case Job.Predict:
      predict(chunk);
      break;
    case Job.LocateVertices:
      locateVertices(chunk);
      break;
    case Job.LocateMiddles:
      locateMiddles(chunk);
      break;
    case Job.StressTriangles:
      stressTriangles(chunk);
      break;
    case Job.RespondToColliders:
      respondToColliders(chunk);
      break;
    case Job.LinkPairs:
      linkPairs(chunk);
      break;
    case Job.AssembleRows:
      assembleRows(chunk);
      break;
    case Job.ProjectRows:
      projectRows(chunk);
      break;
    case Job.Descend:
      // The coarse level cannot be shared out, so the leader solves it while the helpers start on the rows.
      if (chunk === 0) solveCoarse();
      else descend(chunk - 1);
      break;
    case Job.Turn:
      turn(chunk);
      break;
    case Job.Multiply:
      multiply(chunk);
      break;
    case Job.Correct:
      correct(chunk);
      break;
    case Job.MeasureExcess:
      measureExcess(chunk);
      break;
    case Job.BoundGroup:
      boundGroup(chunk);
      break;
    case Job.SurveyFans:
      surveyFans(chunk);
      break;
    case Job.SearchGroup:
      searchGroup(chunk);
      break;
    case Job.RememberSearched:
      rememberSearched(chunk);
      break;
    case Job.MeasureStray:
      measureStray(chunk);
      break;
    case Job.FindImpacts:
      findImpacts(chunk);
      break;
    case Job.SlidePoints:
      slidePoints(chunk);
      break;
    case Job.Advance:
      advance(chunk);
      break;
    case Job.SumVelocities:
      sumVelocities(chunk);
      break;
    case Job.MeasureHaste:
      measureHaste(chunk);
      break;
    case Job.MoveColliders:
      moveColliders(chunk);
      break;
    case Job.FitLeaves:
      fitLeaves(chunk);
      break;
    case Job.Restrict:
      restrict(chunk);
      break;
  }
}

/** The claim word holds the first unclaimed chunk in its low half, and the end of them in its high half. */
export function run(job: Job, chunks: i32): void {
  if (alone || jobsAlone > 0) {
    jobsAlone = max(0, jobsAlone - 1);
    for (let chunk = 0; chunk < chunks; chunk++) perform(job, chunk);
    return;
  }
  store<i32>(JOB, job);
  atomic.store<i32>(DONE, 0);
  atomic.store<i32>(CLAIM, chunks << 16);
  if (atomic.load<i32>(SLEEPERS) > 0) atomic.notify(CLAIM);
  let taken = 0;
  for (let claim = atomic.load<i32>(CLAIM); taken < claim >> 16; claim = atomic.load<i32>(CLAIM)) {
    if (atomic.cmpxchg<i32>(CLAIM, claim, claim + 1) === claim) perform(job, taken++);
  }
  for (let spins = 0; atomic.load<i32>(DONE) < chunks - taken; spins++) {
    // The helper may have lost its core: give it ours.
    if (spins > SPINS) atomic.wait<i32>(DONE, atomic.load<i32>(DONE), NAP);
    if (spins === SPINS + STALLED_NAPS) jobsAlone = JOBS_ALONE;
  }
}

/** A helper thread's whole life. */
export function help(thread: i32): void {
  chooseScratch(thread);
  for (let spins = 0; ; spins++) {
    const claim = atomic.load<i32>(CLAIM);
    if (claim === DISMISSED) return;
    if ((claim & 0xffff) < claim >> 16) {
      if (atomic.cmpxchg<i32>(CLAIM, claim, claim - 0x10000) === claim) {
        perform(load<i32>(JOB), (claim >> 16) - 1);
        atomic.add<i32>(DONE, 1);
      }
      spins = 0;
    } else if (spins > SPINS) {
      atomic.add<i32>(SLEEPERS, 1);
      atomic.wait<i32>(CLAIM, claim, -1);
      atomic.sub<i32>(SLEEPERS, 1);
      spins = 0;
    }
  }
}

export function dismissHelpers(): void {
  atomic.store<i32>(CLAIM, DISMISSED);
  atomic.notify(CLAIM);
}

import type { Gpu } from '../gpu/gpu';
import type { Platform } from '../platform';
import { takingTurns } from '../turns';
import { cpuBackend } from './cpu/backend';
import { GpuBackend } from './gpu/backend';
import { noteResidence } from './gpu/residence';
import { OutOfRoom } from './gpu/run';
import { Simulation, type SolverSettings } from './physics/simulation';
import { solverOf } from './physics/solver-of';
import type { ClothSnapshot, ClothSolver } from './solver';

export interface GpuClothSolver extends ClothSolver {
  /** Nothing once it has fallen back to the CPU. */
  backend(): GpuBackend | undefined;
  /** Resolves if it does. */
  failure: Promise<void>;
}

/** A solver on a device. If that fails or is lost, it carries on in the CPU from its last whole frame, and says so. */
export async function createGpuClothSolver(
  { device }: Gpu,
  platform: Platform,
  settings: Partial<SolverSettings> = {},
): Promise<GpuClothSolver> {
  let backend: GpuBackend | undefined = await GpuBackend.start(device);
  const simulation = new Simulation(backend, settings);
  const solver = solverOf(simulation);
  const notices: string[] = [];
  let fail: () => void;
  const failure = new Promise<void>((resolve) => (fail = resolve));
  const inTurn = takingTurns();

  async function persist<Result>(call: () => Promise<Result>): Promise<Result> {
    while (backend) {
      try {
        return await call();
      } catch (error) {
        if (error instanceof OutOfRoom) {
          backend.makeRoom(error.wanted);
          continue;
        }
        backend = undefined;
        simulation.moveTo(await cpuBackend(platform));
        const [reason] = (error as Error).message.split('\n');
        notices.push(
          `The GPU stopped simulating cloth (${reason}). The CPU has taken over, and nothing is lost.`,
        );
        fail();
      }
    }
    return call();
  }

  function locate(snapshot: ClothSnapshot): ClothSnapshot {
    const run = backend?.run;
    if (!run?.live) return snapshot;
    const [buffer, offset] = run.memory.locate('start');
    snapshot.forEach(({ positions }, cloth) => {
      const vertexMap = run.model.sheet.vertexMaps[cloth];
      noteResidence(positions, { device, buffer, offset, vertexMap, isCurrent: () => run.live });
    });
    return snapshot;
  }

  return {
    step: (duration, quality) =>
      inTurn(async () => {
        const report = await persist(() => solver.step(duration, quality));
        return { ...report, notices: [...notices.splice(0), ...report.notices] };
      }),
    edit: (edit) => inTurn(() => solver.edit(edit)),
    query: (kind, request) => inTurn(() => persist(() => solver.query(kind, request))),
    snapshot: () => inTurn(async () => locate(await solver.snapshot())),
    leaveCore: (leave) => inTurn(() => solver.leaveCore(leave)),
    dispose: () => void inTurn(async () => solver.dispose()),
    backend: () => backend,
    failure,
  };
}

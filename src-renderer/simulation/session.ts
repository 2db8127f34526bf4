import { defineStore } from 'pinia';
import { computed, ref, shallowRef, watch, watchEffect } from 'vue';
import { relayCloth } from '../../src-core/cloth/relay';
import type { ClothEdit, Handiwork, Quality, StepReport } from '../../src-core/cloth/solver';
import type { Scene } from '../../src-core/document/scene';
import { bodyKey } from '../../src-core/dressing/body-key';
import type { Dresser } from '../../src-core/dressing/dresser';
import { FittingRoom } from '../../src-core/dressing/session/fitting-room';
import type { Worn } from '../../src-core/dressing/session/worn';
import { InputError } from '../../src-core/input-error';
import { lastingWorker } from '../../src-core/rpc';
import { deferredWorker, firstPicture } from '../first-picture';
import { onGpuChange } from '../gpu';
import { platform } from '../platform';
import { restartAllowance } from '../restarts';
import { useDocument } from '../stores/document';
import { useNotices } from '../stores/notices';
import { useStatus } from '../stores/status';
import { drawInPoses, onBodies } from '../viewport/bodies';
import { garmentDrawing } from './drawing';

const PHASE_LABELS: Record<StepReport['phase'], string> = {
  sewing: 'Sewing',
  settling: 'Settling',
  moving: 'Moving',
  resting: 'At rest',
};

/** The window's running cloth: the document goes to the workers, and their frames go to the viewport. */
export const useSimulation = defineStore('simulation', () => {
  const [document, notices, status] = [useDocument(), useNotices(), useStatus()];
  const dresser: Dresser = lastingWorker<Dresser>(() => deferredWorker('dressing'));
  /** The GPU that has the cloth, by name. */
  const adapter = ref<string>();
  const cloth = relayCloth(
    platform,
    { moved: (gpu) => (adapter.value = gpu?.name), notice: notices.warn, died: restart },
    firstPicture,
  );

  const playing = ref(true);
  /** While clothes are out of sight they are still refitted, but neither simulated nor drawn. */
  const shelved = ref(false);
  const running = computed(() => playing.value && !shelved.value);
  /** While the timeline steps the solver, it does not run by itself. */
  const clocked = ref(false);
  /** Whether the clothes are held at a cached frame, and the times that the cache runs between. */
  const frozen = ref(false);
  const cached = shallowRef<[from: number, to: number]>();
  const runsFree = computed(() => running.value && !clocked.value && !frozen.value);
  const phase = ref<StepReport['phase']>('resting');
  const sewingProgress = ref(0);
  const stepsPerSecond = ref<number>();
  /** Counts the room's changes, which are outside Vue's reactivity; `frames` counts changes of position too. */
  const revision = ref(0);
  const frames = ref(0);

  const mayRestart = restartAllowance();
  function restart({ message }: Error): void {
    if (!mayRestart()) {
      const advice = 'Your work is safe: save it, and open the studio again.';
      return notices.report(new InputError('The cloth’s physics keeps stopping', `${message}. ${advice}`));
    }
    cloth.restart();
    room.reload();
    notices.warn('The cloth’s physics stopped, and has started again', message);
  }

  async function edit(change: ClothEdit): Promise<void> {
    if (change.type === 'grab' || change.type === 'handle') room.makeHome();
    await cloth.edit(change);
    if (phase.value === 'resting') phase.value = 'moving';
  }

  const room: FittingRoom = new FittingRoom(
    document,
    dresser,
    { ...cloth, edit },
    {
      changed() {
        revision.value++;
        frozen.value = room.replay!.frozen;
        cached.value = room.replay!.cache.span;
        showPoses();
        draw();
      },
      notice: (message) => notices.warn(message),
      error: notices.report,
    },
    { caching: true },
  );

  // Paused cloth cannot follow, and should not keep the user from posing.
  const showPoses = (): void => drawInPoses(running.value ? room.laggingPoses() : new Map());

  const drawGarments = garmentDrawing(room);
  function draw(): void {
    if (!shelved.value) drawGarments();
    frames.value++;
  }

  const garments = computed((): Worn[] => (void revision.value, [...room.worn.values()]));

  const label = computed((): string => {
    const stages = garments.value.map(({ stage }) => stage);
    if (!running.value) return 'Paused';
    if (clocked.value) return 'Moving';
    if (frozen.value) return 'Cached frame';
    if (stages.includes('sewing')) return 'Sewing';
    if (stages.includes('arranging')) return 'Arranging';
    if (stages.length && phase.value !== 'resting') return PHASE_LABELS[phase.value];
    return room.working || room.unfinished ? 'Fitting' : 'At rest';
  });

  watchEffect(() => {
    const stepping = runsFree.value && phase.value !== 'resting' && garments.value.length > 0;
    status.simulation = {
      label: label.value,
      stepsPerSecond: stepping ? stepsPerSecond.value : undefined,
      adapter: adapter.value,
    };
  });

  async function setPlaying(play: boolean): Promise<void> {
    playing.value = play;
    showPoses();
    await setClocked(clocked.value);
  }

  async function setClocked(byTimeline: boolean): Promise<void> {
    clocked.value = byTimeline;
    cloth[runsFree.value ? 'play' : 'pause']();
  }
  watch(frozen, () => setClocked(clocked.value));

  /** Hands the solver back from the timeline. */
  function runFree(): void {
    if (clocked.value) void setClocked(false);
  }

  /** Simulates the way to a scene's poses. Gives false, and lets the cloth catch up, if it is not yet in the document's. */
  async function advance(scene: Scene, seconds: number, quality: Quality, coming: Scene): Promise<boolean> {
    room.thaw();
    if (!room.inPose) {
      if (!room.working) runFree();
      return false;
    }
    if (!clocked.value) void setClocked(true);
    await room.advance(scene, seconds, quality, coming);
    return true;
  }

  const wearers = (): string =>
    document.scene.characters.flatMap(({ body, garments }) => (garments.length ? bodyKey(body) : [])).join();
  let shelvedOn = '';

  const shelvers = new Set<string>();

  /** Clothes stay shelved for as long as any tab wants them to be. */
  async function shelve(wanted: boolean, tab: string): Promise<void> {
    shelvers[wanted ? 'add' : 'delete'](tab);
    const shelve = shelvers.size > 0;
    shelvedOn = wearers();
    shelved.value = shelve;
    draw();
    cloth.setTangible(!shelve);
    await setPlaying(playing.value);
  }

  /** Waits for the clothes to be refitted. Gives false if a body has changed under them since they were shelved. */
  async function untilFitted(): Promise<boolean> {
    while (shelved.value && room.working) await room.working;
    return !shelved.value || !room.worn.size || wearers() === shelvedOn;
  }

  async function start(): Promise<void> {
    room.start();
    onBodies(draw);
    document.onChange(({ cause }) => {
      if (cause !== 'load') return;
      shelvedOn = wearers();
      void setPlaying(true);
    });
    cloth.onFrame((frame) => {
      phase.value = frame.report.phase;
      sewingProgress.value = frame.report.sewingProgress;
      stepsPerSecond.value = Math.round(frame.stepsPerSecond);
      room.frame(frame.report, frame.cloths);
      draw();
    });
    onGpuChange(cloth.reconsider);
    await setPlaying(playing.value);
  }

  return {
    playing,
    shelved,
    label,
    sewingProgress,
    garments,
    frames,
    start,
    setPlaying,
    shelve,
    untilFitted,
    edit,
    async handle(id: string, work: Handiwork): Promise<void> {
      await room.working;
      await edit({ type: 'handle', id, work });
    },
    advance,
    runFree,
    cached,
    /** The time of the cached frame that is nearest, if the cache holds this one. */
    cachedFrame: (time: number): number | undefined => room.replay!.cache.at(time)?.time,
    forgetFrames: (): void => room.forgetFrames(),
    canAdvance: (): boolean => running.value && room.canAdvance,
    hold: (held: boolean): void => room.hold(held),
    leaveCore: cloth.leaveCore,
    joinHaptics: async (key: string): Promise<void> => cloth.joinHaptics(key),
    dresser: (): Dresser => dresser,
    worn: (id: string | undefined): Worn | undefined => (void revision.value, room.worn.get(id ?? '')),
    colliderPositions: (id: string): Float32Array | undefined => room.stage.colliders.get(id)?.positions,
  };
});

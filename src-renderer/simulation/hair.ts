import { defineStore } from 'pinia';
import { computed, ref, shallowReactive, watch } from 'vue';
import { revise, type Command } from '../../src-core/document/command';
import type { Character } from '../../src-core/document/scene';
import { groomCommand, groomsOf } from '../../src-core/hair/edits';
import { styleOf, type Groom, type Style } from '../../src-core/hair/groom';
import { clothesOf } from '../../src-core/hair/on-character';
import { DRAFT_POINTS, LIVE_POINTS, MOST_POINTS, type Ribbons } from '../../src-core/hair/ribbons';
import type { HeadPose } from '../../src-core/hair/rod-model';
import type { Scalp } from '../../src-core/hair/scalp';
import { headPoseOf } from '../../src-core/hair/surroundings';
import type { HairFrame, HairFunctions, HairListener, StrokeResult } from '../../src-core/hair/worker';
import { connectWorker, type Remote } from '../../src-core/rpc';
import { sameItems } from '../../src-core/same-items';
import { platform } from '../platform';
import { restartAllowance } from '../restarts';
import { useDocument } from '../stores/document';
import { useNotices } from '../stores/notices';
import { useStatus, type Task } from '../stores/status';
import { builtScene, onBodies, useBodies, type BuiltBody } from '../viewport/bodies';
import { stillLook } from '../viewport/hair-look';
import { hairPainter } from '../viewport/painted-hair';
import { useViewport } from '../viewport/use-viewport';
import { StrandMirrors } from './every-strand';
import { useTimelinePlayer } from './player';
import { useSimulation } from './session';

/** The body beneath the hair is measured again once it has been left alone for this long. */
const BODY_PATIENCE_MS = 400;
/** An emulated adapter cannot show more frames than this allows, and would starve the physics. */
const SLOW_INTERVAL_MS = 150;

/** The window's running hair: the document goes to the worker, and its frames go to the viewport. */
export const useHairSimulation = defineStore('hair-simulation', () => {
  const [document, notices, status, cloth] = [useDocument(), useNotices(), useStatus(), useSimulation()];
  const [{ bodies }, viewport] = [useBodies(), useViewport()];
  const player = useTimelinePlayer();
  const clocked = computed(() => player.playing && cloth.playing);
  const gravity = ref(true);
  /** A character whose scalp is wanted even if it has no hair. */
  const sitting = ref<string>();
  /** By character. */
  const heads = shallowReactive(new Map<string, { scalp: Scalp; pose: HeadPose }>());
  /** The last of each groom's. */
  const frames = shallowReactive(new Map<string, HairFrame>());
  const growing = shallowReactive(new Map<string, Task>());
  const syncing = ref(false);

  /** What the worker has been told: of each character, and of each groom. */
  const told = new Map<
    string,
    { rest?: unknown; pose?: unknown; time?: number; body?: unknown[]; fault?: unknown }
  >();
  const styles = shallowReactive(new Map<string, { style: Style; edition: number }>());
  const mirrors = new StrandMirrors(computed(() => styles.size > 0));
  const coarse = new Map<string, Ribbons>();
  let editions = 0;
  /** Counts the strokes that have been stored. A frame from before one has guides that are out of date. */
  let strokes = 0;
  let stale = false;
  let rewound = false;
  let bodyTimer: ReturnType<typeof setTimeout> | undefined;
  let worker: Remote<HairFunctions> | undefined;
  let hapticKey: string | undefined;

  const listener: HairListener = {
    async frame(frame) {
      const strokesBefore = strokes;
      await draw(frame).catch(notices.report);
      if (!styles.has(frame.id)) return;
      endGrowing(frame.id);
      if (strokes !== strokesBefore) return;
      frames.set(frame.id, frame);
      store(frame);
    },
    growing(id, share) {
      if (!growing.has(id) && styles.has(id)) growing.set(id, status.startTask('Growing hair'));
      growing.get(id)?.update(share);
    },
    failed(message) {
      notices.warn('The hair’s physics stopped', `${message}. It starts again at the next change.`);
      forgetStyles();
    },
  };

  function forgetStyles(): void {
    for (const id of [...styles.keys()]) endGrowing(id);
    styles.clear();
  }

  const mayRestart = restartAllowance();
  function restart({ message }: Error): void {
    worker = undefined;
    told.clear();
    if (!mayRestart()) return void listener.failed(message);
    forgetStyles();
    notices.warn('The hair’s physics stopped, and has started again', message);
    // Later, when the pass that was waiting for the dead worker has ended.
    setTimeout(() => void sync());
  }

  function remote(): Remote<HairFunctions> {
    if (!worker) {
      worker = connectWorker<HairFunctions>(platform.spawnWorker('hair'), listener, restart).remote;
      void worker.setConditions(conditions.value);
      if (hapticKey) void worker.joinHaptics(hapticKey);
    }
    return worker;
  }

  function joinHaptics(key: string): void {
    if (key !== hapticKey) void remote().joinHaptics(key);
    hapticKey = key;
  }

  function endGrowing(id: string): void {
    growing.get(id)?.finish();
    growing.delete(id);
  }

  async function draw(frame: HairFrame): Promise<void> {
    const [{ id, lying, guides }, slow] = [frame, viewport.software.value];
    const simulated = guides ? undefined : await mirrors.follow(frame);
    const ribbons =
      (simulated && coarse.get(id)) ??
      (await hairPainter('moving').ribbons(lying, slow ? DRAFT_POINTS : LIVE_POINTS));
    const wearer = document.scene.characters.find(({ grooms }) => grooms?.some((groom) => groom.id === id));
    if (!wearer || !styles.has(id)) return;
    coarse.set(id, ribbons);
    const { sitter, ...look } = stillLook(lying, ribbons, wearer.id);
    viewport.stage.hair.set(id, guides ? { ...look, sitter } : { ...look, fine: simulated });
    if (guides || !frame.moves) mirrors.end(id);
    if (!frame.rodSet && (!guides || slow)) return;
    void (frame.rodSet ? mirrors.begin(frame) : hairPainter().ribbons(lying, MOST_POINTS)).then(
      (fine) =>
        guides && frames.get(id)?.lying === lying && viewport.stage.hair.set(id, { ...look, sitter, fine }),
    );
  }

  /** Hair at rest depends on how it got there, so that is kept in the document. */
  function store({ id, edition, guides }: HairFrame): void {
    const known = styles.get(id);
    const groom = groomsOf(document.scene).find((each) => each.id === id);
    if (!guides || !groom || known?.edition !== edition || !isKnown(groom) || document.openGesture()) return;
    if (sameItems(guides, groom.guides)) return;
    known.style = { ...known.style, guides };
    document.amend((scene) =>
      revise(scene, (draft) => (groomsOf(draft).find((each) => each.id === id)!.guides = guides)),
    );
  }

  function isKnown(groom: Groom): boolean {
    const known = styles.get(groom.id)?.style;
    return known !== undefined && sameItems(Object.values(styleOf(groom)), Object.values(styleOf(known)));
  }

  /** The command that stores a stroke, which the worker has already made. */
  function resultOf(label: string, id: string, result: StrokeResult): Command {
    const [known, frame] = [styles.get(id), frames.get(id)];
    strokes++;
    if (frame) frames.set(id, { ...frame, guides: undefined });
    if (known) known.style = { ...known.style, ...result };
    return groomCommand(label, id, () => result);
  }

  async function syncCharacter(character: Character, built: BuiltBody, settled: boolean): Promise<void> {
    const { id, name } = character;
    const last = told.get(id) ?? {};
    told.set(id, last);
    const skin = built.figure?.mesh ?? built.posed;
    const pose = headPoseOf(built.body, built.drawnPose, built.rest, skin);
    const time = builtScene.value?.timeline.time ?? 0;
    if (last.rest !== built.rest) {
      [last.rest, last.pose] = [built.rest, built.drawnPose];
      const scalp = await remote()
        .setHead(id, name, built.rest, pose)
        .catch((error) => void (last.fault = error));
      if (scalp) heads.set(id, { scalp, pose });
      else heads.delete(id);
    } else if (last.pose !== built.drawnPose && heads.has(id)) {
      last.pose = built.drawnPose;
      heads.set(id, { ...heads.get(id)!, pose });
      await (clocked.value
        ? remote().play(id, pose, time - (last.time ?? time))
        : remote().setPose(id, pose));
    }
    last.time = time;

    // That a body has no head matters only once it is to have hair.
    if (!heads.has(id) && last.fault && character.grooms?.length) {
      notices.report(last.fault);
      last.fault = undefined;
    }
    const clothes = clothesOf(character);
    const body = [skin, ...clothes.map(({ positions }) => positions)];
    if (!heads.has(id) || !character.grooms?.length || sameItems(body, last.body)) return;
    // The field goes along with the trunk, so playback needs no other.
    if (clocked.value && last.body) return;
    if (settled || !last.body) {
      last.body = body;
      await remote().setBody(id, skin, clothes);
    } else {
      clearTimeout(bodyTimer);
      bodyTimer = setTimeout(() => void sync(!document.openGesture()), BODY_PATIENCE_MS);
    }
  }

  async function syncOnce(settled: boolean): Promise<void> {
    const wanted = new Set<string>();
    for (const { id } of document.scene.characters) {
      const current = (): Character | undefined => document.scene.characters.find((each) => each.id === id);
      const [character, built] = [current(), bodies.value.get(id)];
      if (!character || !built || !(character.grooms?.length || sitting.value === id)) continue;
      await syncCharacter(character, built, settled);
      const restore = rewound;
      for (const groom of (heads.has(id) && current()?.grooms) || []) {
        wanted.add(groom.id);
        if (isKnown(groom) && !restore) continue;
        const otherGuides = styles.get(groom.id)?.style.guides !== groom.guides || !groom.guides;
        styles.set(groom.id, { style: styleOf(groom), edition: ++editions });
        await remote().restyle(groom.id, id, styleOf(groom), restore || otherGuides, editions);
      }
    }
    for (const id of [...styles.keys()].filter((each) => !wanted.has(each))) {
      for (const list of [styles, frames, coarse]) list.delete(id);
      endGrowing(id);
      viewport.stage.hair.keepOnly(wanted);
      mirrors.end(id);
      await remote().remove(id);
    }
    for (const id of [...told.keys()]) {
      if (document.scene.characters.some((each) => each.id === id)) continue;
      for (const list of [told, heads]) list.delete(id);
      await remote().forget(id);
    }
  }

  /** One at a time, from the scene as it then is, so that a quick slider skips the values between. */
  async function sync(settled = false): Promise<void> {
    stale = true;
    if (syncing.value || cloth.shelved) return;
    syncing.value = true;
    try {
      for (let first = true; stale; first = false) {
        stale = false;
        await syncOnce(settled && first);
        rewound &&= stale;
      }
      for (const frame of frames.values()) store(frame);
    } finally {
      syncing.value = false;
    }
  }

  const conditions = computed(() => ({
    playing: cloth.playing && !cloth.shelved,
    clocked: clocked.value,
    gravity: gravity.value,
    wind: document.scene.environment.wind,
    interval: viewport.software.value ? SLOW_INTERVAL_MS : 0,
    everyStrand: mirrors.gpu.value !== undefined,
  }));

  const label = computed((): string => {
    if (growing.size || [...styles.keys()].some((id) => !frames.has(id))) return 'Growing';
    const still = [...frames.values()].every(
      ({ id, guides, edition }) => guides && edition === styles.get(id)?.edition,
    );
    return !cloth.playing ? 'Paused' : still && !syncing.value ? 'At rest' : 'Moving';
  });

  /** Puts the worker back to what the document has, after a stroke that was called off. */
  function rewind(): void {
    rewound = true;
    void sync();
  }

  function start(): void {
    document.onChange(() => void sync());
    onBodies(() => void sync());
    watch([sitting, clocked, () => cloth.shelved], () => void sync());
    watch(
      () => JSON.stringify(conditions.value),
      () => void worker?.setConditions(conditions.value),
    );
  }

  return {
    gravity,
    sitting,
    heads,
    frames,
    label,
    onGpu: mirrors.count,
    start,
    remote,
    joinHaptics,
    resultOf,
    rewind,
  };
});

import { createEventHook, promiseTimeout, useEventListener } from '@vueuse/core';
import { defineStore } from 'pinia';
import { computed, ref, shallowRef, watch } from 'vue';
import { DriveFilter, driveOf, referenceFor } from '../../src-core/devices/calibration';
import { addBinding, addRecording, changeBinding } from '../../src-core/devices/commands';
import type { DeviceEntry } from '../../src-core/devices/contract';
import { durationOf, Recorder, replayed } from '../../src-core/devices/recording';
import type { Sample } from '../../src-core/devices/sample';
import {
  bindingParameters,
  type Binding,
  type Recording,
  type SensorTarget,
} from '../../src-core/devices/sensor-schema';
import { cameraDrive, placeTargets, presentDrive, viewOf, type Placed } from '../../src-core/devices/targets';
import type { Command } from '../../src-core/document/command';
import type { Gesture } from '../../src-core/document/history';
import { inOneStep } from '../../src-core/document/one-step';
import { newId } from '../../src-core/document/schema';
import { inScene, type ViewPose } from '../../src-core/geometry/view-pose';
import { InputError } from '../../src-core/input-error';
import { useDocument } from '../stores/document';
import { useViewport } from '../viewport/use-viewport';
import { jointsOf } from './movables';
import { headingOf, Performers, trackedDrive } from './performers';
import { now, useDevices } from './store';

const COUNTDOWN_SECONDS = 3;

/** Lets bound sensors, or a recording of them, move the scene. */
export const useSensors = defineStore('sensors', () => {
  const [devices, document] = [useDevices(), useDocument()];
  const viewport = useViewport();
  const live = ref(false);
  const countdown = ref(0);
  const recorder = shallowRef<Recorder>();
  const playing = shallowRef<{ id: string; time: number }>();
  const filters = new Map<string, DriveFilter>();
  /** By binding: what has come since the last frame. */
  const fresh = new Map<string, Placed>();
  const recorded = createEventHook<Recording>();
  let performers = new Performers({});
  let gesture: Gesture | undefined;
  let viewBefore: ViewPose | undefined;

  function deviceOf({ protocol, address }: Binding): DeviceEntry | undefined {
    const same = devices.devices.filter((device) => device.protocol === protocol);
    // A sensor that is only unplugged must not hand its target to its twin on the other arm.
    const device = same.find((each) => each.address === address) ?? (same.length === 1 ? same[0] : undefined);
    return device?.state === 'connected' ? device : undefined;
  }

  const ready = computed(() => document.scene.bindings.some(deviceOf));

  function readingOf(binding: Binding): Sample {
    const reading = devices.reading(deviceOf(binding)?.id ?? '', binding.station);
    if (reading?.flex ?? reading?.orientation ?? reading?.position) return reading;
    throw new InputError('Sensor', 'it has sent no position, orientation or bend yet');
  }

  /** Shows these, and gives the command for those that belong to the document. */
  function show(label: string, placed: Placed[], cast: Performers, time: number): Command {
    const camera = placed.find(({ target }) => target.kind === 'camera');
    if (camera) viewport.moveView(() => viewOf(camera.drive));
    const [placing, perform] = [placeTargets(label, placed, jointsOf), cast.next(placed, time)];
    return { label, apply: (scene) => perform(placing.apply(scene)) };
  }

  function frame(): void {
    const placed = [...fresh.values()];
    fresh.clear();
    if (!live.value) return;
    if (placed.some(({ target }) => target.kind === 'camera')) viewBefore ??= viewport.view;
    const command = show('Follow sensors', placed, performers, now());
    // Any other edit ends the gesture, and a drag has the document until it ends.
    if (!document.openGesture() && command.apply(document.scene) !== document.scene)
      gesture = document.begin(command.label);
    gesture?.update(command);
  }

  devices.onSample((device, sample, time) => {
    if (!live.value || !(sample.orientation ?? sample.position ?? sample.flex)) return;
    for (const binding of document.scene.bindings) {
      const { id, target, station, smoothing } = binding;
      const drive =
        deviceOf(binding) === device && station === (sample.station ?? 0) && driveOf(binding, sample);
      if (!drive) continue;
      if (!filters.has(id)) filters.set(id, new DriveFilter(target.kind !== 'hand'));
      const placed = { target, drive: filters.get(id)!.next(drive, time, smoothing) };
      recorder.value?.add(placed, time);
      if (!fresh.size) requestAnimationFrame(frame);
      fresh.set(id, placed);
    }
  });

  function setRecording(on: boolean): void {
    if (on) setLive(true);
    const tracks = recorder.value?.finish() ?? [];
    recorder.value = on ? new Recorder() : undefined;
    if (!tracks.length) return;
    document.execute(addRecording({ id: newId('recording'), name: 'Take', tracks, poses: performers.poses }));
    void recorded.trigger(document.scene.recordings.at(-1)!);
  }

  /** Switching off keeps the pose, and the take if one is being recorded. */
  function setLive(on: boolean): void {
    if (on) stopPlaying();
    if (on === live.value) return;
    if (on)
      performers = new Performers(
        Object.fromEntries(document.scene.characters.map(({ id, pose }) => [id, pose])),
      );
    else frame();
    live.value = on;
    viewBefore = undefined;
    filters.clear();
    if (on) return;
    gesture?.commit();
    setRecording(false);
  }

  /** While live, the target goes back to where it was calibrated; otherwise it stays where it now is. */
  function withReference(binding: Binding): Binding['reference'] {
    const { target, reference } = binding;
    if (target.kind === 'hand') return undefined;
    if (live.value && reference) return referenceFor(readingOf(binding), reference.drive, reference.facing);
    const drive =
      target.kind === 'camera'
        ? cameraDrive(viewport.view)
        : (trackedDrive(document.scene, target) ?? presentDrive(document.scene, target, jointsOf));
    if (!drive) throw new InputError('Sensor', 'what it is bound to is no longer in the scene');
    // For a joint the user is the figure; for anything else, the one who looks.
    const right = inScene(viewport.view, 1, 0, 0);
    return referenceFor(
      readingOf(binding),
      drive,
      'joint' in target ? headingOf(document.scene, target.character) : Math.atan2(right.z, -right.x),
    );
  }

  function bind({ protocol, address }: DeviceEntry, station: number, target: SensorTarget): void {
    const { smoothing, heading, reach } = bindingParameters;
    const binding: Binding = {
      id: newId('binding'),
      protocol,
      address,
      station,
      target,
      smoothing: smoothing.default,
      heading: heading.default,
      reach: reach.default,
    };
    document.execute(addBinding({ ...binding, reference: withReference(binding) }));
    setLive(true);
  }

  /** `as` says which pose a glove is in. */
  function calibration(binding: Binding, as: 'open' | 'closed' = 'open'): Command {
    const values =
      binding.target.kind === 'hand'
        ? { [as]: readingOf(binding).flex }
        : { reference: withReference(binding) };
    return changeBinding('Calibrate sensor', binding.id, values);
  }

  function calibrateAll(): void {
    const commands = document.scene.bindings.filter(deviceOf).map((binding) => calibration(binding));
    document.execute(inOneStep('Calibrate sensors', commands));
  }

  /** Gives the wearer time to leave the mouse and take the pose. */
  async function calibrateSoon(): Promise<void> {
    if (countdown.value) return;
    for (countdown.value = COUNTDOWN_SECONDS; countdown.value; countdown.value--) await promiseTimeout(1000);
    calibrateAll();
  }

  let stopPlaying = (): void => {};

  /** Playing is no edit: at its end, everything is as it was. */
  function play(recording: Recording): void {
    setLive(false);
    stopPlaying();
    const [shown, started, view] = [document.begin('Replay'), now(), viewport.view];
    const cast = new Performers(recording.poses ?? {});
    let request = 0;
    stopPlaying = () => {
      stopPlaying = () => {};
      cancelAnimationFrame(request);
      playing.value = undefined;
      shown.cancel();
      if (recording.tracks.some(({ target }) => target.kind === 'camera'))
        viewport.moveView(() => view, true);
    };
    const step = (): void => {
      if (document.openGesture() !== shown || playing.value?.time === durationOf(recording))
        return stopPlaying();
      playing.value = { id: recording.id, time: Math.min(now() - started, durationOf(recording)) };
      shown.update(show('Replay', replayed(recording, playing.value.time), cast, playing.value.time));
      request = requestAnimationFrame(step);
    };
    step();
  }

  watch(ready, (any) => any || setLive(false));
  /** The document has gone back, or away; the camera, which is no part of it, goes back too. */
  function callOff(): void {
    fresh.clear();
    live.value = false;
    filters.clear();
    const view = viewBefore;
    if (view) viewport.moveView(() => view, true);
    viewBefore = undefined;
    queueMicrotask(() => setRecording(false));
  }

  document.onChange(({ cause }) => {
    if (!live.value || !['cancel', 'undo', 'redo', 'load'].includes(cause)) return;
    // A take belongs to the document that it was made in.
    if (cause === 'load') recorder.value = viewBefore = undefined;
    callOff();
  });
  // With only the camera bound, there is no gesture for Escape to cancel.
  useEventListener(
    'keydown',
    ({ key }) => key === 'Escape' && live.value && !document.openGesture() && callOff(),
  );

  return {
    live,
    ready,
    playing,
    recording: computed(() => recorder.value !== undefined),
    deviceOf,
    setLive,
    setRecording,
    onRecorded: recorded.on,
    bind,
    calibrate: (binding: Binding, as?: 'open' | 'closed') => document.execute(calibration(binding, as)),
    calibrateAll,
    calibrateSoon,
    countdown,
    play,
    stopPlaying: () => stopPlaying(),
    poseAt: (recording: Recording, time: number) =>
      show('Pose from recording', replayed(recording, time), new Performers(recording.poses ?? {}), time),
  };
});

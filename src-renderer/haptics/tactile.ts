import { useEventListener } from '@vueuse/core';
import { defineStore } from 'pinia';
import { ref, shallowRef } from 'vue';
import { RIDGES } from '../../src-core/haptics/contact-model';
import { isFelt, TactileRecording, type Tone } from '../../src-core/haptics/tactile';
import { writeWav } from '../../src-core/speech/sound';
import { saveExport } from '../project/exporting';
import { STOP_KEY, useHaptics } from './haptics';

export const OFF = 'off';
export const DEFAULT_OUTPUT = 'default';
/** Seconds in which a tone follows the thread, and after which one that is not renewed dies away. */
const GLIDE = 0.01;
const UNRENEWED = 0.12;

type RoutedContext = AudioContext & { setSinkId(id: string): Promise<void> };

/** An oscillator for each wave of the weave. */
class Actuator {
  readonly context = new AudioContext({ latencyHint: 'interactive' }) as RoutedContext;
  private readonly voices = Array.from({ length: RIDGES }, () => {
    const [oscillator, level] = [
      new OscillatorNode(this.context, { frequency: 0 }),
      new GainNode(this.context, { gain: 0 }),
    ];
    oscillator.connect(level).connect(this.context.destination);
    oscillator.start();
    return { frequency: oscillator.frequency, gain: level.gain };
  });

  play(tones: Tone[]): void {
    const now = this.context.currentTime;
    this.voices.forEach(({ frequency, gain }, index) => {
      frequency.setTargetAtTime(tones[index][0], now, GLIDE);
      gain.cancelScheduledValues(now).setTargetAtTime(tones[index][1], now, GLIDE);
      gain.setTargetAtTime(0, now + UNRENEWED, GLIDE);
    });
  }
}

/** The weave's vibration as sound: live to an output on which a tactile actuator sits, and recorded. */
export const useTactile = defineStore('tactile', () => {
  const haptics = useHaptics();
  const recording = new TactileRecording();
  const seconds = ref(0);
  const output = ref(OFF);
  const outputs = shallowRef<{ value: string; label: string }[]>([]);
  let actuator: Actuator | undefined;

  haptics.onState(({ tones, contacts }) => {
    if (isFelt(tones)) actuator?.play(tones);
    recording.add({ time: contacts.cloth.time, tones });
    seconds.value = recording.seconds;
  });

  async function listOutputs(): Promise<void> {
    const devices = (await navigator.mediaDevices?.enumerateDevices()) ?? [];
    outputs.value = devices
      .filter(({ kind, label, deviceId }) => kind === 'audiooutput' && label && deviceId !== DEFAULT_OUTPUT)
      .map(({ deviceId, label }) => ({ value: deviceId, label }));
  }

  /** A browser names its outputs only to a page that may use a microphone. Nothing is recorded from it. */
  async function askForOutputs(): Promise<void> {
    for (const track of (await navigator.mediaDevices.getUserMedia({ audio: true })).getTracks())
      track.stop();
    await listOutputs();
  }

  async function choose(wanted: string): Promise<void> {
    void actuator?.context.close();
    [actuator, output.value] = [undefined, OFF];
    if (wanted === OFF) return;
    const opened = new Actuator();
    try {
      if (wanted !== DEFAULT_OUTPUT) await opened.context.setSinkId(wanted);
    } catch (error) {
      void opened.context.close();
      throw error;
    }
    [actuator, output.value] = [opened, wanted];
  }

  useEventListener('keydown', ({ key }) => key === STOP_KEY && choose(OFF), { capture: true });

  return {
    seconds,
    output,
    outputs,
    listOutputs,
    askForOutputs,
    choose,
    save: () => saveExport('Vibration', 'wav', async () => writeWav(recording.sound())),
    clear(): void {
      recording.clear();
      seconds.value = 0;
    },
  };
});

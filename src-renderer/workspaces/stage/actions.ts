import {
  Circle,
  Copy,
  Eye,
  Focus,
  Maximize,
  Pause,
  Play,
  SkipBack,
  StepBack,
  StepForward,
  Trash2,
} from '@lucide/vue';
import { nextTick } from 'vue';
import { unusedName } from '../../../src-core/document/items';
import { newId } from '../../../src-core/document/schema';
import { addActor, addLight, addThing, removeFromStage, setReadyMade } from '../../../src-core/life/commands';
import { readyMade, type ReadyMadeName } from '../../../src-core/life/ready-made';
import { STAGE_REACH } from '../../../src-core/life/schema';
import { isBarrier } from '../../../src-core/life/state';
import type { Action } from '../../shell/workspace';
import { useDocument } from '../../stores/document';
import { additions } from './adding';
import { useChoice } from './choice';
import { exportTake, takeFormats } from './exporting';
import { usePlay } from './play';
import { useTheatre } from './theatre';

/** The more walls there are to see over, the higher the view. */
export function frameStage(glide = true): void {
  const walls = useTheatre().state.things.filter(
    (thing) => isBarrier(thing) && thing.position[1] > 0.9,
  ).length;
  usePlay().eyes = usePlay().followed = undefined;
  useTheatre().frame(undefined, glide, Math.min(1.1, 0.3 + 0.07 * walls), 0.3);
}

/** The view then goes with it, if it is an actor. */
export function frameChoice(): void {
  usePlay().followed = useChoice().actor?.id;
  useTheatre().frame(useChoice().id, true);
}

export function lookFromAbove(): void {
  usePlay().eyes = usePlay().followed = undefined;
  useTheatre().frame(undefined, true, Math.PI / 2 - 1e-3, 0);
}

export function toggleEyes(): void {
  const play = usePlay();
  play.eyes = play.eyes ? undefined : useChoice().id;
}

export async function setStage(name: ReadyMadeName): Promise<void> {
  const play = usePlay();
  play.stopRecording();
  play.takeId = undefined;
  useDocument().execute(setReadyMade(name));
  useChoice().select(play.stage.actors[0].id);
  await nextTick();
  frameStage(false);
}

function duplicate(): void {
  const [{ actor, thing, light, select }, { scene, execute }, { stage }] = [
    useChoice(),
    useDocument(),
    usePlay(),
  ];
  const original = (actor ?? thing ?? light)!;
  const taken = [...stage.actors, ...stage.things, ...scene.lights];
  const fresh = {
    id: newId(actor ? 'actor' : thing ? 'thing' : 'light'),
    name: unusedName(original.name.replace(/ \d+$/, ''), taken),
  };
  if (actor)
    execute(addActor({ ...actor, ...fresh, x: Math.min(STAGE_REACH, actor.x + 0.8), holds: undefined }));
  else {
    const [x, y, z] = (thing ?? light)!.position;
    execute(
      thing
        ? addThing({ ...thing, ...fresh, position: [x + 0.5, y, z + 0.5] })
        : addLight({ ...light!, ...fresh, position: [x + 0.5, y, z] }),
    );
  }
  select(fresh.id);
}

export function transportActions(): Action[] {
  const play = usePlay();
  const enabled = (): boolean => play.state.actors.length + play.state.things.length > 0;
  // prettier-ignore
  return [
    { label: 'To the start', icon: SkipBack, shortcut: 'Shift+ArrowLeft', enabled, run: play.rewind },
    { label: 'Step back', icon: StepBack, shortcut: ['ArrowLeft', ','], enabled: () => !!play.take, run: () => play.step(-1) },
    { label: play.playing ? 'Pause' : 'Play', icon: play.playing ? Pause : Play, shortcut: 'Space', enabled, run: play.playing ? play.pause : play.play },
    { label: 'Step on', icon: StepForward, shortcut: ['ArrowRight', '.'], enabled, run: () => play.step() },
    { label: play.recorder ? 'Stop recording' : 'Record', icon: Circle, shortcut: 'Shift+R', enabled, run: play.recorder ? play.stopRecording : play.startRecording },
  ];
}

export function stageActions(): Action[] {
  const [play, choice] = [usePlay(), useChoice()];
  const chosen = choice.actor ?? choice.thing ?? choice.light;
  const grouped = (menu: Action['menu'], group: string, actions: Action[], submenu?: string): Action[] =>
    actions.map((action) => ({ ...action, menu, group, submenu }));
  const ready = Object.entries(readyMade).map(([name, { label }]) => ({
    label,
    run: () => setStage(name as ReadyMadeName),
  }));
  const exports = Object.entries(takeFormats).map(([format, label]) => ({
    label,
    enabled: () => !!play.take,
    run: () => exportTake(format as keyof typeof takeFormats),
  }));
  const removal = (): void => useDocument().execute(removeFromStage(chosen!.id, chosen!.name));
  // prettier-ignore
  return [
    ...grouped('Simulation', 'stage', transportActions()),
    ...grouped('Add', 'stage', additions, 'To the stage'),
    ...grouped('Add', 'stage', ready, 'Ready-made scene'),
    ...grouped('File', 'exchange', exports, 'Export take'),
    ...(chosen ? [
      { label: `Duplicate ${chosen.name}`, icon: Copy, shortcut: 'Shift+D', run: duplicate },
      { label: `Delete ${chosen.name}`, icon: Trash2, shortcut: ['Delete', 'Backspace'], run: removal },
    ] : []),
    { label: 'Frame the stage', icon: Maximize, shortcut: 'Home', run: () => frameStage() },
    { label: 'Frame the selection on the stage', icon: Focus, shortcut: 'F', run: frameChoice },
    { label: 'See the stage from above', shortcut: '7', run: lookFromAbove },
    { label: 'Look through the actor’s eyes', icon: Eye, shortcut: '0', enabled: () => !!choice.actor, checked: () => !!play.eyes, run: toggleEyes },
    { label: 'Show senses', shortcut: 'I', checked: () => choice.showsSenses, run: () => (choice.showsSenses = !choice.showsSenses) },
  ];
}

import { PenTool } from '@lucide/vue';
import { ref, watch, watchEffect } from 'vue';
import type { StylusState } from '../../../src-core/haptics/channel';
import {
  PressedStroke,
  pressingBrushes,
  pressOf,
  raisingBrushes,
  yieldParameter,
  type Press,
} from '../../../src-core/sculpt/pressing';
import { StylusStroke } from '../../../src-core/sculpt/stylus-stroke';
import { nearestSpot } from '../../../src-core/sculpt/target';
import { touchTool } from '../../haptics';
import { useHaptics } from '../../haptics/haptics';
import { workbench } from '../../haptics/solids';
import type { Tool } from '../../shell/workspace';
import { useDocument } from '../../stores/document';
import { useNotices } from '../../stores/notices';
import { useSettings } from '../../stores/settings';
import { useWorkspaces } from '../../stores/workspaces';
import { useViewport } from '../../viewport/use-viewport';
import { useBrushOptions } from './brush-options';
import { beginStroke, type OpenStroke } from './sculpting';
import { useSubject } from './subject';

export const yieldForce = ref(yieldParameter.default);

/** Seconds off the surface that end a stroke. A dab moves the surface away, so shorter gaps are part of it. */
const PAUSE = 0.4;

export const stylusTool: Tool = {
  id: 'stylus',
  label: 'Stylus',
  icon: PenTool,
  shortcut: 'T',
  help: 'Feel the surface with a haptic device or the on-screen stylus, and press harder to deform it.',
  get hints() {
    const { device } = useHaptics().status;
    return [...touchTool.hints, ...(device ? [{ input: 'Button 1', does: 'Invert' }] : [])];
  },
  activate() {
    const options = useBrushOptions();
    if (!pressingBrushes.includes(options.lastBrush)) options.lastBrush = 'draw';
    return touchTool.activate();
  },
};

function begin({ point }: Press, { tipRadius, buttons }: StylusState): OpenStroke | undefined {
  const [options, target] = [useBrushOptions(), useSubject().target()];
  // It may be pressing on something else.
  if (!target || !nearestSpot(target, point, 2 * tipRadius)) return undefined;
  const settings = options.settings(options.radius * useViewport().pixelSize(point.toArray()));
  const inversions = [settings.invert, raisingBrushes.includes(settings.brush), buttons & 1].filter(Boolean);
  return beginStroke(target, { ...settings, invert: inversions.length % 2 === 1, pressure: 'strength' });
}

/** The stylus sculpts while it is the tool and, with a device whose force is on, while any brush that it can use is. */
export function startHapticSculpting(): void {
  const [document, haptics, options, settings] = [
    useDocument(),
    useHaptics(),
    useBrushOptions(),
    useSettings(),
  ];
  const [subject, workspaces] = [useSubject(), useWorkspaces()];
  let current: { open?: OpenStroke; path?: PressedStroke; lastPressed: number } | undefined;

  watchEffect(() => {
    const open = workspaces.active?.id === 'sculpt';
    workbench.value = open
      ? { id: subject.item?.id, target: subject.target(), alone: subject.alone }
      : undefined;
  });

  function end(): void {
    current?.open?.commit();
    current = undefined;
  }

  function follow(stylus: StylusState | undefined): void {
    const sculpts = workspaces.tool === stylusTool || pressingBrushes.includes(options.brush!);
    if (!stylus || !sculpts) return end();
    const press = pressOf(stylus, yieldForce.value, settings.haptics.forceLimit);
    if (press && !current && !document.openGesture()) {
      // Set first: a stroke that is refused, or cancelled later, is not begun again until the stylus has let go.
      current = { lastPressed: press.time };
      current.open = begin(press, stylus);
      if (!current.open) return void (current = undefined);
      current.path = new PressedStroke(new StylusStroke(current.open.stroke));
    }
    if (!current) return;
    current.open?.update(() => current!.path!.follow(press));
    if (press) current.lastPressed = press.time;
    else if (Math.abs(stylus.contacts.solids.time - current.lastPressed) > PAUSE) end();
  }

  watch(
    () => haptics.stylus,
    (stylus) => {
      try {
        follow(stylus);
      } catch (error) {
        useNotices().report(error);
      }
    },
    { flush: 'sync' },
  );
}

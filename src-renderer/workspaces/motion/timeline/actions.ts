import { Copy, Play, SkipBack, SkipForward, Trash2 } from '@lucide/vue';
import { newId } from '../../../../src-core/document/schema';
import { duplicateStrip, removeStrip } from '../../../../src-core/motion/editing';
import type { Action } from '../../../shell/workspace';
import { useTimelinePlayer } from '../../../simulation/player';
import { useDocument } from '../../../stores/document';
import { useSelection } from '../../../stores/selection';
import { useMotionTab } from '../state';

/** An arrow key steps by two of the animation's frames. */
const STEP = 1 / 30;

/** The ends of the strips, and their keys. */
function landmarks(): number[] {
  const tab = useMotionTab();
  return tab.tracks.flatMap(({ strips }) =>
    strips.flatMap((strip) => {
      const keys = strip.source.kind === 'keys' ? strip.source.curves.flatMap((curve) => curve.keys) : [];
      return [
        strip.start,
        tab.endOf(strip),
        ...keys.map(({ time }) => strip.start + (time - strip.from) / strip.speed),
      ];
    }),
  );
}

function jump(way: 1 | -1): void {
  const player = useTimelinePlayer();
  const [nearest] = landmarks()
    .filter((time) => way * (time - player.time) > 0.005)
    .sort((a, b) => way * (a - b));
  if (nearest !== undefined) player.seek(nearest);
}

function duplicate(): void {
  const [tab, id] = [useMotionTab(), newId('strip')];
  useDocument().execute(duplicateStrip(tab.strip!, tab.durationOf(tab.strip!), id));
  tab.stripId = id;
}

export function timelineActions(): Action[] {
  const [player, { strip }] = [useTimelinePlayer(), useMotionTab()];
  const transport: Action[] = [
    {
      label: 'Play or pause the timeline',
      icon: Play,
      shortcut: 'Space',
      run: () => player.setPlaying(!player.playing),
    },
    { label: 'To the start', icon: SkipBack, shortcut: 'Shift+ArrowLeft', run: () => player.seek(0) },
    {
      label: 'To the end',
      icon: SkipForward,
      shortcut: 'Shift+ArrowRight',
      run: () => player.seek(player.duration),
    },
    { label: 'Step back', shortcut: ['ArrowLeft', ','], run: () => player.seek(player.time - STEP) },
    { label: 'Step on', shortcut: ['ArrowRight', '.'], run: () => player.seek(player.time + STEP) },
    { label: 'To the previous key or cut', shortcut: 'ArrowDown', run: () => jump(-1) },
    { label: 'To the next key or cut', shortcut: 'ArrowUp', run: () => jump(1) },
  ];
  const editing: Action[] = [
    { label: 'Duplicate strip', icon: Copy, shortcut: 'Shift+D', run: duplicate },
    {
      label: 'Delete strip',
      icon: Trash2,
      // With a prop selected, the keys mean the prop.
      shortcut: useSelection().prop ? undefined : ['Delete', 'Backspace'],
      run: () => useDocument().execute(removeStrip(strip!.id)),
    },
  ];
  return [
    ...transport.map((action): Action => ({ ...action, menu: 'Simulation', group: 'timeline' })),
    ...(strip ? editing : []).map((action): Action => ({ ...action, menu: 'Edit', group: 'strip' })),
  ];
}

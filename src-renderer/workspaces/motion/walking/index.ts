import { Footprints, RotateCcw } from '@lucide/vue';
import { wrapAngle } from '../../../../src-core/geometry/wrap-angle';
import { createStrip } from '../../../../src-core/motion/commands';
import type { Footing } from '../../../../src-core/motion/posture';
import { createWalk, type Walk } from '../../../../src-core/motion/walking/schema';
import { addition } from '../adding';
import type { Contribution } from '../contribution';
import { useMotionTab } from '../state';
import { footingAt, pointed, selectedWalk } from './path';
import { pathTool } from './path-tool';
import PathOverlay from './PathOverlay.vue';
import WalkPanel from './WalkPanel.vue';

/** In metres. */
const STROLL = 4;

function addWalk(name: string, from: (footing: Footing) => Walk): void {
  const tab = useMotionTab();
  const start = tab.freeTime('Body');
  tab.add('Body', createStrip(name, from(footingAt(start)), { start }));
}

const ahead = ({ x, z, heading }: Footing): Walk =>
  createWalk([[x + STROLL * Math.sin(heading), z + STROLL * Math.cos(heading)]]);
const around = ({ heading }: Footing): Walk => ({
  ...createWalk([]),
  facing: wrapAngle(heading + 0.999 * Math.PI),
});

export const walkingContribution: Contribution = {
  tools: [pathTool],
  overlays: [PathOverlay],
  strips: [{ kind: 'walk', icon: Footprints, colour: 'var(--guide)', panel: WalkPanel }],
  actions: [
    addition({ label: 'Walk', icon: Footprints, run: () => addWalk('Walk', ahead) }),
    addition({ label: 'Turn', icon: RotateCcw, run: () => addWalk('Turn', around) }),
  ],
  localActions: () =>
    pointed.value && selectedWalk.value
      ? [{ label: 'Finish the path', shortcut: 'Enter', run: () => (useMotionTab().stripId = undefined) }]
      : [],
};

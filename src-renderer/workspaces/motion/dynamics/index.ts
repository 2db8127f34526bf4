import { ArrowDownToLine, Weight } from '@lucide/vue';
import { createStrip } from '../../../../src-core/motion/commands';
import { createDynamics } from '../../../../src-core/motion/dynamics/schema';
import { useTimelinePlayer } from '../../../simulation/player';
import { addition } from '../adding';
import type { Contribution } from '../contribution';
import { selectedJoint } from '../joints';
import { useMotionTab } from '../state';
import DynamicsPanel from './DynamicsPanel.vue';
import TorquePlot from './TorquePlot.vue';
import { exportTorques } from './torques';

/** It starts as the motion beneath is, so it needs no fading in. */
function letGo(name: string, joint?: string): void {
  const settings = { start: useTimelinePlayer().time, fadeIn: 0, fadeOut: 0.5, hold: !joint };
  useMotionTab().add('Dynamics', createStrip(name, createDynamics(joint), settings));
}

function dropLimb(): void {
  const { joints } = useMotionTab().rig!;
  const limbs = joints.slice(1).map(({ name }) => name);
  letGo(
    'Limp limb',
    [selectedJoint(), 'rightUpperArm', limbs[0]].find((name) => name && limbs.includes(name)),
  );
}

export const dynamicsContribution: Contribution = {
  strips: [{ kind: 'dynamics', icon: Weight, colour: 'var(--error)', panel: DynamicsPanel }],
  timeViews: [{ label: 'Torques', component: TorquePlot }],
  actions: [
    addition({ label: 'Fall', icon: ArrowDownToLine, run: () => letGo('Fall') }),
    addition({ label: 'Limp limb', icon: Weight, run: dropLimb }),
    {
      label: 'Joint torques (.csv)',
      menu: 'File',
      submenu: 'Export',
      group: 'exchange',
      enabled: () => useMotionTab().animation !== undefined,
      run: exportTorques,
    },
  ],
};

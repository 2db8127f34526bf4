import { useSelection } from '../../../stores/selection';
import { addition } from '../adding';
import type { Contribution } from '../contribution';
import { useMotionTab } from '../state';
import GraspPanel from './GraspPanel.vue';
import { graspTool, pickUp } from './tool';

export const graspContribution: Contribution = {
  tools: [graspTool],
  strips: [{ kind: 'grasp', icon: graspTool.icon, colour: '#d0779b', panel: GraspPanel }],
  actions: [
    addition({
      label: 'Pick up the selected prop',
      icon: graspTool.icon,
      enabled: () => useSelection().prop !== undefined && useMotionTab().rig?.isHumanoid === true,
      run: () => pickUp(useSelection().prop!),
    }),
  ],
};

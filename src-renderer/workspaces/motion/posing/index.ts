import { h, type VNodeChild } from 'vue';
import { useTimelinePlayer } from '../../../simulation/player';
import SkeletonOverlay from '../../body/SkeletonOverlay.vue';
import type { Contribution } from '../contribution';
import { poseActions } from './actions';
import JointPanel from './JointPanel.vue';
import LibraryPanel from './LibraryPanel.vue';
import { usePosing } from './state';
import { isPosing, offerJointsToDevices, reachTool, turnTool } from './tools';

export const posingContribution: Contribution = {
  tools: [reachTool, turnTool],
  panels: [(): VNodeChild => isPosing() && [h(JointPanel), h(LibraryPanel)]],
  overlays: [
    (): VNodeChild =>
      isPosing() && !useTimelinePlayer().playing && h(SkeletonOverlay, { pinned: usePosing().pins }),
  ],
  localActions: () =>
    Object.values(poseActions).map((action) => ({ ...action, menu: 'Edit', group: 'pose', submenu: 'Pose' })),
  start: offerJointsToDevices,
};

import { Crosshair } from '@lucide/vue';
import { createStrip } from '../../../../src-core/motion/commands';
import { correctionParameters, type Correction } from '../../../../src-core/motion/correction/schema';
import { placeJoints } from '../../../../src-core/motion/posture';
import { useTimelinePlayer } from '../../../simulation/player';
import { useSelection } from '../../../stores/selection';
import { addition, postureAt } from '../adding';
import type { Contribution } from '../contribution';
import { useMotionTab } from '../state';
import CorrectionPanel from './CorrectionPanel.vue';

/** Holds the selected joint where it is at the playhead, for the user to drag elsewhere. */
function addCorrection(): void {
  const [tab, selection, player] = [useMotionTab(), useSelection(), useTimelinePlayer()];
  const [rig, { seconds, ease }] = [tab.rig!, correctionParameters];
  const joint = [selection.current?.id ?? '', 'rightHand', rig.joints.at(-1)!.name].find((name) =>
    rig.has(name),
  )!;
  const start = Math.max(0, player.time - ease.default);
  const position = placeJoints(rig, postureAt(start + ease.default))[rig.index(joint)].position.toArray();
  const correction: Correction = {
    kind: 'correction',
    joint,
    constraint: 'at',
    position,
    seconds: seconds.default,
    ease: ease.default,
    wholeBody: true,
  };
  selection.select({ kind: 'character', id: tab.id });
  tab.add('Corrections', createStrip('Constraint', correction, { start, fadeIn: 0, fadeOut: 0 }));
  player.seek(start + ease.default);
}

export const correctionContribution: Contribution = {
  strips: [{ kind: 'correction', icon: Crosshair, colour: 'var(--error)', panel: CorrectionPanel }],
  actions: [addition({ label: 'Constraint', icon: Crosshair, run: addCorrection })],
};

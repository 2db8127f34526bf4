import { useTimelinePlayer } from '../../../simulation/player';
import { useDialogs } from '../../../stores/dialogs';
import { useSelection } from '../../../stores/selection';
import AugmentedDialog from './AugmentedDialog.vue';

export const canOpenView = (): boolean => useSelection().character !== undefined;

export async function openView(): Promise<void> {
  useTimelinePlayer().setPlaying(false);
  await useDialogs().show(AugmentedDialog);
}

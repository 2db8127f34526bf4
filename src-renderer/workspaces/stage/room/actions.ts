import { DoorOpen, Users } from '@lucide/vue';
import type { Action } from '../../../shell/workspace';
import { useDialogs } from '../../../stores/dialogs';
import HostDialog from './HostDialog.vue';
import JoinDialog from './JoinDialog.vue';

export const roomActions: Action[] = [
  { label: 'Host a room…', icon: Users, run: () => useDialogs().show(HostDialog) },
  { label: 'Join a room…', icon: DoorOpen, run: () => useDialogs().show(JoinDialog) },
];

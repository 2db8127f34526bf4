import { AudioLines, MousePointer2 } from '@lucide/vue';
import type { Contribution } from '../contribution';
import EmotionPanel from './EmotionPanel.vue';
import { exportActions, importers, loadRecordingAction } from './files';
import { usePlayer } from './player';
import RecordingsPanel from './RecordingsPanel.vue';
import ScriptEditor from './ScriptEditor.vue';
import ScriptTimeline from './ScriptTimeline.vue';
import SentencePanel from './SentencePanel.vue';

export const speechContribution: Contribution = {
  mode: {
    id: 'speech',
    label: 'Speech',
    icon: AudioLines,
    help: 'Sentences, emotions and head movements, in a script.',
  },
  tools: [
    {
      id: 'select-speaker',
      label: 'Select',
      icon: MousePointer2,
      shortcut: 'V',
      hints: [
        { input: 'Space', does: 'Play' },
        { input: 'Drag a clip, or its end', does: 'Retime it in the script' },
      ],
      activate: (): void => {},
    },
  ],
  panels: [SentencePanel, EmotionPanel, RecordingsPanel],
  page: ScriptEditor,
  pane: ScriptTimeline,
  importers,
  localActions: () => [
    {
      label: 'Play the script',
      shortcut: 'Space',
      enabled: () => usePlayer().script.trim() !== '',
      run: () => (usePlayer().playing ? usePlayer().pause() : usePlayer().play()),
    },
    loadRecordingAction,
    ...exportActions,
  ],
};

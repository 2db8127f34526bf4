import { MousePointer2, PersonStanding, Ruler } from '@lucide/vue';
import { basicTapeNames } from '../../../src-core/body/body';
import { replaceBody, setPose } from '../../../src-core/body/commands';
import { isRestPose, mirrorPose } from '../../../src-core/body/pose';
import { meshRecipe } from '../../../src-core/body/recipe';
import { standMesh } from '../../../src-core/body/stand-mesh';
import { tapeLabels } from '../../../src-core/body/tapes';
import { meshExtensions } from '../../../src-core/formats/mesh-file';
import { touchTool } from '../../haptics';
import type { Action, Hint, PickedFile, Workspace } from '../../shell/workspace';
import { useDocument } from '../../stores/document';
import { useNotices } from '../../stores/notices';
import { bodyWorker } from '../../body-worker';
import { viewActions } from '../../viewport/view-actions';
import BodyOverlay from './BodyOverlay.vue';
import BodyPanels from './BodyPanels.vue';
import { measurementExports, measurementImporter } from './measurement-files';
import { photoImporter } from './photo/files';
import { poseTool } from './pose-tool';
import { scanImporter } from './scan/actions';
import { jointTool, weightTool } from './scan/tools';
import { useBodyTab } from './state';

const cameraHints: Hint[] = [
  { input: 'Drag', does: 'Orbit' },
  { input: 'Right-drag', does: 'Pan' },
  { input: 'Wheel', does: 'Zoom' },
];

async function importBody({ name, bytes }: PickedFile): Promise<void> {
  const { id } = useBodyTab();
  const remote = bodyWorker();
  const { mesh, changes } = standMesh(await remote.readMesh(bytes, name), name);
  const { tapes } = await remote.survey(mesh);
  useDocument().execute(replaceBody('Use mesh as body', id, meshRecipe(mesh)));
  if (changes.length) useNotices().inform(`${name} was ${changes.join(' and ')}`);
  const lacking = basicTapeNames.filter((tape) => !tapes[tape]).map((tape) => tapeLabels[tape].toLowerCase());
  if (lacking.length) {
    useNotices().warn(
      `Some tapes were not found on ${name}`,
      `It lacks ${lacking.join(', ')}. A body should stand facing +Z, with its arms and legs apart.`,
    );
  }
}

function poseAction(label: string, change: typeof mirrorPose): Action {
  return {
    label,
    enabled: () => !isRestPose(useBodyTab().pose),
    run: () => useDocument().execute(setPose(label, useBodyTab().id, change(useBodyTab().pose))),
  };
}

export const bodyWorkspace: Workspace = {
  id: 'body',
  label: 'Body',
  icon: PersonStanding,
  tools: [
    {
      id: 'shape',
      label: 'Select',
      icon: MousePointer2,
      shortcut: 'V',
      hints: [{ input: 'Click', does: 'Select' }, ...cameraHints],
      activate: (): void => {},
    },
    {
      id: 'measure',
      label: 'Measure',
      icon: Ruler,
      shortcut: 'M',
      help: 'Show every tape on the figure.',
      hints: cameraHints,
      activate: (): void => {},
    },
    poseTool,
    jointTool,
    weightTool,
    touchTool,
  ],
  panels: [BodyPanels],
  overlay: BodyOverlay,
  edits: ['character', 'joint'],
  actions: [
    ...viewActions,
    poseAction('Reset pose', () => ({})),
    poseAction('Mirror pose', mirrorPose),
    ...measurementExports,
  ],
  importers: [
    scanImporter,
    { label: 'Body', extensions: meshExtensions, read: importBody },
    measurementImporter,
    photoImporter,
  ],
};

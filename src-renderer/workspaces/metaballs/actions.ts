import { Copy, FlipHorizontal2, Focus, Trash2 } from '@lucide/vue';
import { Box3, Vector3 } from 'three';
import { ref } from 'vue';
import { loadShapePack } from '../../../src-core/body/template/pack';
import { boundsOf } from '../../../src-core/body/vectors';
import type { Vector } from '../../../src-core/geometry/mesh';
import { InputError } from '../../../src-core/input-error';
import { adoptDesign, startFromNothing, withFaceOf } from '../../../src-core/metaballs/commands';
import { tissues, type Tissue } from '../../../src-core/metaballs/design';
import { isHumanoidJoint } from '../../../src-core/metaballs/humanoid';
import { mirrorJoint, moveJoint, removeJoint } from '../../../src-core/metaballs/joint-edits';
import {
  addMetaball,
  duplicateMetaball,
  mirrorMetaball,
  removeMetaball,
} from '../../../src-core/metaballs/metaball-edits';
import { presetDesign, presetNames, type PresetName } from '../../../src-core/metaballs/presets';
import { descendantsOf, successorsOf } from '../../../src-core/metaballs/skeleton';
import type { MetaballFunctions } from '../../../src-core/metaballs/worker';
import { inWords } from '../../../src-core/wording';
import { platform } from '../../platform';
import { ask } from '../../shell/dialogs/ask';
import type { Action } from '../../shell/workspace';
import { useDocument } from '../../stores/document';
import { useNotices } from '../../stores/notices';
import { useSelection } from '../../stores/selection';
import { useSettings } from '../../stores/settings';
import { useWorkspaces } from '../../stores/workspaces';
import { taskRunner } from '../../task-runner';
import { useViewport } from '../../viewport/use-viewport';
import { useMetaballTab, viewLabels, type MetaballView } from './state';

async function usePreset(name: PresetName): Promise<void> {
  const preset = presetDesign(await loadShapePack(platform), name);
  const { id, body } = useSelection().character!;
  useDocument().execute(adoptDesign(`Use the ${name} design`, id, withFaceOf(preset, body)));
}

export const presetActions: Action[] = presetNames.map((name) => ({
  label: inWords(name),
  run: () => usePreset(name),
}));

const ROOM_TO_GROW = new Box3(new Vector3(-0.5, 0, -0.7), new Vector3(0.5, 1.4, 0.7));

export const fromNothingAction: Action = {
  label: 'Start from nothing',
  run() {
    const tab = useMetaballTab();
    useDocument().execute(startFromNothing(tab.id));
    tab.jointId = tab.design!.joints[0].id;
    useWorkspaces().useTool('extrude');
    useViewport().setView('left');
    useViewport().frame(ROOM_TO_GROW);
  },
};

function heightAboveFloor(): number {
  const { built } = useMetaballTab();
  return built ? boundsOf(built.rest.positions).low[1] : 0;
}

export const standAction: Action = {
  label: 'Stand on the floor',
  enabled: () => Math.abs(heightAboveFloor()) > 0.002,
  run() {
    const { design, edit } = useMetaballTab();
    const [{ id, position }, drop] = [
      design!.joints[0],
      heightAboveFloor() / (design!.scalings.overall ?? 1),
    ];
    const to = position.with(1, position[1] - drop) as Vector;
    useDocument().execute(
      edit(standAction.label, (each) => moveJoint(each, id, to, { carry: true, mirror: false })),
    );
  },
};

const runFitTask = taskRunner<MetaballFunctions>('metaballs');
const fitting = ref(false);

export const fitAction: Action = {
  label: 'Fit to the figure',
  enabled: () =>
    !fitting.value && (useSelection().character?.body.kind === 'template' || useMetaballTab().human),
  async run() {
    const { id, name, body } = useSelection().character!;
    if (body.kind === 'mesh') return;
    fitting.value = true;
    try {
      const { design, rootMeanSquare } = await runFitTask(fitAction.label, (remote) =>
        remote.fit({ ...body, sculpt: undefined }),
      );
      const document = useDocument();
      if (document.openGesture() || document.scene.characters.find((each) => each.id === id)?.body !== body)
        throw new InputError(fitAction.label, `${name} was being edited meanwhile, so it was left as it is`);
      document.execute(adoptDesign(fitAction.label, id, { design, shape: body.shape, size: body.size }));
      useNotices().inform(
        `${design.metaballs.length} metaballs were fitted`,
        `The skin lies ${useSettings().format(rootMeanSquare, 'length')} from the figure’s, as a root mean square along the rays.`,
      );
    } finally {
      fitting.value = false;
    }
  },
};

/** On the bone of the selected joint or metaball, or else of the root. */
function addOnBone(tissue: Tissue): void {
  const tab = useMetaballTab();
  const { joints } = tab.design!;
  const index = Math.max(
    0,
    joints.findIndex(({ id }) => id === (tab.onSkeleton ? tab.jointId : tab.metaball?.joint)),
  );
  const { id: joint, position, radius } = joints[index];
  const end = joints[successorsOf(joints)[index]]?.position ?? position;
  const place = new Vector3(...position).lerp(new Vector3(...end), 0.5).add(new Vector3(0, 0, 0.8 * radius));
  tab.metaballId = tab.add(`Add ${tissue}`, (design) =>
    addMetaball(design, { joint, tissue, place: place.toArray() }, tab.mirror),
  );
  useWorkspaces().useTool('translate');
}

const hasSelection = (): boolean => {
  const { onSkeleton, joint, metaball } = useMetaballTab();
  return (onSkeleton ? joint : metaball) !== undefined && !useViewport().toolIsDragging;
};

export const duplicateAction: Action = {
  label: 'Duplicate',
  icon: Copy,
  shortcut: 'Shift+D',
  enabled: () => hasSelection() && !useMetaballTab().onSkeleton,
  run() {
    const tab = useMetaballTab();
    tab.metaballId = tab.add('Duplicate metaball', (design) =>
      duplicateMetaball(design, tab.metaballId!, tab.mirror),
    );
  },
};

export const mirrorAction: Action = {
  label: 'Mirror to the other side',
  icon: FlipHorizontal2,
  shortcut: 'M',
  enabled: hasSelection,
  run() {
    const tab = useMetaballTab();
    if (tab.onSkeleton) tab.jointId = tab.add('Mirror joint', (design) => mirrorJoint(design, tab.jointId!));
    else tab.metaballId = tab.add('Mirror metaball', (design) => mirrorMetaball(design, tab.metaballId!));
  },
};

async function deleteJoint(): Promise<void> {
  const tab = useMetaballTab();
  const { id, name, parent } = tab.joint!;
  const message =
    'Without all of the humanoid’s joints, the design gives up the template’s head, hands and feet, and gets a plain skin. Undo brings them back.';
  const endsHuman = parent && tab.human && [...descendantsOf(tab.design!.joints, id)].some(isHumanoidJoint);
  if (endsHuman && !(await ask(`Delete ${name}?`, message, ['Delete']))) return;
  useDocument().execute(tab.edit('Delete joint', (design) => removeJoint(design, id, tab.mirror)));
  tab.jointId = parent;
}

export const deleteAction: Action = {
  label: 'Delete',
  icon: Trash2,
  shortcut: ['Delete', 'X'],
  enabled: hasSelection,
  run() {
    const tab = useMetaballTab();
    if (tab.onSkeleton) return deleteJoint();
    useDocument().execute(
      tab.edit('Delete metaball', (design) => removeMetaball(design, tab.metaballId!, tab.mirror)),
    );
  },
};

function frameSelection(): void {
  const { onSkeleton, joint, ellipsoid, frames } = useMetaballTab();
  const [centre, radius] = onSkeleton
    ? [frames!.get(joint!.id)!.position, joint!.radius]
    : [ellipsoid!.centre, Math.max(...ellipsoid!.metaball.radii)];
  useViewport().frame(
    new Box3().setFromCenterAndSize(centre, new Vector3().setScalar(Math.max(0.2, 4 * radius))),
  );
}

export function metaballActions(): Action[] {
  const tab = useMetaballTab();
  const starts = [
    ...presetActions.map((action) => ({ ...action, label: `Use the ${action.label.toLowerCase()} design` })),
    fromNothingAction,
    fitAction,
  ];
  if (!tab.design) return starts;
  const views = Object.keys(viewLabels) as MetaballView[];
  const noun = tab.onSkeleton ? 'joint' : 'metaball';
  const selected: Action[] = [
    { ...duplicateAction, label: 'Duplicate metaball' },
    { ...mirrorAction, label: `Mirror ${noun}` },
    { ...deleteAction, label: `Delete ${noun}` },
    {
      label: `Rename ${noun}`,
      shortcut: 'F2',
      run: () =>
        document.querySelector<HTMLInputElement>(`input[aria-label="${inWords(noun)} name"]`)?.select(),
    },
  ];
  return [
    ...starts,
    standAction,
    ...tissues.map((tissue): Action => ({
      label: `Add ${tissue}`,
      menu: 'Add',
      group: 'metaballs',
      run: () => addOnBone(tissue),
    })),
    ...(!tab.yields && (tab.onSkeleton ? tab.joint : tab.metaball)
      ? [
          ...selected.map((action): Action => ({ ...action, menu: 'Edit', group: 'metaballs' })),
          { label: `Frame ${noun}`, icon: Focus, shortcut: 'F', run: frameSelection },
        ]
      : []),
    {
      label: 'Edit both sides',
      shortcut: 'Shift+X',
      checked: () => tab.mirror,
      run: () => (tab.mirror = !tab.mirror),
    },
    ...views.map((view, index): Action => ({
      label: viewLabels[view],
      menu: 'View',
      group: 'metaballs',
      shortcut: views.at(index - 1) === tab.view ? 'Z' : undefined,
      checked: () => tab.view === view,
      run: () => (tab.view = view),
    })),
  ];
}

import { Box, CircleDot, Dot, FlipHorizontal2, Layers2, Slash, Square } from '@lucide/vue';
import { Box3, Vector3 } from 'three';
import { meshFormats } from '../../../../src-core/formats/mesh-file';
import { orientationOf } from '../../../../src-core/geometry/placement';
import { vertexPoint, type PolygonMesh } from '../../../../src-core/geometry/polygon-mesh';
import { makeFace } from '../../../../src-core/modelling/fill';
import type { OperationName } from '../../../../src-core/modelling/operations';
import { separateParts, separateSelected } from '../../../../src-core/modelling/parts';
import * as selecting from '../../../../src-core/modelling/selection';
import { matrixOf, type FreeMesh } from '../../../../src-core/sculpt/free-mesh';
import { exportAs } from '../../../project/exporting';
import type { Action } from '../../../shell/workspace';
import { useDocument } from '../../../stores/document';
import { useViewport } from '../../../viewport/use-viewport';
import { finishStops, stops } from './build-tool';
import { meshOf, useEditor, type SelectionMode } from './editor';
import { attempt, offerFreeCopy, operate, operating } from './jobs';
import { currentPivot, motionLabels, type MotionKind } from './mover';
import {
  applyRotationAndScale,
  centreOrigin,
  duplicateObject,
  joinObjects,
  makeProp,
  separateObject,
} from './objects';
import { selectPartUnderPointer } from './select-tool';
import { startDuplicate, startGrowth, startMotion } from './steering';

type Place = Pick<Action, 'menu' | 'group' | 'submenu'>;
const within = (place: Place, actions: Action[]): Action[] =>
  actions.map((action) => ({ ...action, ...place }));

const isIdle = (): boolean => !operating.value;

/** On a figure it stays enabled, so that choosing it can say why not. */
function onObject(label: string, run: (object: FreeMesh) => unknown, shortcut?: Action['shortcut']): Action {
  return {
    label,
    shortcut,
    enabled: isIdle,
    run: () => (useEditor().object ? run(useEditor().object!) : offerFreeCopy()),
  };
}

function onSelection(label: string, run: () => unknown, shortcut?: Action['shortcut']): Action {
  const enabled = (): boolean =>
    isIdle() && (!useEditor().object || useEditor().selection.members.length > 0);
  return { ...onObject(label, run, shortcut), enabled };
}

const editing = (label: string, name: OperationName, shortcut?: Action['shortcut']): Action =>
  onSelection(label, () => operate(label, name), shortcut);

const whole = (
  label: string,
  name: OperationName,
  shortcut?: string,
  amount?: (object: FreeMesh) => number,
): Action => onObject(label, (object) => operate(label, name, amount?.(object)), shortcut);

export const modeActions: Action[] = (
  [
    ['vertex', 'Vertices', Dot],
    ['edge', 'Edges', Slash],
    ['face', 'Faces', Square],
    ['object', 'Objects', Box],
  ] as const
).map(([mode, label, icon], index) => ({
  label,
  icon,
  shortcut: `Digit${index + 1}`,
  checked: () => useEditor().mode === mode,
  enabled: isIdle,
  run: () => useEditor().setMode(mode satisfies SelectionMode),
}));

export const switchActions: Action[] = (
  [
    ['through', 'Select through', Layers2, 'Alt+Z'],
    ['soft', 'Soft falloff', CircleDot, 'O'],
    ['symmetric', 'Move symmetrically in X', FlipHorizontal2, 'Shift+X'],
  ] as const
).map(([option, label, icon, shortcut]) => ({
  label,
  icon,
  shortcut,
  checked: () => useEditor().options[option],
  run: () => (useEditor().options[option] = !useEditor().options[option]),
}));

function choosing(
  label: string,
  shortcut: Action['shortcut'],
  choose: (mesh: PolygonMesh, selection: selecting.Selection) => selecting.Selection,
): Action {
  return {
    label,
    shortcut,
    enabled: () => useEditor().mesh !== undefined && isIdle(),
    run: () => useEditor().select(choose(useEditor().mesh!, useEditor().selection)),
  };
}

const selectActions = [
  choosing('Select all', ['A', 'Mod+A'], (mesh, { kind }) => selecting.selectAll(mesh, kind)),
  choosing('Select none', 'Alt+A', (_, { kind }) => selecting.nothing(kind)),
  choosing('Invert selection', 'Mod+I', selecting.invertSelection),
  choosing('Grow selection', [']', 'Mod+=', 'Mod+NumpadAdd'], selecting.growSelection),
  choosing('Shrink selection', ['[', 'Mod+-'], selecting.shrinkSelection),
  choosing('Select linked', 'Mod+L', selecting.selectLinked),
];

function frameElements(): void {
  const { mesh, selection, object } = useEditor();
  const points = mesh
    ? selecting.selected(mesh, selection, 'vertex').map((vertex) => vertexPoint(mesh, vertex))
    : [];
  const bounds = new Box3().setFromPoints(points).expandByScalar(0.01 / (object?.scale ?? 1));
  useViewport().frame(points.length ? bounds.applyMatrix4(matrixOf(object!)) : object?.id);
}

function makeFaceOfSelection(): void {
  const { mesh, selection, object, apply } = useEditor();
  const towards = useViewport()
    .camera.getWorldDirection(new Vector3())
    .negate()
    .applyQuaternion(orientationOf(object!).invert());
  const edit = attempt(() => makeFace(mesh!, selection, towards));
  if (edit) apply('Make face', object!.id, edit);
}

export const buildActions: Action[] = [
  onSelection('Extrude', () => startGrowth('Extrude', 'click'), 'E'),
  onSelection('Inset', () => startGrowth('Inset', 'click'), 'I'),
  onSelection('Bevel', () => startGrowth('Bevel', 'click'), 'Mod+B'),
  editing('Bridge', 'bridge', 'Alt+B'),
  onSelection('Make face', makeFaceOfSelection, 'F'),
];

export const cutActions: Action[] = [
  editing('Split', 'split', 'Y'),
  editing('Connect', 'connect', 'J'),
  editing('Poke', 'poke', 'Alt+P'),
  editing('Flip edge', 'flipEdge', 'Alt+R'),
];

export const smoothAction = editing('Smooth', 'smooth', 'Alt+V');

export const removeActions: Action[] = [
  editing('Collapse', 'collapse', 'C'),
  editing('Weld', 'weld', 'M'),
  editing('Dissolve', 'dissolve', 'Mod+X'),
  editing('Delete', 'delete', ['X', 'Delete', 'Backspace']),
];

/** The voxel size that the chosen resolution gives a mesh of this size. */
export const voxelSizeOf = (size: Iterable<number>): number =>
  Math.max(...size) / Math.round(useEditor().options.resolution);

export const meshActions = {
  subdivide: whole('Subdivide', 'subdivide', 'Alt+S'),
  subdivideFlat: whole('Subdivide flat', 'subdivideFlat', 'Shift+Alt+S'),
  decimate: whole('Decimate', 'decimate', 'Alt+X', () => useEditor().options.keptShare),
  remesh: whole('Remesh', 'remesh', 'Shift+Alt+R', (object) =>
    voxelSizeOf(new Box3().setFromArray(meshOf(object).positions).getSize(new Vector3())),
  ),
  unwrap: whole('Unwrap', 'unwrap', 'U'),
  fillHoles: whole('Fill holes', 'fillHoles', 'Shift+Alt+F'),
  weld: whole(
    'Weld by distance',
    'weldByDistance',
    'Shift+M',
    ({ scale }) => useEditor().options.weldDistance / scale,
  ),
  repair: whole('Repair', 'repair'),
  outwards: whole('Turn normals outwards', 'turnOutwards', 'Shift+N'),
};

export const propAction = onObject('Make a prop', makeProp);

function objectActions(): Action[] {
  const { object } = useEditor();
  const others = useDocument().scene.meshes.filter(({ id }) => id !== object?.id);
  const shown = others.filter(({ hidden }) => !hidden);
  const joining = (label: string, chosen: FreeMesh[], shortcut?: string): Action => ({
    ...onObject(label, (into) => joinObjects(into, chosen), shortcut),
    enabled: () => isIdle() && chosen.length > 0,
  });
  return [
    ...within({ submenu: 'Join' }, [
      joining('Join all meshes that show', shown, 'Mod+J'),
      ...others.map((other) => joining(`Join with ${other.name}`, [other])),
    ]),
    ...within({ submenu: 'Separate' }, [
      onSelection(
        'Separate selection',
        () => separateObject(object!, (mesh) => separateSelected(mesh, useEditor().selection)),
        useEditor().open ? 'P' : undefined,
      ),
      onObject('Separate loose parts', (parted) => separateObject(parted, separateParts), 'Shift+P'),
    ]),
    ...within({ submenu: 'Origin' }, [
      onObject('Centre the origin', centreOrigin),
      onObject('Apply rotation and scale', applyRotationAndScale),
    ]),
    propAction,
  ];
}

/** What applies to a whole mesh, and so in both modes. */
function wholeMeshActions(): Action[] {
  const { subdivide, subdivideFlat, decimate, remesh, unwrap, fillHoles, weld, repair, outwards } =
    meshActions;
  const { open, object } = useEditor();
  return [
    ...within({ menu: 'Mesh', group: 'whole' }, [
      ...within({ submenu: 'Resample' }, [
        subdivide,
        subdivideFlat,
        decimate,
        open ? remesh : { ...remesh, shortcut: ['Mod+R', 'R'] },
      ]),
      ...within({ submenu: 'Clean up' }, [
        fillHoles,
        weld,
        repair,
        outwards,
        whole('Flip normals', 'flipNormals', 'Shift+Alt+N'),
      ]),
      ...within({ submenu: 'Mirror' }, [
        whole('Symmetrise from +X', 'symmetrise', 'Mod+Shift+X', () => 1),
        whole('Symmetrise from −X', 'symmetrise', undefined, () => -1),
        ...[0, 1, 2].map((axis) =>
          whole(`Mirror in ${'XYZ'[axis]}`, 'mirror', axis ? undefined : 'Mod+M', () => axis),
        ),
      ]),
      unwrap,
    ]),
    ...within({ menu: 'Mesh', group: 'object' }, objectActions()),
    ...(object ? meshFormats : []).map((format): Action => ({
      label: `${object!.name} alone (.${format})`,
      menu: 'File',
      group: 'exchange',
      submenu: 'Export mesh',
      run: () => exportAs(format, object),
    })),
  ];
}

const revealAction: Action = {
  ...whole('Reveal faces', 'reveal', 'Alt+H'),
  enabled: () => isIdle() && useEditor().object?.mesh.hiddenFaces !== undefined,
};

function modelActions(): Action[] {
  const motions = Object.entries({ translate: 'G', rotate: 'R', scale: 'S' }).map(([kind, shortcut]) => ({
    ...onObject(motionLabels[kind as MotionKind], () => startMotion(kind as MotionKind), shortcut),
    enabled: () =>
      isIdle() &&
      (!useEditor().object || useEditor().mode === 'object' || useEditor().selection.members.length > 0),
  }));
  const common = [
    ...within({ menu: 'Select', group: 'modes' }, modeActions),
    ...within({ menu: 'Mesh', group: 'move', submenu: 'Transform' }, motions),
    { label: 'Frame what is selected', shortcut: ['.', 'NumpadDecimal'], run: frameElements },
  ];
  if (useEditor().mode === 'object') {
    const duplicate = (object: FreeMesh): void => {
      duplicateObject(object);
      if (currentPivot()) startMotion('translate');
    };
    return [...common, { ...onObject('Duplicate', duplicate, 'Shift+D'), menu: 'Mesh', group: 'move' }];
  }
  if (useEditor().yields) return common;
  const [through, ...moving] = switchActions;
  return [
    ...common,
    ...(stops.value.length ? [{ label: 'Finish the face', shortcut: ['Enter', 'F'], run: finishStops }] : []),
    ...within({ menu: 'Select', group: 'select' }, [...selectActions, through]),
    { label: 'Select the part under the pointer', shortcut: 'L', run: selectPartUnderPointer },
    ...within({ menu: 'Select', group: 'hide' }, [
      editing('Hide selected', 'hide', 'H'),
      editing('Isolate selected', 'isolate', 'Shift+H'),
    ]),
    ...within({ menu: 'Mesh', group: 'move', submenu: 'Transform' }, [smoothAction, ...moving]),
    ...within({ menu: 'Mesh', group: 'move' }, [
      onSelection('Duplicate', startDuplicate, 'Shift+D'),
      ...buildActions,
    ]),
    ...within({ menu: 'Mesh', group: 'edit', submenu: 'Cut' }, [
      ...cutActions,
      whole('Triangulate', 'triangulate', 'Shift+T'),
    ]),
    ...within({ menu: 'Mesh', group: 'edit', submenu: 'Merge and remove' }, removeActions),
  ];
}

export function modellingActions(): Action[] {
  const { open } = useEditor();
  const actions: Action[] = [
    ...(open ? modelActions() : []),
    ...wholeMeshActions(),
    { ...revealAction, menu: open ? 'Select' : 'Mesh', group: 'hide' },
  ];
  // A key that is pressed in mid-drag must not change the mesh under the tool.
  return actions.map((action) => ({ ...action, run: () => useViewport().toolIsDragging || action.run() }));
}

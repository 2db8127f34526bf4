import { ZoomIn } from '@lucide/vue';
import { replaceBody } from '../../../src-core/body/commands';
import { meshRecipe } from '../../../src-core/body/recipe';
import { standMesh } from '../../../src-core/body/stand-mesh';
import { triangulate } from '../../../src-core/geometry/triangulate-polygons';
import { addFreeMesh, changeFreeMesh, startDynamicTopology } from '../../../src-core/sculpt/commands';
import { createFreeMesh, placedMeshOf } from '../../../src-core/sculpt/free-mesh';
import { ask } from '../../shell/dialogs/ask';
import type { Action } from '../../shell/workspace';
import { useDocument } from '../../stores/document';
import { useNotices } from '../../stores/notices';
import { useSelection } from '../../stores/selection';
import { bodyWorker } from '../../body-worker';
import { useViewport } from '../../viewport/use-viewport';
import { adjust, setRadius } from './adjusting';
import { useBrushOptions } from './brush-options';
import { keyPreset } from './keys';
import { editMask } from './sculpting';
import { useSubject } from './subject';

/** A copy stands this far to the figure's left, clear of its hands. */
const BESIDE = 1.3;

export const magnifierAction: Action = {
  label: 'Magnifier',
  menu: 'View',
  group: 'frame',
  icon: ZoomIn,
  shortcut: 'Z',
  checked: () => useViewport().magnifier.lens.value !== undefined,
  enabled: () => !useViewport().toolIsDragging,
  run: () => useViewport().magnifier.setZoom(magnifierAction.checked!() ? undefined : useBrushOptions().zoom),
};

export const maskActions: Action[] = [
  { label: 'Clear mask', shortcut: 'Alt+M', run: () => editMask('Clear mask', () => 0) },
  { label: 'Invert mask', shortcut: 'Mod+I', run: () => editMask('Invert mask', (value) => 1 - value) },
].map((action) => ({ ...action, enabled: () => (useSubject().mesh ?? useSubject().recipe) !== undefined }));

export const dynamicTopologyAction: Action = {
  label: 'Dynamic topology',
  shortcut: 'Mod+D',
  enabled: () => useSubject().mesh !== undefined,
  checked: () => useSubject().mesh?.dynamicTopology === true,
  async run() {
    const { id, name, mesh, texture, dynamicTopology } = useSubject().mesh!;
    if (dynamicTopology)
      return useDocument().execute(changeFreeMesh('Stop dynamic topology', id, { dynamicTopology: false }));
    const losses = [
      mesh.uvs && `its UVs${texture ? ', on which its texture lies,' : ''} are discarded`,
      mesh.faceStarts && 'its quads are cut into triangles',
    ].filter(Boolean);
    const message = `It works on triangles alone, so for ${name} ${losses.join(' and ')}. Undo brings them back.`;
    if (losses.length && !(await ask('Use dynamic topology?', message, ['Continue']))) return;
    useDocument().execute(startDynamicTopology(id));
  },
};

export const copyFigureAction: Action = {
  label: 'Copy as a free mesh',
  enabled: () => useSubject().built !== undefined,
  async run() {
    const { name, body, pose } = useSubject().character!;
    const object = createFreeMesh(`${name} copy`, await bodyWorker().skinMesh(body, pose), [BESIDE, 0, 0]);
    useDocument().execute(addFreeMesh('Copy as a free mesh', object));
    useSelection().select({ kind: 'mesh', id: object.id });
    useViewport().frame(object.id);
  },
};

export const useAsBodyAction: Action = {
  label: 'Use as the figure’s body',
  enabled: () => useSubject().mesh !== undefined && useSelection().character !== undefined,
  async run() {
    const [object, character] = [useSubject().mesh!, useSelection().character!];
    const losses = `${character.name} will be a plain mesh, without sliders, pose, sculpt layers or skin. Undo brings them back.`;
    if (
      character.body.kind !== 'mesh' &&
      !(await ask(`Use ${object.name} as the body?`, losses, ['Continue']))
    )
      return;
    // Not where it stands, since a copy of the figure is put beside it.
    const turned = triangulate(placedMeshOf({ ...object, position: [0, 0, 0] }));
    const { mesh, changes } = standMesh(turned, object.name);
    useDocument().execute(replaceBody('Use mesh as body', character.id, meshRecipe(mesh)));
    useNotices().inform(
      `${character.name} now has the body of ${object.name}`,
      changes.length ? `It was ${changes.join(' and ')}.` : undefined,
    );
  },
};

function brushActions(): Action[] {
  const [keys, options, viewport] = [keyPreset(), useBrushOptions(), useViewport()];
  const idle = (): boolean => !viewport.toolIsDragging;
  const views: Action[] = [
    {
      label: 'Frame the sculpt',
      shortcut: keys.views.frame,
      run: () => viewport.frame(useSubject().item?.id),
    },
    { label: 'Look from the front', shortcut: keys.views.front, run: () => viewport.setView('front') },
    { label: 'Look from the left', shortcut: keys.views.left, run: () => viewport.setView('left') },
  ];
  return [
    { label: 'Set brush radius', shortcut: keys.radius, enabled: idle, run: () => adjust('radius') },
    { label: 'Set brush strength', shortcut: keys.strength, enabled: idle, run: () => adjust('strength') },
    { label: 'Smaller brush', shortcut: '[', run: () => setRadius(options.radius / 1.15) },
    { label: 'Larger brush', shortcut: ']', run: () => setRadius(options.radius * 1.15) },
    {
      label: 'X symmetry',
      shortcut: 'Shift+X',
      checked: () => options.shared.symmetry,
      run: () => (options.shared.symmetry = !options.shared.symmetry),
    },
    ...maskActions,
    ...views.filter(({ shortcut }) => shortcut),
  ];
}

export function sculptActions(): Action[] {
  return [
    ...(useBrushOptions().brush ? brushActions() : []),
    magnifierAction,
    dynamicTopologyAction,
    copyFigureAction,
    useAsBodyAction,
  ];
}

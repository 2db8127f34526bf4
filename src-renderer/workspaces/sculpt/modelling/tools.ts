import {
  ArrowUpFromLine,
  Lasso,
  Move,
  PenTool,
  Rotate3d,
  Scaling,
  Slice,
  SquareDashedMousePointer,
  SquareSplitHorizontal,
  SquareSquare,
} from '@lucide/vue';
import { selected } from '../../../../src-core/modelling/selection';
import type { Hint, Tool } from '../../../shell/workspace';
import type { ViewportTool } from '../../../viewport/tool';
import { useViewport } from '../../../viewport/use-viewport';
import { useSubject } from '../subject';
import { buildTool, dropStops } from './build-tool';
import { knifeTool, loopCutTool } from './cut-tools';
import { useEditor } from './editor';
import { gizmoOnSelection } from './gizmo-tool';
import { offerFreeCopy } from './jobs';
import type { MotionKind } from './mover';
import { elementAt } from './picking';
import { selectByClick, selectTool } from './select-tool';
import { startGrowth } from './steering';

const hints = (entries: Record<string, string>): Hint[] =>
  Object.entries(entries).map(([input, does]) => ({ input, does }));
const selecting = { Shift: 'Add', Ctrl: 'Take away', 'Alt+click': 'Loop', 'Alt+drag': 'Orbit' };

/** On a figure, a tool that changes polygons says why it cannot. */
function guarded(tool: ViewportTool): ViewportTool {
  return {
    ...tool,
    click(event) {
      const hit = useEditor().object ? undefined : useViewport().pick(event.ray);
      if (!hit || hit.id !== useSubject().character?.id) return tool.click?.(event) ?? false;
      void offerFreeCopy();
      return true;
    },
  };
}

/** A drag from a face grows the selection if it is part of it, and otherwise that face. */
function growthTool(label: 'Extrude' | 'Inset'): ViewportTool {
  const { hover, leave, click } = selectTool('box');
  return {
    hover,
    leave,
    click,
    down(event) {
      const { mesh, selection, select } = useEditor();
      if (!mesh || event.altKey || event.shiftKey || event.ctrlKey) return false;
      const face = elementAt(mesh, 'face', event);
      const edge = label === 'Extrude' && selection.kind !== 'face' ? elementAt(mesh, 'edge', event) : -1;
      const isHeld =
        selected(mesh, selection, 'face').includes(face) || selected(mesh, selection, 'edge').includes(edge);
      if (face < 0 && edge < 0) return false;
      if (!isHeld && selection.kind === 'edge' && edge >= 0) selectByClick(event);
      else if (!isHeld) select({ kind: 'face', members: face < 0 ? [] : [face] });
      return startGrowth(label, 'release');
    },
  };
}

type Look = Omit<Tool, 'mode' | 'activate'>;

function modelTool(look: Look, make: () => ViewportTool, gizmo?: MotionKind): Tool {
  return {
    ...look,
    mode: 'model',
    activate() {
      const viewport = useViewport();
      viewport.setTool(make());
      const release = gizmo && gizmoOnSelection(gizmo);
      return () => {
        release?.();
        viewport.setTool(null);
        dropStops();
      };
    },
  };
}

/** These need elements to work on, so they leave Object mode. */
const editingTool = (look: Look, make: () => ViewportTool): Tool =>
  modelTool(look, () => {
    if (useEditor().mode === 'object') useEditor().setMode('face');
    return guarded(make());
  });

const gizmoTool = (kind: MotionKind, look: Omit<Look, 'id' | 'hints'>): Tool =>
  modelTool(
    {
      ...look,
      id: `model-${kind}`,
      hints: hints({ 'Drag a handle': look.label, O: 'Soft falloff', Click: 'Select', ...selecting }),
    },
    () => selectTool('box'),
    kind,
  );

export const modelTools: Tool[] = [
  modelTool(
    {
      id: 'model-select',
      label: 'Select box',
      icon: SquareDashedMousePointer,
      shortcut: 'B',
      hints: hints({
        Click: 'Select',
        Drag: 'Box',
        ...selecting,
        'G R S': 'Move, rotate, scale',
        E: 'Extrude',
      }),
    },
    () => selectTool('box'),
  ),
  modelTool(
    {
      id: 'model-lasso',
      label: 'Select lasso',
      icon: Lasso,
      shortcut: 'Shift+B',
      hints: hints({ Click: 'Select', Drag: 'Lasso', ...selecting }),
    },
    () => selectTool('lasso'),
  ),
  gizmoTool('translate', {
    label: 'Move',
    icon: Move,
    shortcut: 'Shift+G',
    help: 'G moves at once, with any tool.',
  }),
  gizmoTool('rotate', {
    label: 'Rotate',
    icon: Rotate3d,
    shortcut: 'Shift+R',
    help: 'R rotates at once, with any tool.',
  }),
  gizmoTool('scale', {
    label: 'Scale',
    icon: Scaling,
    shortcut: 'Shift+S',
    help: 'S scales at once, with any tool.',
  }),
  editingTool(
    {
      id: 'model-extrude',
      label: 'Extrude',
      icon: ArrowUpFromLine,
      shortcut: 'Shift+E',
      help: 'Pull faces out, or a rim on. E does so at once, with any tool.',
      hints: hints({ 'Drag a face': 'Extrude', 'Shift+click': 'Select more', 'Drag beside': 'Orbit' }),
    },
    () => growthTool('Extrude'),
  ),
  editingTool(
    {
      id: 'model-inset',
      label: 'Inset',
      icon: SquareSquare,
      shortcut: 'Shift+I',
      help: 'Put a frame of faces inside the outline of the selection. I does so at once, with any tool.',
      hints: hints({ 'Drag a face': 'Inset', 'Shift+click': 'Select more', 'Drag beside': 'Orbit' }),
    },
    () => growthTool('Inset'),
  ),
  editingTool(
    {
      id: 'model-loop-cut',
      label: 'Loop cut',
      icon: SquareSplitHorizontal,
      shortcut: 'Mod+R',
      help: 'Cut new edge loops through a strip of quads.',
      hints: hints({
        Click: 'Cut in the middle',
        Drag: 'Slide',
        'Wheel while pressed': 'More cuts',
        'Drag beside': 'Orbit',
      }),
    },
    () => loopCutTool,
  ),
  editingTool(
    {
      id: 'model-knife',
      label: 'Knife',
      icon: Slice,
      shortcut: 'K',
      help: 'Cut faces along a line, or put a vertex on an edge or in a face.',
      hints: hints({
        Drag: 'Cut',
        Click: 'Add a vertex',
        'Ctrl+click': 'In the middle',
        'Alt+drag': 'Orbit',
      }),
    },
    () => knifeTool,
  ),
  editingTool(
    {
      id: 'model-build',
      label: 'Build faces',
      icon: PenTool,
      shortcut: 'V',
      help: 'Click out a face, corner by corner. New corners stick to any surface under the pointer.',
      hints: hints({
        Click: 'Next corner',
        'Enter or first corner': 'Finish',
        Esc: 'Start again',
        Drag: 'Orbit',
      }),
    },
    () => buildTool,
  ),
];

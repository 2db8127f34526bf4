import { Vector3, type Vector2 } from 'three/webgpu';
import type { Gesture } from '../../../../src-core/document/history';
import { keepSetUp } from '../../../../src-core/face/commands';
import type { Region } from '../../../../src-core/face/face';
import {
  brushed,
  mirrored,
  withAnchors,
  withStiffness,
  withVertices,
} from '../../../../src-core/face/regions';
import { fromTriangles } from '../../../../src-core/geometry/polygon-mesh';
import { ScreenMesh } from '../../../../src-core/modelling/screen-mesh';
import { useDocument } from '../../../stores/document';
import { hitSurface } from '../../../viewport/drawable';
import type { ToolEvent, ViewportTool } from '../../../viewport/tool';
import { useViewport } from '../../../viewport/use-viewport';
import { placeOf } from '../../sculpt/modelling/picking';
import { useHead } from '../head';
import { useFaceSubject } from '../subject';
import { useRegionEditor } from './state';

type Shares = ReadonlyMap<number, number>;

const paints = {
  polygons: (region, shares, removes) => withVertices(region, shares.keys(), removes),
  anchors: (region, shares, removes) => withAnchors(region, shares.keys(), removes),
  stiffness: (region, shares, removes) =>
    withStiffness(region, shares, removes ? 0 : useRegionEditor().options.stiffness),
} satisfies Record<string, (region: Region, shares: Shares, removes: boolean) => Region>;

function paintCommand(paint: keyof typeof paints, shares: Shares, removes: boolean) {
  const { region, options } = useRegionEditor();
  const covered = options.mirror ? mirrored(useHead().placed!.head, shares) : shares;
  return keepSetUp(`Change a region's ${paint}`, useFaceSubject().id, {
    regions: [paints[paint](region!, covered, removes)],
  });
}

/** What the brush covers, if it is over the head. */
function under({ ray }: ToolEvent): Shares | undefined {
  const { surface, options } = useRegionEditor();
  const hit = surface && hitSurface(surface, ray);
  const radius = hit ? options.radius * useViewport().pixelSize(hit.position) : 0;
  return hit && brushed(surface, hit.triangle, new Vector3(...hit.position), radius);
}

/** Ctrl takes away. A drag that starts beside the head orbits. */
export function brushTool(paint: keyof typeof paints): ViewportTool {
  const editor = useRegionEditor();
  let gesture: Gesture | undefined;
  const hover = ({ clientX, clientY }: ToolEvent): void => {
    editor.outline = Array.from({ length: 32 }, (_, k) => ({
      x: clientX + editor.options.radius * Math.cos((k * Math.PI) / 16),
      y: clientY + editor.options.radius * Math.sin((k * Math.PI) / 16),
    }));
  };
  const move = (event: ToolEvent): void => {
    hover(event);
    const shares = new Map(
      event
        .coalesced()
        .slice(-4)
        .flatMap((each) => [...(under(each) ?? [])]),
    );
    if (shares.size) gesture?.update(paintCommand(paint, shares, event.ctrlKey));
  };
  return {
    cursor: 'crosshair',
    hover,
    leave: () => (editor.outline = []),
    down(event) {
      if (event.altKey || !under(event)) return false;
      if (!editor.region) editor.addRegion();
      gesture = useDocument().begin(`Paint ${paint}`);
      move(event);
      return true;
    },
    move,
    up: () => gesture?.commit(),
    cancel: () => gesture?.cancel(),
  };
}

export function lassoTool(): ViewportTool {
  const editor = useRegionEditor();
  let path: Vector2[] = [];
  const move = (event: ToolEvent): void => {
    path.push(placeOf(event));
    editor.outline = [...editor.outline, { x: event.clientX, y: event.clientY }];
  };
  return {
    cursor: 'crosshair',
    down(event) {
      if (event.altKey || !editor.surface) return false;
      [path, editor.outline] = [[], []];
      move(event);
      return true;
    },
    move,
    up({ ctrlKey }) {
      const [{ camera, element }, { surface }] = [useViewport(), editor];
      editor.outline = [];
      if (path.length < 3 || !surface) return;
      const screen = new ScreenMesh(fromTriangles(surface), {
        modelView: camera.matrixWorldInverse,
        projection: camera.projectionMatrix,
        width: element.clientWidth,
        height: element.clientHeight,
      });
      const corners = screen
        .within('face', path, false)
        .flatMap((face) => [...surface.triangles.subarray(face * 3, face * 3 + 3)]);
      if (!corners.length) return;
      if (!editor.region) editor.addRegion();
      useDocument().execute(paintCommand('polygons', new Map(corners.map((vertex) => [vertex, 1])), ctrlKey));
    },
    cancel: () => (editor.outline = []),
  };
}

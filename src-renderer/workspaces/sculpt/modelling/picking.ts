import { Ray, Vector2 } from 'three';
import { shallowRef } from 'vue';
import type { PolygonMesh } from '../../../../src-core/geometry/polygon-mesh';
import { ScreenMesh } from '../../../../src-core/modelling/screen-mesh';
import type { ElementKind } from '../../../../src-core/modelling/selection';
import { matrixOf } from '../../../../src-core/sculpt/free-mesh';
import { rayOf } from '../../../viewport/drawable';
import type { ToolEvent } from '../../../viewport/tool';
import { useViewport } from '../../../viewport/use-viewport';
import { useEditor } from './editor';

/** The box, lasso or cut that is being drawn, in the viewport's pixels. */
export const sketch = shallowRef<{ points: Vector2[]; closed: boolean }>();

/** How near the pointer must be to a vertex or an edge to pick it, in pixels. */
export const REACH = 24;
/** And to mean it rather than the face under it. */
export const CLOSE_REACH = 9;

let known: { screen: ScreenMesh; key: string } | undefined;

/** The mesh that is being edited, as the viewport now shows it. */
export function screenMesh(mesh: PolygonMesh): ScreenMesh {
  const { camera, element } = useViewport();
  const modelView = camera.matrixWorldInverse.clone().multiply(matrixOf(useEditor().object!));
  const [width, height] = [element.clientWidth, element.clientHeight];
  // The depth range changes with every frame, and moves nothing on the screen.
  const key = [modelView.elements, camera.projectionMatrix.elements[5], camera.type, width, height].join();
  if (known?.screen.mesh !== mesh || known.key !== key) {
    known = {
      key,
      screen: new ScreenMesh(mesh, { modelView, projection: camera.projectionMatrix.clone(), width, height }),
    };
  }
  return known.screen;
}

export function placeOf({ clientX, clientY }: { clientX: number; clientY: number }): Vector2 {
  const { left, top } = useViewport().element.getBoundingClientRect();
  return new Vector2(clientX - left, clientY - top);
}

/** A length on the screen, as the tools see it through the magnifier. */
export const unmagnified = (pixels: number): number =>
  pixels / (useViewport().magnifier.lens.value?.zoom ?? 1);

/** -1 if there is none within reach. */
export function elementAt(mesh: PolygonMesh, kind: ElementKind, event: ToolEvent, reach = REACH): number {
  const [screen, at] = [screenMesh(mesh), placeOf(event)];
  if (kind === 'face') return screen.faceAt(at);
  return screen[kind === 'edge' ? 'nearestEdge' : 'nearestVertex'](
    at,
    unmagnified(reach),
    useEditor().options.through,
  );
}

/** The pointer's ray in the frame of the mesh. */
export function localRay({ ray }: ToolEvent): Ray {
  const toMesh = matrixOf(useEditor().object!).invert();
  return rayOf(ray).applyMatrix4(toMesh);
}

import { Matrix4, Vector3 } from 'three';
import { anglesOf } from '../../../../src-core/body/pose';
import type { Gesture } from '../../../../src-core/document/history';
import { orientationOf } from '../../../../src-core/geometry/placement';
import {
  mirrorTwins,
  moveVertices,
  selectionCentre,
  softWeights,
  type Motion,
} from '../../../../src-core/modelling/transform';
import { transformMesh } from '../../../../src-core/modelling/parts';
import { changeFreeMesh } from '../../../../src-core/sculpt/commands';
import { matrixOf, type FreeMesh } from '../../../../src-core/sculpt/free-mesh';
import { useDocument } from '../../../stores/document';
import { meshOf, useEditor } from './editor';

export type MotionKind = 'translate' | 'rotate' | 'scale';
export const motionLabels: Record<MotionKind, string> = {
  translate: 'Move',
  rotate: 'Rotate',
  scale: 'Scale',
};

/** A move of the selection or of the whole object, as one undo step. */
export interface Mover {
  /** Since it began: translation and rotation in the scene's frame, and scale along the object's axes. */
  move(motion: Omit<Motion, 'pivot'>): void;
  end(how: 'commit' | 'cancel'): void;
}

/** What a move turns about, in the scene. Nothing if there is nothing to move. */
export function currentPivot(): Vector3 | undefined {
  const { open, object, mesh, mode, selection } = useEditor();
  if (!open || !object || object.hidden) return undefined;
  if (mode === 'object') return new Vector3(...object.position);
  return mesh && selection.members.length
    ? selectionCentre(mesh, selection).applyMatrix4(matrixOf(object))
    : undefined;
}

function objectMover(label: string, object: FreeMesh, gesture: Gesture): Mover['move'] {
  return ({ translation = new Vector3(), rotation, scale = new Vector3(1, 1, 1) }) => {
    const isEven = scale.x > 0 && scale.x === scale.y && scale.x === scale.z;
    gesture.update(
      changeFreeMesh(label, object.id, {
        position: translation
          .clone()
          .add(new Vector3(...object.position))
          .toArray(),
        rotation: rotation ? anglesOf(orientationOf(object).premultiply(rotation)) : object.rotation,
        scale: object.scale * (isEven ? scale.x : 1),
        ...(isEven && { mesh: object.mesh }),
      }),
    );
    // An object has one scale, so an uneven one goes into its vertices.
    if (isEven) return;
    useEditor().apply(
      label,
      object.id,
      { mesh: transformMesh(meshOf(object), new Matrix4().scale(scale)) },
      gesture.update,
    );
  };
}

function elementMover(label: string, object: FreeMesh, gesture: Gesture): Mover['move'] {
  const editor = useEditor();
  const { selection } = editor;
  const mesh = meshOf(object);
  const pivot = selectionCentre(mesh, selection);
  const [axes, back] = [orientationOf(object), orientationOf(object).invert()];
  let held: { softness: unknown; weights: Float32Array; twins?: Int32Array } | undefined;
  return ({ translation, rotation, scale }) => {
    // The wheel may change the falloff in mid-move.
    if (!held || held.softness !== JSON.stringify(editor.softness)) {
      const weights = (editor.heldWeights = softWeights(mesh, selection, editor.softness));
      const twins = editor.options.symmetric ? mirrorTwins(mesh, weights) : undefined;
      held = { softness: JSON.stringify(editor.softness), weights, twins };
    }
    const motion = {
      pivot,
      translation: translation?.clone().applyQuaternion(back).divideScalar(object.scale),
      rotation: rotation && back.clone().multiply(rotation).multiply(axes),
      scale,
    };
    editor.apply(
      label,
      object.id,
      { mesh: moveVertices(mesh, held.weights, motion, held.twins) },
      gesture.update,
    );
  };
}

export function beginMove(label: string, gesture = useDocument().begin(label)): Mover {
  const editor = useEditor();
  return {
    move: (editor.mode === 'object' ? objectMover : elementMover)(label, editor.object!, gesture),
    end(how) {
      gesture[how]();
      editor.heldWeights = undefined;
    },
  };
}

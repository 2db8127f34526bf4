import type { Command } from '../../../../src-core/document/command';
import { FigureTarget } from '../../../../src-core/sculpt/figure-target';
import { skinLevel } from '../../../../src-core/body/template/skin-levels';
import type { StrokeSettings } from '../../../../src-core/sculpt/settings';
import type { DabPainter } from '../../../../src-core/sculpt/stroke';
import type { SculptTarget } from '../../../../src-core/sculpt/target';
import { blankPaint } from '../../../../src-core/texture/canvas';
import { figureUvs } from '../../../../src-core/texture/corner-uvs';
import { TexturePainter } from '../../../../src-core/texture/painter';
import { changeTexture, USUAL_PAINT_SIZE } from '../../../../src-core/texture/texture';
import { useViewport } from '../../../viewport/use-viewport';
import { useSubject } from '../subject';

/** A stroke that goes into a texture. It ends as one on a `SculptTarget` does. */
export interface Painting extends Pick<SculptTarget, 'store' | 'revert'> {
  dab: DabPainter;
}

const knownUvs = new WeakMap<FigureTarget, Float32Array>();

function uvsOf(target: FigureTarget): Float32Array {
  const level = skinLevel(useSubject().built!.figure!.look, target.level);
  const uvs = knownUvs.get(target) ?? figureUvs(target.mesh, target.basis.order, level);
  knownUvs.set(target, uvs);
  return uvs;
}

/** The paint brush works on a figure's skin always, and on a free mesh's texture if it has one. Else it colours vertices. */
export function paintsTexture(): boolean {
  const { mesh, recipe } = useSubject();
  return mesh ? Boolean(mesh.texture && mesh.mesh.uvs) : recipe !== undefined;
}

/** `update` puts a command into the stroke's own undo step. */
export function beginPainting(
  target: SculptTarget,
  settings: StrokeSettings,
  update: (command: Command) => void,
): Painting {
  const [subject, { stage }] = [useSubject(), useViewport()];
  const { id, texture } = (subject.mesh ?? subject.character)!;
  if (!texture?.paint) update(changeTexture('Paint', id, { paint: blankPaint(USUAL_PAINT_SIZE) }));
  const canvas = stage.textures.canvasOf(id)!;
  const uvs = target instanceof FigureTarget ? uvsOf(target) : stage.freeMeshUvs(id)!;
  return {
    dab: new TexturePainter(canvas, target.mesh, uvs, settings).dab,
    revert: () => canvas.follow(),
    store(label) {
      const paint = canvas.store();
      return paint && changeTexture(label, id, { paint });
    },
  };
}

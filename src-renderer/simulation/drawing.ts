import type { Character } from '../../src-core/document/scene';
import { bodyKey } from '../../src-core/dressing/body-key';
import { appearanceOf } from '../../src-core/dressing/looks/appearance';
import { bindToSkin, cling } from '../../src-core/dressing/refitting/cling';
import type { FittingRoom } from '../../src-core/dressing/session/fitting-room';
import type { Worn } from '../../src-core/dressing/session/worn';
import { useDocument } from '../stores/document';
import { useBodies } from '../viewport/bodies';
import { useViewport } from '../viewport/use-viewport';

/** Gives the function that shows the room's garments in the viewport as they are now. */
export function garmentDrawing(room: FittingRoom): () => void {
  const [document, { bodies }, viewport] = [useDocument(), useBodies(), useViewport()];
  const drawn = new Map<string, unknown[]>();
  const bindings = new Map<string, Uint32Array>();

  /** The body follows a slider sooner than its clothes can be refitted. Meanwhile they are drawn clinging to it. */
  function skinsApart(
    { id }: Character,
    { garment, wornOn }: Worn,
  ): [Float32Array, Float32Array] | undefined {
    const shown = bodies.value.get(id);
    const fitted = room.skinOf(id, wornOn.body);
    if (!shown || !fitted || garment.inAir || bodyKey(shown.recipe) === bodyKey(wornOn.body))
      return undefined;
    const drawnSkin = (shown.figure?.mesh ?? shown.posed).positions;
    return fitted.length === drawnSkin.length ? [fitted, drawnSkin] : undefined;
  }

  function draw(character: Character, worn: Worn): void {
    const { id } = worn.garment;
    const appearance = appearanceOf(worn.garment, worn);
    const { mesh, stage } = worn;
    const skins = skinsApart(character, worn);
    const look = [mesh, worn.positions, stage, appearance, skins?.[1]];
    if (drawn.get(id)?.every((part, index) => part === look[index])) return;
    drawn.set(id, look);

    let { positions } = worn;
    if (skins) {
      if (bindings.get(id)?.length !== positions.length / 3)
        bindings.set(id, bindToSkin(positions, skins[0]));
      positions = cling(positions, bindings.get(id)!, ...skins);
    } else if (!document.openGesture()) bindings.delete(id);
    viewport.garments.set(id, {
      mesh,
      positions,
      appearance,
      sewn: stage === 'sewn',
    });
  }

  let inAir = 0;
  return () => {
    for (const id of [...drawn.keys()].filter((each) => !room.worn.has(each))) {
      drawn.delete(id);
      bindings.delete(id);
      viewport.garments.remove(id);
    }
    for (const character of document.scene.characters) {
      for (const worn of character.garments.flatMap(({ id }) => room.worn.get(id) ?? []))
        draw(character, worn);
    }
    // A garment sewn beside the figure would start outside the view.
    const before = inAir;
    inAir = [...room.worn.values()].filter(({ garment }) => garment.inAir).length;
    if (inAir > before) viewport.frame();
    // A hood's panels start above the head.
    if ([...room.worn.values()].some(({ stage }) => stage === 'arranging')) viewport.keepInView();
  };
}

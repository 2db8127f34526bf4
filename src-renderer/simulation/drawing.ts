import type { Body, Skeleton } from '../../src-core/body/body';
import { CrossSections, type Binding } from '../../src-core/body/cross-sections';
import type { Character } from '../../src-core/document/scene';
import { bodyKey, poseKey } from '../../src-core/dressing/body-key';
import { carryCloth } from '../../src-core/dressing/carrying';
import { appearanceOf } from '../../src-core/dressing/looks/appearance';
import { bindToSkin, cling } from '../../src-core/dressing/refitting/cling';
import type { FittingRoom } from '../../src-core/dressing/session/fitting-room';
import type { Worn } from '../../src-core/dressing/session/worn';
import { sameItems } from '../../src-core/same-items';
import { useDocument } from '../stores/document';
import { builtScene, useBodies } from '../viewport/bodies';
import { useViewport } from '../viewport/use-viewport';

const sections = new WeakMap<Body, CrossSections>();
const bound = new WeakMap<Skeleton, { body: Body; binding: Binding }>();

/** A garment's weights, on the joints of the body that is drawn. */
function bindingOf(weights: Skeleton, body: Body): Binding {
  if (!sections.has(body)) sections.set(body, new CrossSections(body.surface(), body.skeleton!));
  if (bound.get(weights)?.body !== body)
    bound.set(weights, {
      body,
      binding: sections.get(body)!.bind({ ...weights, joints: body.skeleton!.joints }),
    });
  return bound.get(weights)!.binding;
}

/** Gives the function that shows the room's garments in the viewport as they are now. */
export function garmentDrawing(room: FittingRoom): () => void {
  const [document, { bodies }, viewport] = [useDocument(), useBodies(), useViewport()];
  const drawn = new Map<string, unknown[]>();
  const bindings = new Map<string, Uint32Array>();

  /** The body follows a slider sooner than its clothes can be refitted. Meanwhile they are drawn clinging to it. */
  function skinsApart(
    { id }: Character,
    { garment, wornOn }: Worn,
    carried: boolean,
  ): [Float32Array, Float32Array] | undefined {
    const shown = bodies.value.get(id);
    const fitted = room.skinOf(id, wornOn.body);
    if (!shown || !fitted || garment.inAir || bodyKey(shown.recipe) === bodyKey(wornOn.body))
      return undefined;
    const drawnSkin = (carried ? shown.body.surface(wornOn.pose) : (shown.figure?.mesh ?? shown.posed))
      .positions;
    return fitted.length === drawnSkin.length ? [fitted, drawnSkin] : undefined;
  }

  function draw(character: Character, worn: Worn): void {
    const { id } = worn.garment;
    const appearance = appearanceOf(worn.garment, worn);
    const { mesh, stage } = worn;
    const shown = bodies.value.get(character.id);
    const offered = room.carriageOf(character, worn, builtScene.value?.timeline.time);
    const carriage =
      offered?.weights.joints.length === shown?.body.skeleton?.joints.length ? offered : undefined;
    const skins = skinsApart(character, worn, carriage !== undefined);
    let { positions } = carriage ?? worn;
    const lags = carriage && shown && poseKey(carriage.pose) !== poseKey(shown.drawnPose);
    // Carrying takes longer than a frame of cloth that only creeps, so those would queue up without end.
    const source = lags ? [carriage.pose, shown.drawnPose] : [positions, undefined];
    const look = [mesh, ...source, stage, appearance, skins?.[1]];
    if (sameItems(look, drawn.get(id))) return;
    drawn.set(id, look);

    if (skins) {
      if (bindings.get(id)?.length !== positions.length / 3)
        bindings.set(id, bindToSkin(positions, skins[0]));
      positions = cling(positions, bindings.get(id)!, ...skins);
    } else if (!document.openGesture()) bindings.delete(id);
    // On the timeline the figure never waits for the solver, so its clothes are drawn where they are going.
    if (lags)
      positions = carryCloth(
        positions,
        bindingOf(carriage.weights, shown.body),
        shown.body,
        carriage.pose,
        shown.drawnPose,
      );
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

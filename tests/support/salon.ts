import { Vector3 } from 'three';
import { buildBody } from '../../src-core/body/build-body';
import { defaultRecipe } from '../../src-core/body/recipe';
import { createCharacter } from '../../src-core/document/scene';
import { Surface } from '../../src-core/geometry/surface';
import type { Style } from '../../src-core/hair/groom';
import { settingOf } from '../../src-core/hair/on-character';
import { Salon } from '../../src-core/hair/salon';
import { libraryGroom } from '../../src-core/hair/styles';
import { testPlatform } from './platform';

/** A bare figure, ready for hair. */
export async function sitter(recipe = defaultRecipe(), platform = testPlatform) {
  const setting = await settingOf(createCharacter('Figure', recipe), platform);
  const skin = (await buildBody(recipe, platform)).surface();
  const open = (style: Style) => Salon.open(platform, style, setting);
  const surface = new Surface(skin);
  const { scalp } = setting.head;
  const centre = new Vector3(...scalp.centre);
  return {
    setting,
    scalp,
    centre,
    skin,
    open,
    /** A library style, with the guides that it has at rest. */
    async settled(name: string) {
      const salon = await open(libraryGroom(name));
      salon.settle();
      return { ...libraryGroom(name), guides: salon.pack() };
    },
    /** How deep the deepest point of any guide is in the head's own mesh, which the solver never sees. */
    depthInHead(points: Float32Array) {
      let deepest = 0;
      for (let index = 0; index < points.length / 3; index++) {
        const point = new Vector3().fromArray(points, 3 * index);
        if (!(index % 17) || point.y < centre.y - 0.13) continue;
        if (surface.contains(point)) deepest = Math.max(deepest, surface.nearest(point)!.distance);
      }
      return deepest;
    },
  };
}

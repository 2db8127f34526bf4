import type { Prop } from '../document/prop';
import type { Character, Scene } from '../document/scene';
import { hiddenIds } from '../document/visibility';
import type { Drape, Garment } from '../dressing/garment';
import type { FreeMesh } from '../sculpt/free-mesh';

export interface NamedGarment {
  name: string;
  garment: Garment;
  drape: Drape;
}

/** What an export or a picture shows of a scene, each thing with its name in the file. */
export interface Exhibits {
  /** `hairNames` has those of the grooms and the card hair, by their ids. */
  characters: {
    name: string;
    character: Character;
    garments: NamedGarment[];
    hairNames: Map<string, string>;
  }[];
  props: { name: string; prop: Prop }[];
  meshes: { name: string; object: FreeMesh }[];
  /** Garments that are left out because they have not been sewn yet. */
  unsewn: Garment[];
}

/** The names are `body`, `garment_…`, `hair_…`, `prop_…` and `mesh_…`, with a number after any that repeats. */
export function exhibitsOf(scene: Scene): Exhibits {
  const hidden = hiddenIds(scene);
  const shown = <Item extends { id: string }>(items: Item[]): Item[] =>
    items.filter(({ id }) => !hidden.has(id));
  const taken = new Set<string>();
  const nameFor = (...words: string[]): string => {
    const wanted = words.join('_').replace(/[^\p{L}\p{N}-]+/gu, '_');
    let name = wanted;
    for (let count = 2; taken.has(name); count++) name = `${wanted}_${count}`;
    taken.add(name);
    return name;
  };
  return {
    characters: shown(scene.characters).map((character) => ({
      name: nameFor('body'),
      character,
      garments: shown(character.garments).flatMap((garment) =>
        garment.drape ? [{ name: nameFor('garment', garment.name), garment, drape: garment.drape }] : [],
      ),
      hairNames: new Map(
        shown([...(character.grooms ?? []), ...(character.cardHair ?? [])]).map(({ id, name }) => [
          id,
          nameFor('hair', name),
        ]),
      ),
    })),
    props: shown(scene.props).map((prop) => ({ name: nameFor('prop', prop.name), prop })),
    meshes: shown(scene.meshes)
      .filter(({ mesh }) => mesh.corners.length)
      .map((object) => ({ name: nameFor('mesh', object.name), object })),
    unsewn: shown(scene.characters.flatMap(({ garments }) => garments)).filter(({ drape }) => !drape),
  };
}

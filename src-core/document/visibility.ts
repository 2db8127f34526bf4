import type { Scene } from './scene';

/** What is neither drawn nor exported. A hidden character takes its garments and hair along. */
export function hiddenIds({ characters, props, meshes }: Scene): Set<string> {
  const hidden = [
    ...[...props, ...meshes].filter((object) => object.hidden),
    ...characters.filter((character) => character.hidden),
    ...characters.flatMap((wearer) =>
      [...wearer.garments, ...(wearer.grooms ?? []), ...(wearer.cardHair ?? [])].filter(
        (worn) => worn.hidden || wearer.hidden,
      ),
    ),
  ];
  return new Set(hidden.map(({ id }) => id));
}

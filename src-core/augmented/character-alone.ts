import type { Scene } from '../document/scene';

/** Hides all but one character and the props that its strips name. The other props stay, as its motion may avoid them. */
export function characterAlone(scene: Scene, id: string): Scene {
  const strips = scene.timeline.tracks
    .filter(({ character }) => character === id)
    .flatMap(({ strips }) => strips);
  const named = new Set<unknown>(strips.flatMap(({ source }) => Object.values(source)));
  return {
    ...scene,
    characters: scene.characters.filter((each) => each.id === id).map((each) => ({ ...each, hidden: false })),
    props: scene.props.map((prop) => (named.has(prop.id) ? prop : { ...prop, hidden: true })),
    meshes: [],
  };
}

import {
  Box,
  Cable,
  Circle,
  Cylinder,
  Image,
  Layers,
  PersonStanding,
  Pin,
  Pyramid,
  Scissors,
  Shapes,
  Shirt,
} from '@lucide/vue';
import type { Scene } from '../../src-core/document/scene';
import type { OutlineEntry, Workspace } from './workspace';

export interface OutlineNode extends OutlineEntry {
  key: string;
  hidden?: boolean;
  children: OutlineNode[];
}

const propIcons = { sphere: Circle, box: Box, cylinder: Cylinder, mesh: Shapes };

/** The scene as the outliner lists it. */
export function outlineOf(scene: Scene, workspaces: readonly Workspace[]): OutlineNode[] {
  const node = (entry: OutlineEntry & { hidden?: boolean }, own: OutlineNode[] = []): OutlineNode => {
    const key = JSON.stringify(entry.item);
    const contributed = workspaces.flatMap((workspace) => workspace.outline?.(entry.item) ?? []);
    return { ...entry, key, children: [...own, ...contributed.map((child) => node(child))] };
  };
  return [
    ...scene.characters.map(({ id, name, hidden, garments, grooms = [], cardHair = [] }) =>
      node({ item: { kind: 'character', id }, label: name, hidden, icon: PersonStanding }, [
        ...grooms.map(({ id, name, hidden }) =>
          node({ item: { kind: 'groom', id }, label: name, hidden, icon: Scissors }),
        ),
        ...cardHair.map(({ id, name, hidden }) =>
          node({ item: { kind: 'cards', id }, label: name, hidden, icon: Layers }),
        ),
        ...garments.map(({ id, name, hidden }) =>
          node({ item: { kind: 'garment', id }, label: name, hidden, icon: Shirt }),
        ),
      ]),
    ),
    ...scene.props.map(({ id, name, hidden, shape }) =>
      node({ item: { kind: 'prop', id }, label: name, hidden, icon: propIcons[shape.kind] }),
    ),
    ...scene.meshes.map(({ id, name, hidden }) =>
      node({ item: { kind: 'mesh', id }, label: name, hidden, icon: Pyramid }),
    ),
    ...scene.references.map(({ id, name, hidden }) =>
      node({ item: { kind: 'reference', id }, label: name, hidden, icon: Image }),
    ),
    ...scene.pins.map(({ id }, index) =>
      node({ item: { kind: 'pin', id }, label: `Pin ${index + 1}`, icon: Pin }),
    ),
    ...scene.elastics.map(({ id }, index) =>
      node({ item: { kind: 'elastic', id }, label: `Elastic ${index + 1}`, icon: Cable }),
    ),
  ];
}

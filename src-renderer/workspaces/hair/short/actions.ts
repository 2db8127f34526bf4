import { Layers, Plus } from '@lucide/vue';
import { byId } from '../../../../src-core/document/command';
import { hideItem } from '../../../../src-core/document/items';
import { triangulate } from '../../../../src-core/geometry/triangulate-polygons';
import { POLYGONS } from '../../../../src-core/hair/grid';
import type { CardHair } from '../../../../src-core/hair/short/card-hair';
import {
  addCardHair,
  changeCover,
  changeStrips,
  scalpHairOf,
  type coverings,
} from '../../../../src-core/hair/short/commands';
import { createShortHair } from '../../../../src-core/hair/short/short-styles';
import { placedMeshOf } from '../../../../src-core/sculpt/free-mesh';
import { exportFile } from '../../../project/exporting';
import type { Action } from '../../../shell/workspace';
import { useDocument } from '../../../stores/document';
import { useSelection } from '../../../stores/selection';
import { useWorkspaces } from '../../../stores/workspaces';
import { useHair } from '../state';
import { headOn } from './staging';
import { useCards } from './state';
import { cardWorker, runCardTask } from './worker';

function add(
  label: string,
  hair: CardHair,
  character = useSelection().character!.id,
  replaces?: string[],
): void {
  useDocument().execute(addCardHair(label, character, hair, replaces));
  useSelection().select({ kind: 'cards', id: hair.id });
  useWorkspaces().open('hair');
  useWorkspaces().useMode('cards');
}

/** Changes the area of the short hair in hand or, where there is none, starts some there. */
export function coverWith(cover: Float32Array, how: keyof typeof coverings): void {
  const { hair, strips } = useCards();
  if (hair && strips) useDocument().execute(changeCover(hair.id, cover, how));
  else if (how !== 'remove') add('Outline short hair', createShortHair('Crop', cover));
}

export async function fillShell(mesh: string | undefined): Promise<void> {
  const [{ hair }, document] = [useCards(), useDocument()];
  if (!mesh) return document.execute(changeStrips('Grow from the scalp', hair!.id, { shell: undefined }));
  const object = byId(document.scene.meshes, mesh);
  const { scalp, head } = await headOn(useSelection().character!);
  const { positions, triangles } = triangulate(placedMeshOf(object));
  const shell = await runCardTask('Measuring the shell', (cards) =>
    cards.shellHeights({ positions, triangles }, scalp, head, object.name),
  );
  const { apply } = changeStrips('', hair!.id, { shell });
  const { apply: hide } = hideItem({ kind: 'mesh', id: mesh }, true);
  document.execute({ label: 'Fill a shell with hair', apply: (scene) => hide(apply(scene)) });
}

export const addAction: Action = {
  label: 'Short hair, as cards',
  submenu: 'Hair',
  menu: 'Add',
  group: 'hair',
  icon: Plus,
  enabled: () => !!useSelection().character,
  async run() {
    // A body with no head is refused before anything is added.
    const character = useSelection().character!;
    await headOn(character);
    add('Add short hair', createShortHair(), character.id, scalpHairOf(character));
  },
};

export const selectedAreaAction: Action = {
  label: 'Short hair on the selected polygons',
  enabled: () => useHair().section.size > 0,
  run: () =>
    coverWith(
      new Float32Array(POLYGONS).map((_, polygon) => +useHair().section.has(polygon)),
      'replace',
    ),
};

export const turnAction: Action = {
  label: 'Turn into cards',
  icon: Layers,
  enabled: () => !!useHair().lying() && !useHair().groom!.hidden,
  async run() {
    const [groom, lying, character] = [useHair().groom!, useHair().lying()!, useSelection().character!];
    const hair = await runCardTask('Turning into cards', (cards) =>
      cards.turnIntoCards(`${groom.name} cards`, lying, useCards().budget),
    );
    add('Turn into cards', hair, character.id, [groom.id]);
  },
};

export const atlasAction: Action = {
  label: 'Hair card texture (.png)',
  menu: 'File',
  group: 'exchange',
  submenu: 'Export',
  enabled: () => !!useCards().hair,
  async run() {
    const [hair, { scalp }] = [useCards().hair!, await headOn(useSelection().character!)];
    await exportFile(hair.name, 'png', () => cardWorker().atlasPng(hair, scalp));
  },
};

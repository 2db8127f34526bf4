import { Camera, Clapperboard } from '@lucide/vue';
import type { Scene } from '../../src-core/document/scene';
import { exhibitsOf } from '../../src-core/formats/exhibits';
import { inScene } from '../../src-core/geometry/view-pose';
import { DRAFT_POINTS } from '../../src-core/hair/ribbons';
import { InputError } from '../../src-core/input-error';
import { Cancelled } from '../../src-core/rpc';
import { saveExport } from '../project/exporting';
import type { Action } from '../shell/workspace';
import { useHairSimulation } from '../simulation/hair';
import { useDialogs } from '../stores/dialogs';
import { useDocument } from '../stores/document';
import { useNotices } from '../stores/notices';
import { useStatus } from '../stores/status';
import { stillLook } from '../viewport/hair-look';
import type { HairLook } from '../viewport/hair-view';
import { hairPainter } from '../viewport/painted-hair';
import { Photographer } from '../viewport/photographer';
import { filmTurntable } from '../viewport/turntable';
import { useViewport } from '../viewport/use-viewport';
import { pictureOptions, type PictureKind } from './options';
import PictureDialog from './PictureDialog.vue';

/** The hair that shows, as it lies at this moment. */
async function hairOf({ characters }: Scene): Promise<Map<string, HairLook>> {
  const looks = new Map<string, HairLook>();
  for (const character of characters.filter(({ hidden }) => !hidden)) {
    for (const { id, name } of character.grooms?.filter(({ hidden }) => !hidden) ?? []) {
      const frame = useHairSimulation().frames.get(id);
      if (!frame) throw new InputError(name, 'it is still growing; render when it shows');
      const ribbons = await hairPainter().ribbons(frame.lying, DRAFT_POINTS);
      looks.set(id, stillLook(frame.lying, ribbons, character.id));
    }
  }
  return looks;
}

async function render(kind: PictureKind): Promise<Uint8Array> {
  const { subject, backdrop, ...counts } = pictureOptions[kind];
  const [width, height, frames] = [counts.width, counts.height, counts.frames].map(Math.round);
  const [scene, { view }] = [useDocument().capture(), useViewport()];
  const framing = { width, height, backdrop, frame: subject === 'view' ? 'all' : subject };
  const backwards = inScene(view, 0, 0, 1);
  const aim = subject === 'view' ? { centre: view.target.clone(), distance: view.distance } : undefined;
  for (const { name } of exhibitsOf(scene).unsewn)
    useNotices().warn(`${name} is left out`, 'It is not sewn yet.');

  let cancelled = false;
  const task = useStatus().startTask('Rendering', () => (cancelled = true));
  function progress(share?: number): void {
    if (cancelled) throw new Cancelled();
    task.update(share);
  }
  let photographer: Photographer | undefined;
  try {
    photographer = await Photographer.of(scene, await hairOf(scene));
    progress();
    const bytes =
      kind === 'still'
        ? await pngOf(await photographer.shoot(framing, backwards, aim))
        : await filmTurntable(photographer, { ...framing, frames, backwards, aim }, progress);
    progress(1);
    return bytes;
  } finally {
    task.finish();
    photographer?.dispose();
  }
}

async function pngOf(picture: HTMLCanvasElement): Promise<Uint8Array> {
  const blob = await new Promise<Blob | null>((resolve) => picture.toBlob(resolve));
  if (!blob)
    throw new InputError('Still', `there is no memory for ${picture.width} x ${picture.height} pixels`);
  return new Uint8Array(await blob.arrayBuffer());
}

export const pictureActions: Action[] = (
  [
    ['still', 'png', Camera],
    ['turntable', 'webm', Clapperboard],
  ] as const
).map(([kind, extension, icon]) => ({
  label: `Render a ${kind}…`,
  menu: 'File',
  group: 'pictures',
  icon,
  run: async () =>
    (await useDialogs().show(PictureDialog, { kind })) && saveExport('', extension, () => render(kind)),
}));

import { Option } from 'commander';
import { buildBody } from '../../src-core/body/build-body';
import type { Scene } from '../../src-core/document/scene';
import type { FileContents } from '../../src-core/formats/any-file';
import type { ImportedMotion } from '../../src-core/formats/motion/motion-file';
import { InputError } from '../../src-core/input-error';
import { animate, type Animation } from '../../src-core/motion/animation';
import { tracksOf } from '../../src-core/motion/commands';
import { uncarried } from '../../src-core/motion/playhead';
import { Rig } from '../../src-core/motion/rig';
import type { Platform } from '../../src-core/platform';
import { warn } from './output';

export function clipOption(): Option {
  return new Option(
    '--clip <name>',
    'which of a glTF file’s animations, by name or from 1 (default: the first)',
  );
}

/** One of the clips in a file. */
export function chooseClip(
  contents: FileContents,
  path: string,
  wanted?: string,
): ImportedMotion['clips'][number] {
  const clips = ('clips' in contents && contents.clips) || [];
  if (!clips.length) throw new InputError(path, 'it holds no animation of a skeleton');
  const names = clips.map(({ name }) => `"${name}"`).join(', ');
  if (wanted === undefined && clips.length > 1)
    warn(`${path} holds ${names}; the first is used, and --clip picks another`);
  const clip = clips.find(({ name }) => name === wanted) ?? clips[Number(wanted ?? 1) - 1];
  if (!clip) throw new InputError(`--clip ${wanted}`, `${path} holds ${names}`);
  return clip;
}

export async function rigOf({ characters }: Scene, id: string, platform: Platform): Promise<Rig> {
  const { name, body } = characters.find((each) => each.id === id)!;
  return new Rig(await buildBody(body, platform), name);
}

/** A strip that cannot play is an error here, where nobody would see it left out. */
export function checkedAnimation(rig: Rig, scene: Scene, id: string, place: string): Animation {
  const animation = animate(rig, tracksOf(scene, id), scene.props.map(uncarried));
  for (const { fault, warnings } of Object.values(animation.strips)) {
    if (fault) throw new InputError(place, fault);
    for (const warning of warnings) warn(`${place}: ${warning}`);
  }
  return animation;
}

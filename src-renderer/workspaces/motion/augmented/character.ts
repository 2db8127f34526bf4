import { characterAlone } from '../../../../src-core/augmented/character-alone';
import { exhibitsOf } from '../../../../src-core/formats/exhibits';
import { InputError } from '../../../../src-core/input-error';
import { runFormatTask } from '../../../project/formats';
import { useSimulation } from '../../../simulation/session';
import { useDocument } from '../../../stores/document';
import { useNotices } from '../../../stores/notices';
import { useSelection } from '../../../stores/selection';

export interface ExportedCharacter {
  name: string;
  glb: Uint8Array;
}

/** The selected character as it is now, with its clothes, its hair and its timeline. */
export async function exportCharacter(): Promise<ExportedCharacter> {
  const { character } = useSelection();
  if (!character) throw new InputError('Augmented reality', 'select the character to show');
  await useSimulation().untilFitted();
  const scene = characterAlone(useDocument().capture(), character.id);
  for (const { name } of exhibitsOf(scene).unsewn)
    useNotices().warn(`${name} is left out`, 'It is not sewn yet.');
  const glb = await runFormatTask(`Preparing ${character.name}`, (formats) =>
    formats.exportScene(scene, 'glb'),
  );
  return { name: character.name, glb };
}

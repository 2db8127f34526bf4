import { unusedName } from '../../../src-core/document/items';
import { characterCommand } from '../../../src-core/document/command';
import { createGarment } from '../../../src-core/dressing/garment';
import { emptyPattern } from '../../../src-core/pattern/editing/panels';
import { useDocument } from '../../stores/document';
import { useSelection } from '../../stores/selection';
import { useWorkspaces } from '../../stores/workspaces';
import { usePatternEditor } from './editor';
import { keepViewFor } from './page/framing';

/** Gives the figure a new outermost garment with no panels, and puts it on the page. */
export function startPattern(view: 'frame' | 'keep' = 'frame'): void {
  const { character, select } = useSelection();
  if (!character) return;
  const garment = createGarment(emptyPattern(unusedName('New pattern', character.garments)), {
    unsewn: true,
  });
  if (view === 'keep') keepViewFor(garment.id);
  useDocument().execute(
    characterCommand('New pattern', character.id, ({ garments }) => garments.push(garment)),
  );
  select({ kind: 'garment', id: garment.id });
  useWorkspaces().open('pattern');
}

/** Work on an empty page starts a pattern of its own accord. */
export function ensurePattern(): void {
  if (!usePatternEditor().garment) startPattern('keep');
}

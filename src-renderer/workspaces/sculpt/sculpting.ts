import { InputError } from '../../../src-core/input-error';
import { brushes } from '../../../src-core/sculpt/brushes';
import type { StrokeSettings } from '../../../src-core/sculpt/settings';
import { changeMask, Stroke } from '../../../src-core/sculpt/stroke';
import type { SculptTarget } from '../../../src-core/sculpt/target';
import { useDocument } from '../../stores/document';
import { useSelection } from '../../stores/selection';
import { useViewport } from '../../viewport/use-viewport';
import { brushLooks } from './brush-looks';
import { useSubject } from './subject';
import { beginPainting, paintsTexture } from './texture/painting';

/** A stroke that is one undo step. Once it has ended, by whoever's doing, its methods do nothing. */
export interface OpenStroke {
  readonly stroke: Stroke;
  /** Lets `feed` make dabs, and draws what they did. */
  update(feed: () => void): void;
  commit(): void;
  cancel(): void;
}

/** Below this, a stroke would have to be stored many times as large as it looks. */
const LEAST_LAYER_STRENGTH = 0.05;

function checkFigure({ brush }: StrokeSettings): void {
  const { character, layer } = useSubject();
  if (!character || brushes[brush].channel !== 'positions') return;
  if (layer?.hidden) throw new InputError(layer.name, 'the layer is hidden. Show it, or choose another');
  if (layer && Math.abs(layer.strength) < LEAST_LAYER_STRENGTH)
    throw new InputError(layer.name, 'the layer has next to no strength. Raise it, or choose another');
}

/** Throws an InputError if the subject cannot take this brush. */
export function beginStroke(target: SculptTarget, settings: StrokeSettings): OpenStroke {
  const [document, subject, viewport] = [useDocument(), useSubject(), useViewport()];
  checkFigure(settings);
  const { label } = brushLooks[settings.smoothing ? 'smooth' : settings.brush];
  const gesture = document.begin(label);
  // Marked as a change at once, so that the history tells of an end that somebody else makes.
  gesture.update();
  const painting =
    settings.brush === 'paint' && paintsTexture()
      ? beginPainting(target, settings, gesture.update)
      : undefined;
  const stroke = new Stroke(target, settings, painting?.dab);
  const changed = painting ?? target;
  useSelection().select(subject.item);
  subject.deforming = !painting;
  let open = true;

  function end(keep: boolean): void {
    if (!open) return;
    open = false;
    stopListening();
    const command = keep ? changed.store(label) : void changed.revert();
    if (document.openGesture() === gesture) {
      gesture.update(command);
      if (command) gesture.commit();
      else gesture.cancel();
    } else if (command) document.amend(command.apply);
    subject.deforming = false;
    if (painting) viewport.invalidate();
    else viewport.retouch();
  }
  const stopListening = document.onChange(
    ({ cause }) => document.openGesture() !== gesture && end(cause === 'commit'),
  );

  return {
    stroke,
    update(feed) {
      if (!open) return;
      feed();
      if (painting) viewport.invalidate();
      else if (!target.shown.undrawn.empty) viewport.retouch();
    },
    commit: () => end(true),
    cancel: () => end(false),
  };
}

export function editMask(label: string, change: (value: number) => number): void {
  const [document, target] = [useDocument(), useSubject().target()];
  if (!target || document.openGesture()) return;
  changeMask(target, change);
  const command = target.store(label);
  if (command) document.execute(command);
  useViewport().retouch();
}

import { boxOf } from '../../../../src-core/pattern/editing/pieces';
import { usePatternEditor } from '../editor';
import { usePage } from './view';

/** An empty page has room for the front and back of a garment. */
const EMPTY: ReturnType<typeof boxOf> = { low: [-0.1, -0.9], high: [1, 0.1] };

/** The garment that was last framed. Null before any was, the empty page included. */
let framed: string | undefined | null = null;

/** With `ifNew`, only when another garment has come onto the page. */
export function frameAll(ifNew = false): void {
  const { pieces, garment } = usePatternEditor();
  if (ifNew && framed === garment?.id) return;
  if (pieces.length || !garment?.pattern.panels.length) framed = garment?.id;
  usePage().show(pieces.length ? boxOf(pieces) : EMPTY);
}

/** Leaves the view as it is for a garment that is about to come onto the page. */
export function keepViewFor(garment: string): void {
  framed = garment;
}

export function frameSelection(): void {
  const { pieces, touchedPanels } = usePatternEditor();
  const chosen = pieces.filter(
    ({ panel, mirrored }) => touchedPanels.includes(panel) && !(mirrored && panel.pair),
  );
  if (chosen.length) usePage().show(boxOf(chosen));
  else frameAll();
}

/** Frames the whole pattern if what is selected lies out of view. */
export function revealSelection(): void {
  const [{ pieces, touchedPanels }, page] = [usePatternEditor(), usePage()];
  const { low, high } = boxOf(pieces.filter(({ panel }) => touchedPanels.includes(panel)));
  const [topLeft, bottomRight] = [page.toPage([0, 0]), page.toPage(page.size)];
  if (low[0] < topLeft[0] || high[1] > topLeft[1] || high[0] > bottomRight[0] || low[1] < bottomRight[1])
    frameAll();
}

import type { PagePlace, Piece } from '../../../src-core/pattern/editing/pieces';
import type { Pattern } from '../../../src-core/pattern/pattern';
import { through, type Frame } from '../../../src-core/pattern/plane';

export interface Placing {
  panel: string;
  key: 'page' | 'twinPage';
  place: PagePlace;
}

export function placing(pieces: Piece[]): Placing[] {
  return pieces
    .filter(({ acrossFold }) => !acrossFold)
    .map(({ panel, mirrored, place }) => ({ panel: panel.id, key: mirrored ? 'twinPage' : 'page', place }));
}

/** Moves or turns panels on the page, from where they were. Their own coordinates stay as they are. */
export function carryPanels(pattern: Pattern, placings: Placing[], frame: Frame): void {
  for (const { panel, key, place } of placings) {
    const angle = place.angle + Math.atan2(frame[1], frame[0]);
    pattern.panels.find(({ id }) => id === panel)![key] = { position: through(frame, place.position), angle };
  }
}

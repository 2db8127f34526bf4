import type { Cloth } from '../../cloth/solver';
import type { Character, Scene } from '../../document/scene';
import { clothKey } from '../../pattern/wearable';
import { bodyKey } from '../body-key';
import { withMoves, wornDraft, type LaidOut } from '../cutting';
import type { Drape, Garment } from '../garment';
import { makeUp } from '../make-up';
import { stitchesOf } from '../refitting/stitches';

/** A garment as it is at this moment, which may be ahead of the document or behind it. */
export interface Worn extends Drape {
  garment: Garment;
  stage: 'arranging' | 'sewing' | 'sewn';
  /** Present until it is sewn. */
  laidOut?: LaidOut;
  /** The drape that the document holds for it. */
  stored?: Drape;
  /** The `fitKey` that it is known to suit. */
  fittedTo?: string;
  /** Whether the solver has this mesh and these positions, so that its frames may be believed. */
  loaded: boolean;
  /** Carried over since it was last seen at rest and free of crossings. */
  carried?: boolean;
}

export function drapeOf({ mesh, positions, cut, pattern, wornOn, home }: Drape): Drape {
  return { mesh, positions, cut, pattern, wornOn, ...(home && { home }) };
}

export function clothOf(worn: Worn): Cloth {
  const { garment, mesh, positions, stage } = worn;
  const { flat, triangles, stitches } = mesh;
  return {
    id: garment.id,
    mesh: { flat, triangles, stitches },
    ...makeUp(wornDraft(worn), mesh, garment.fabric),
    positions,
    sewn: stage === 'sewn' && !stitchesOf(worn, 'open').length,
  };
}

/** Changes whenever a garment has to be cut or carried again. */
export function fitKey({ pattern, values, size, grade, spacing }: Garment, { body }: Character): string {
  return JSON.stringify([values, size, grade, spacing, bodyKey(body)]) + clothKey(pattern);
}

/** A pattern that is being drafted may have no panel on the figure yet. */
export function hasCloth({ pattern }: Garment): boolean {
  return pattern.panels.some(({ placement, hidden }) => placement && !hidden);
}

export function shownGarments(character: Character): Garment[] {
  return character.hidden ? [] : character.garments.filter(({ hidden }) => !hidden);
}

export function findGarment(scene: Scene, id: string): Garment | undefined {
  return scene.characters.flatMap(({ garments }) => garments).find((garment) => garment.id === id);
}

/**
 * What is worn once the document holds this garment; nothing if it has to be laid out first.
 * @param restoring After an undo or an opening, the document's drape wins over the running one.
 */
export function followGarment(
  garment: Garment,
  worn: Worn | undefined,
  restoring: boolean,
): Worn | undefined {
  const { drape } = garment;
  if (drape) {
    const kept =
      worn?.stored === drape && (!restoring || (worn.positions === drape.positions && worn.loaded));
    return kept
      ? Object.assign(worn, { garment })
      : { ...drape, garment, stage: 'sewn', stored: drape, loaded: false };
  }
  if (!worn || !hasCloth(garment) || worn.garment.inAir !== garment.inAir) return undefined;
  const samePlaces = worn.garment.moves === garment.moves && !garment.unsewn === (worn.stage !== 'arranging');
  if (worn.stage === 'sewn') {
    // An undo may go back to before the seams closed, and is no reason to sew again.
    return samePlaces && (restoring || !worn.stored)
      ? Object.assign(worn, { garment, stored: undefined })
      : undefined;
  }
  if (samePlaces) return Object.assign(worn, { garment });
  const positions = withMoves(worn.laidOut!, garment.moves);
  return { ...worn, garment, positions, stage: garment.unsewn ? 'arranging' : 'sewing', loaded: false };
}

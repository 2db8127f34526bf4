import { encode } from 'fast-png';
import { readStrandFile, type ImportedStrands, type StrandFrame } from '../../formats/hair/strand-file';
import type { TriangleMesh } from '../../geometry/mesh';
import type { Port } from '../../platform';
import { connect, transfer } from '../../rpc';
import { fitStrands } from '../exchange/placement';
import { groomFromStrands } from '../exchange/to-groom';
import { fitScalp, type Scalp } from '../scalp';
import { drawAtlas } from './atlas';
import { ATLAS_SIZE } from './atlas-layout';
import type { CardHair } from './card-hair';
import { cardMeshOf, locksOf, type CardMesh } from './card-mesh';
import { turnIntoCards } from './from-groom';
import { shellHeights } from './shell';

export interface CardFunctions {
  fitScalp(skin: TriangleMesh, name: string): Scalp;
  mesh(hair: CardHair, scalp: Scalp): CardMesh;
  atlas(hair: CardHair, scalp: Scalp): Uint8Array;
  atlasPng(hair: CardHair, scalp: Scalp): Uint8Array;
  turnIntoCards: typeof turnIntoCards;
  shellHeights: typeof shellHeights;
  readStrandFile(bytes: Uint8Array, fileName: string, frame: Partial<StrandFrame>): ImportedStrands;
  fitStrands: typeof fitStrands;
  groomFromStrands: typeof groomFromStrands;
}

/** Makes cards, and grooms from files, away from the window's thread. */
export function serve(port: Port): void {
  const atlasOf = (hair: CardHair, scalp: Scalp): Uint8Array => drawAtlas(hair, locksOf(hair, scalp));
  const functions: CardFunctions = {
    fitScalp,
    mesh: (hair, scalp) => cardMeshOf(hair, locksOf(hair, scalp), scalp),
    atlas(hair, scalp) {
      const atlas = atlasOf(hair, scalp);
      return transfer(atlas, [atlas.buffer]);
    },
    atlasPng: (hair, scalp) => encode({ data: atlasOf(hair, scalp), width: ATLAS_SIZE, height: ATLAS_SIZE }),
    turnIntoCards,
    shellHeights,
    readStrandFile,
    fitStrands,
    groomFromStrands,
  };
  connect(port, functions);
}

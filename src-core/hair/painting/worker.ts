import type { TriangleMesh } from '../../geometry/mesh';
import type { Port } from '../../platform';
import { connect, transfer } from '../../rpc';
import type { Style } from '../groom';
import { growStrands, type GrownStrands, type Lying } from '../grow';
import { ribbonsFor, type Ribbons } from '../ribbons';
import type { Scalp } from '../scalp';
import { lyingAsStored } from '../stored';
import { portrait } from './portrait';
import { paintHair, shareFor, type HairPicture, type Viewpoint } from './paint';

/** A groom in one state. Its strands are kept for as long as `stamp` stays the same. */
export interface Sitter {
  stamp: number;
  lying: Lying;
}

/** Grows strands from guides, and makes them into what is drawn. */
export class HairPainter {
  private grown = new Map<string, GrownStrands>();

  readonly paint = (
    sitters: Sitter[],
    solids: TriangleMesh[],
    viewpoint: Viewpoint,
  ): HairPicture | undefined => {
    this.grown = new Map(
      sitters.map(({ stamp, lying }) => {
        const share = shareFor(lying, viewpoint);
        return [
          `${stamp} ${share}`,
          this.grown.get(`${stamp} ${share}`) ?? growStrands(lying, Infinity, share),
        ];
      }),
    );
    const picture = paintHair([...this.grown.values()], solids, viewpoint);
    return (
      picture && transfer(picture, [picture.colours.buffer, picture.depths.buffer, picture.shadows.buffer])
    );
  };

  readonly portrait = (
    style: Style,
    scalp: Scalp,
    skin: TriangleMesh,
    azimuth: number,
    size: number,
  ): Uint8ClampedArray<ArrayBuffer> => portrait(lyingAsStored(style, scalp), skin, azimuth, size);

  readonly ribbons = (lying: Lying, mostPoints: number): Ribbons => ribbonsFor(lying, mostPoints);
}

export function serve(port: Port): void {
  connect(port, new HairPainter());
}

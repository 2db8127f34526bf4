import type { Flesh } from '../../metaballs/skin/sampling';
import type { Platform } from '../../platform';
import type { Joint } from '../body';
import { decodePack } from './pack-file';

/** Metres in one unit of a target's offsets. */
export const TARGET_UNIT = 1e-4;

/** A sculpted change of shape: three offsets for each point that it moves. */
export interface Target {
  points: Uint16Array;
  offsets: Int16Array;
}

/** A standard figure's tapes, and how each way of each sizing control moves them. */
export type Sizing = Record<'tapes' | 'slopes', Float32Array>;

export type LandmarkName =
  | 'nipple'
  | 'underbust'
  | 'waist'
  | 'navel'
  | 'flank'
  | 'innerArm'
  | 'neckSide'
  | 'nape'
  | 'throat'
  | 'leftShoulderTip'
  | 'rightShoulderTip';

/** The template's shape. Its points are the skin's vertices, then those that carry parts, then the joints. */
export interface ShapePack {
  points: Float32Array;
  skinVertices: number;
  triangles: Uint32Array;
  joints: Omit<Joint, 'position'>[];
  /** Four for each point, heaviest first. */
  skinJoints: Uint16Array;
  skinWeights: Float32Array;
  targets: Record<string, Target>;
  landmarks: Record<LandmarkName, number>;
  /** Triangles for the tapes to cut; the limbs are the left ones. */
  regions: Record<'trunk' | 'head' | 'neck' | 'arm' | 'leg', Uint32Array>;
  /** Vertices among which a landmark or a clearance is looked for. */
  patches: Record<
    'midline' | 'profile' | 'fingertip' | 'foot' | 'buttock' | 'breast' | 'innerArm' | 'flank' | 'innerThigh',
    Uint16Array
  >;
  /** Pairs of vertices: the edges around the left armpit. */
  armpitEdges: Uint16Array;
  /** For each skin vertex of the thighs, how far below the crotch it lies, negative on the right side. */
  thighDepths: Float32Array;
  sizing?: [female: Sizing, male: Sizing];
  /** A metaball design has a pack of its own, with this for sampling its skin in a pose. */
  flesh?: Flesh;
}

/** Reads a pack once for each platform; a failed read is tried again. */
export function packLoader<Pack>(asset: string): (platform: Platform) => Promise<Pack> {
  const loaded = new WeakMap<Platform, Promise<Pack>>();
  return (platform) => {
    const pack = loaded.get(platform) ?? platform.readAsset(asset).then(decodePack<Pack>);
    loaded.set(platform, pack);
    pack.catch(() => loaded.delete(platform));
    return pack;
  };
}

export const loadShapePack = packLoader<ShapePack>('template/shape.pack');

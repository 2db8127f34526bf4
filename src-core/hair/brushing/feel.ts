import { Vector3 } from 'three';
import type { StrandModel } from '../../haptics/contact-model';
import { ContactSource, reachOf, type Load, type SourceReport } from '../../haptics/source';
import type { Port } from '../../platform';
import { valueAt } from '../database';
import { SEGMENTS } from '../groom';
import type { Salon } from '../salon';
import { inWorld } from '../surroundings';
import { bedOf, type BedName } from './beds';
import { sampleSegments, segmentsNear } from './segments';

/** What the stylus carries through a groom. Fingers feel only the lock that they hold. */
export interface FeltTool {
  groom: string;
  bed: BedName | 'fingers';
  radius: number;
}

/** N/m of a bed of bristles. Chosen for how it feels, as is the pinch, in newtons, and what water adds to its grip. */
const BRISTLES = 400;
const PINCH = 0.6;
const WET_GRIP = 1.5;
const PATIENCE_MS = 20;

const NOTHING: StrandModel = {
  kind: 'strands',
  segments: new Float32Array(),
  stiffness: BRISTLES,
  ...bedOf('comb', 0.01),
};

/** It reaches as far as its hairs do on average. */
function heldLock({ guides, held, style, setting, rods }: Salon): StrandModel['lock'] {
  const lock = guides.filter(({ polygon }) => held.has(polygon));
  if (!lock.length) return undefined;
  const root = new Vector3();
  let [length, wet] = [0, 0];
  for (const { polygon, spacing } of lock) {
    root.add(new Vector3().fromArray(setting.head.scalp.centres, 3 * polygon));
    length += (SEGMENTS * spacing) / lock.length;
    wet += valueAt(style.database, polygon, 'wet') / lock.length;
  }
  // A finger on each side.
  const grip = 2 * PINCH * style.type.friction * (1 + WET_GRIP * wet);
  return { root: inWorld(rods.head, root.divideScalar(lock.length)).toArray(), length, grip };
}

export function strandModel(
  salon: Salon,
  { bed, radius }: Omit<FeltTool, 'groom'>,
  report: Pick<SourceReport, 'proxy' | 'scale'>,
): StrandModel {
  if (bed === 'fingers') return { ...NOTHING, lock: heldLock(salon) };
  const [shape, { positions }] = [bedOf(bed, radius), salon.rods.snapshot()];
  const near = segmentsNear(
    salon,
    positions,
    new Vector3(...report.proxy),
    shape.bed[2] + reachOf(report) / 2,
  );
  return { ...NOTHING, ...shape, segments: sampleSegments(salon, positions, near) };
}

/** The hair's end of the coupling with the haptic thread. */
export class HairFeel {
  tool?: FeltTool;
  private source?: ContactSource;
  private modelledAt = 0;

  /** @param salonOf Gives nothing where there is nothing to feel just now. */
  constructor(private readonly salonOf: (tool: FeltTool) => Salon | undefined) {}

  join(port: Port, key: string): void {
    this.source = new ContactSource(port, key, 'hair', {
      model: (report) => {
        this.modelledAt = performance.now();
        const salon = this.tool && this.salonOf(this.tool);
        return salon?.guides.length ? strandModel(salon, this.tool!, report) : NOTHING;
      },
    });
  }

  /** Call it between pieces of work that follow one another without a pause, so that the force does not fade. */
  keepUp(): void {
    if (performance.now() - this.modelledAt > PATIENCE_MS) this.source?.publish();
  }

  /** On the stylus, since the last call. */
  takeLoad(): Load | undefined {
    return this.source?.takeLoad();
  }
}

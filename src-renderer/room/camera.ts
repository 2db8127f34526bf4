import { Box3, Vector3 } from 'three/webgpu';
import { watch } from 'vue';
import { inScene, levelRotation, turnedAbout, turntable } from '../../src-core/geometry/view-pose';
import { wrapAngle } from '../../src-core/geometry/wrap-angle';
import type { ActorState } from '../../src-core/life/state';
import { TABLE_HEIGHT } from '../../src-core/room/floor-plan';
import type { Theatre } from '../life/theatre';
import { directionOf } from '../viewport/environment';
import type { Visit } from './visit';

const [DISTANCE, ELEVATION] = [10.5, 0.3];
/** It looks past the actor's shoulder, at a point this far ahead. */
const [ASIDE, AHEAD] = [0.16, 1];

const focusOf = ({ x, z, heading }: Pick<ActorState, 'x' | 'z' | 'heading'>): Vector3 =>
  new Vector3(x + AHEAD * Math.sin(heading), 0.95, z + AHEAD * Math.cos(heading));

/** Follows the guest's actor, or looks out of its eyes or down at a table. The user may orbit all the same. */
export class RoomCamera {
  private last?: Vector3;

  constructor(
    private readonly visit: Visit,
    private readonly theatre: Theatre,
  ) {
    watch([visit.outlook, () => visit.side === 'b'], () => this.turnTo(true));
    this.turnTo(false);
  }

  follow(self: ActorState, seconds: number): void {
    const [{ orbit }, focus] = [this.theatre, focusOf(self)];
    if (this.visit.game) return;
    const move = focus.clone().sub(this.last ?? focus);
    this.last = focus;
    if (move.lengthSq() > 1e-10) orbit.carry(move);
    if (!this.visit.keys.drive) return;
    // Keys steer from the actor's own point of view, so the camera swings in behind it.
    const { x, z } = inScene(orbit.view, 0, 0, 1);
    const swing = wrapAngle(self.heading + Math.PI + ASIDE - Math.atan2(x, z)) * (1 - Math.exp(-3 * seconds));
    orbit.steer((view) => turnedAbout(view, view.target, turntable(view, swing, 0)));
  }

  private turnTo(glide: boolean): void {
    const [{ visit, theatre }, { game, self }] = [this, this.visit];
    theatre.eyes = visit.outlook.value === 'eyes' ? self.id : undefined;
    this.last = undefined;
    if (game) {
      const { x, z } = visit.plan.tables[game];
      const size = game === 'chess' ? new Vector3(0.7, 0.12, 0.7) : new Vector3(0.76, 0.16, 0.76);
      const azimuth = game === 'puzzle' ? 0.35 : visit.side === 'b' ? Math.PI : 0;
      const box = new Box3().setFromCenterAndSize(new Vector3(x, TABLE_HEIGHT, z), size);
      return theatre.orbit.frame(box, glide, directionOf(azimuth, game === 'chess' ? 0.9 : 0.7));
    }
    const rotation = levelRotation(directionOf(self.heading + Math.PI + ASIDE, ELEVATION));
    const view = { target: focusOf(self), rotation, distance: DISTANCE };
    if (glide) theatre.orbit.glideTo(() => view);
    else theatre.orbit.steer(() => view);
  }
}

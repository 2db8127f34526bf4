import { buildBody } from '../body/build-body';
import type { BodyRecipe } from '../body/recipe';
import type { Prop } from '../document/prop';
import { bodyKey } from '../dressing/body-key';
import type { Platform, Port } from '../platform';
import { recent } from '../recent';
import { connect } from '../rpc';
import { animate, type Animation } from './animation';
import type { Clip } from './clip';
import { torquesOf, type Torques } from './dynamics/torques';
import { Rig } from './rig';
import type { MotionTrack } from './timeline';

/** A character, with no more than motion needs. */
export interface Performer {
  name: string;
  body: BodyRecipe;
}

export interface MotionFunctions {
  animate(performer: Performer, tracks: MotionTrack[], props: Prop[]): Promise<Animation>;
  torques(performer: Performer, clip: Clip, props: Prop[]): Promise<Torques>;
}

export function serve(port: Port, platform: Platform): void {
  const rigs = recent<Promise<Rig>>(4);
  const rigOf = ({ name, body }: Performer): Promise<Rig> =>
    rigs(name + bodyKey(body), async () => new Rig(await buildBody(body, platform), name));
  const functions: MotionFunctions = {
    torques: async (performer, clip, props) => torquesOf(await rigOf(performer), clip, props),
    animate: async (performer, tracks, props) => animate(await rigOf(performer), tracks, props),
  };
  connect(port, functions);
}

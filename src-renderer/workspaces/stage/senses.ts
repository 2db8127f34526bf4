import { computed } from 'vue';
import { Agent } from '../../../src-core/life/agent';
import { createActor } from '../../../src-core/life/schema';
import { Solid } from '../../../src-core/life/solid';
import { isBarrier } from '../../../src-core/life/state';
import { useChoice } from './choice';
import { usePlay } from './play';

/** The seconds of a take's sound that are heard again for one moment of it. */
const RECENT = 4;

/**
 * The selected actor's senses. A take keeps no minds, and a play that has not begun has perceived nothing, so for
 * those a new mind perceives the moment on show. It is wrapped anew for each state, as the agent itself changes in place.
 */
export const sensed = computed((): { agent: Agent } | undefined => {
  const [{ state, world, replay }, { id, actor, showsSenses }] = [usePlay(), useChoice()];
  const self = state.actors.find((each) => each.id === id);
  if (!self || !showsSenses) return undefined;
  if (!replay && state.time) return { agent: world.agents.get(self.id)! };
  const agent = new Agent(
    { ...(actor ?? createActor(self.id, self.name, self.character)), tasks: [] },
    self,
    0,
    [],
  );
  const solids = [...state.things.map(Solid.ofThing), ...state.actors.map(Solid.ofActor)];
  const sounds =
    replay?.sounds.filter(({ start }) => start <= state.time && start > state.time - RECENT) ?? [];
  agent.perceive(
    self,
    state.time,
    sounds,
    solids,
    solids.filter(({ label }) => isBarrier(label)),
  );
  return { agent };
});

import { Solid } from '../../src-core/life/solid';
import { fetchThing, handOver, walkTo } from '../../src-core/room/errands';
import { games } from '../../src-core/room/floor-plan';
import type { Theatre } from '../life/theatre';
import { pointAtHeight } from '../viewport/level';
import type { ToolEvent, ViewportTool } from '../viewport/tool';
import type { Visit } from './visit';

/** Away from the tables, a click walks somewhere, fetches a thing, hands one over, or goes to a game. */
export class FloorTool implements ViewportTool {
  cursor?: string;

  constructor(
    private readonly visit: Visit,
    private readonly theatre: Theatre,
  ) {}

  hover(event: ToolEvent): void {
    this.cursor = this.deedAt(event) ? 'pointer' : undefined;
  }

  click(event: ToolEvent): boolean {
    const [deed, floor] = [this.deedAt(event), pointAtHeight(event.ray, 0)];
    if (deed) deed();
    else if (floor) this.visit.start(walkTo(this.visit.seat, floor));
    return true;
  }

  private deedAt({ ray: { origin, direction } }: ToolEvent): (() => void) | undefined {
    const { visit } = this;
    const { actors, things } = this.theatre.state;
    const tables = visit.plan.furniture.map((table) => Solid.ofThing({ ...table, velocity: [0, 0, 0] }));
    const others = actors.filter(({ id }) => id !== visit.client.id);
    const [nearest] = [...tables, ...things.map(Solid.ofThing), ...others.map(Solid.ofActor)]
      .map((solid) => ({ solid, distance: solid.along(origin, direction) }))
      .filter(({ distance }) => distance < Infinity)
      .sort((a, b) => a.distance - b.distance);
    if (!nearest) return undefined;
    const [{ id, role }, game, { holds }] = [
      nearest.solid.label,
      games[tables.indexOf(nearest.solid)],
      visit.self.hands.right,
    ];
    if (game) return () => visit.goTo(game);
    if (id === holds) return () => visit.send('release', {});
    if (role === 'actor') return holds ? () => visit.start(handOver(visit.seat, id)) : undefined;
    return visit.client.view.things.some((each) => each.id === id)
      ? () => visit.start(fetchThing(visit.seat, id))
      : undefined;
  }
}

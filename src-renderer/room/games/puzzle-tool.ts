import type { Vector3 } from 'three/webgpu';
import { ref } from 'vue';
import { CUBE } from '../../../src-core/room/floor-plan';
import type { Messages } from '../../../src-core/room/protocol';
import { turnedAbout, type Axis } from '../../../src-core/room/puzzle/pieces';
import { isCovered, PUZZLE_REACH } from '../../../src-core/room/puzzle/puzzle';
import { pointAtHeight } from '../../viewport/level';
import type { ToolEvent, ViewportTool } from '../../viewport/tool';
import type { Visit } from '../visit';
import { firstHit } from './pointing';
import type { PuzzleView } from './puzzle-view';

type Place = Messages['arrange'];

/** A piece is dragged over the table, and lands on whatever is beneath it. */
export class PuzzleTool implements ViewportTool {
  cursor?: string;
  /** The piece that turns: the last that was touched. */
  readonly selected = ref<number>();
  private drag?: { from: Place; to: Place; grip: Vector3 };
  /** What was last asked for, and of which arrangement, so that quick turns add up before the room has answered. */
  private asked?: { place: Place; of: unknown };

  constructor(
    private readonly visit: Visit,
    private readonly view: PuzzleView,
  ) {}

  hover({ ray }: ToolEvent): void {
    this.cursor = firstHit(ray, this.view.pieces) && 'grab';
  }

  down({ ray }: ToolEvent): boolean {
    const hit = firstHit(ray, this.view.pieces);
    if (!hit) return false;
    const [piece, { pieces }] = [
      this.view.pieces.findIndex((mesh) => mesh === hit.object),
      this.visit.puzzle.value,
    ];
    const from = this.placeOf(piece);
    // The room says why, if it cannot be had.
    this.hold(from);
    if ((pieces[piece].holder ?? this.visit.client.id) !== this.visit.client.id || isCovered(pieces, piece))
      return true;
    [this.selected.value, this.drag] = [piece, { from, to: from, grip: hit.point }];
    return true;
  }

  move({ ray }: ToolEvent): void {
    const { drag } = this;
    const point = drag && pointAtHeight(ray, drag.grip.y);
    if (!drag || !point) return;
    const [x, z] = (['x', 'z'] as const).map(
      (axis) => drag.from[axis] + Math.round((point[axis] - drag.grip[axis]) / CUBE),
    );
    if (Math.hypot(x, z) <= PUZZLE_REACH && (x !== drag.to.x || z !== drag.to.z))
      this.hold((drag.to = { ...drag.to, x, z }));
  }

  up(): void {
    this.drag = this.visit.handAt = undefined;
    this.visit.send('setDown', {});
  }

  cancel(): void {
    if (this.drag) this.hold(this.drag.from);
    this.up();
  }

  click(): boolean {
    this.selected.value = undefined;
    return true;
  }

  turn(axis: Axis): void {
    if (this.selected.value === undefined) return;
    const place = this.drag?.to ?? this.placeOf(this.selected.value);
    const next = { ...place, turn: turnedAbout(place.turn, axis) };
    this.hold(next);
    if (this.drag) this.drag.to = next;
    else this.up();
  }

  private placeOf(piece: number): Place {
    const [{ asked }, arrangement] = [this, this.visit.puzzle.value];
    if (asked?.place.piece === piece && asked.of === arrangement) return asked.place;
    const { x, z, turn } = arrangement.pieces[piece];
    return { piece, x, z, turn };
  }

  private hold(place: Place): void {
    const { pieces } = this.visit.puzzle.value;
    if (!pieces[place.piece].holder && !isCovered(pieces, place.piece))
      this.asked = { place, of: this.visit.puzzle.value };
    this.visit.handAt = this.visit.plan.onPuzzle({ ...place, y: pieces[place.piece].y + 2.5 });
    this.visit.send('arrange', place);
  }
}

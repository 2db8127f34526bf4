import { Chess, type Square } from 'chess.js';
import { shallowRef, watch } from 'vue';
import { placeOfSquare, SQUARE, squareAt } from '../../../src-core/room/floor-plan';
import type { Messages } from '../../../src-core/room/protocol';
import { pointAtHeight } from '../../viewport/level';
import type { ToolEvent, ViewportTool } from '../../viewport/tool';
import type { Visit } from '../visit';
import type { ChessView, Holding } from './chess-view';
import { firstHit } from './pointing';

/** Others are told where a dragged man is this often, in milliseconds. */
const TELLING = 60;

/** A man is dragged to its square, or clicked and then its square. */
export class ChessTool implements ViewportTool {
  cursor?: string;
  holding?: Holding;
  /** A pawn's move that waits for the player to say what it becomes. */
  readonly promoting = shallowRef<Messages['move']>();
  /** Where the man was taken hold of: the height, and from there to its foot in squares. */
  private grip = { height: 0, offset: [0, 0] };
  private dragging = false;
  private told = 0;

  constructor(
    private readonly visit: Visit,
    private readonly view: ChessView,
  ) {
    watch([() => visit.chess.value.fen, () => visit.side, visit.outlook, visit.standing], () =>
      this.cancel(),
    );
  }

  hover(event: ToolEvent): void {
    this.cursor = this.targetAt(event) ? 'pointer' : this.ownManAt(event) ? 'grab' : undefined;
  }

  down(event: ToolEvent): boolean {
    const [target, own] = [this.targetAt(event), this.ownManAt(event)];
    if (target) this.play(target);
    else if (own) {
      const moves = new Chess(this.visit.chess.value.fen).moves({ square: own.square, verbose: true });
      this.promoting.value = undefined;
      this.holding = { from: own.square, targets: [...new Set(moves.map(({ to }) => to))] };
      const [foot, held] = [placeOfSquare(own.square), this.placeAt(event, own.height)!];
      this.grip = { height: own.height, offset: [foot[0] - held[0], foot[1] - held[1]] };
      this.visit.send('lift', { from: own.square });
    }
    this.dragging = !target;
    return Boolean(target ?? own);
  }

  move(event: ToolEvent): void {
    const [{ holding, grip, visit }, held] = [this, this.placeAt(event, this.grip.height)];
    if (!holding || !held || !this.dragging) return;
    const at = held.map((each, axis) => Math.max(-4.4, Math.min(4.4, each + grip.offset[axis]))) as [
      number,
      number,
    ];
    holding.at = at;
    const [x, y, z] = visit.plan.onBoard(at);
    visit.handAt = [x, y + 0.12, z];
    if (performance.now() - this.told < TELLING) return;
    this.told = performance.now();
    visit.send('lift', { from: holding.from, at });
  }

  up(): void {
    const { holding } = this;
    if (!holding?.at || !this.dragging) return;
    const square = squareAt(holding.at);
    if (square && holding.targets.includes(square)) return this.play(square);
    if (square !== holding.from) return this.cancel();
    holding.at = this.visit.handAt = undefined;
    this.visit.send('lift', { from: holding.from });
  }

  click(): boolean {
    this.cancel();
    return true;
  }

  cancel(): void {
    if (this.holding) this.visit.send('lift', { from: null });
    this.holding = this.promoting.value = this.visit.handAt = undefined;
  }

  promote(promotion: Messages['move']['promotion']): void {
    this.visit.send('move', { ...this.promoting.value!, promotion });
  }

  /** The man waits over its square until the room has answered. */
  private play(to: Square): void {
    const { from } = this.holding!;
    this.holding = { from, targets: [], at: placeOfSquare(to) };
    const isPawn = new Chess(this.visit.chess.value.fen).get(from)?.type === 'p';
    if (isPawn && '18'.includes(to[1])) this.promoting.value = { from, to };
    else this.visit.send('move', { from, to });
  }

  /** In squares from the middle of the board. */
  private placeAt({ ray }: ToolEvent, height?: number): number[] | undefined {
    const [x, y, z] = this.visit.plan.onBoard([0, 0]);
    const point = pointAtHeight(ray, height ?? y);
    return point ? [(point.x - x) / SQUARE, (point.z - z) / SQUARE] : undefined;
  }

  private manAt({ ray }: ToolEvent): { square: Square; kind: string; height: number } | undefined {
    const hit = firstHit(
      ray,
      this.view.men.map(({ mesh }) => mesh),
    );
    return hit && { ...this.view.men.find(({ mesh }) => mesh === hit.object)!, height: hit.point.y };
  }

  private ownManAt(event: ToolEvent): ReturnType<ChessTool['manAt']> {
    const [{ fen, result }, { side }] = [this.visit.chess.value, this.visit];
    const man = !result && fen.split(' ')[1] === side ? this.manAt(event) : undefined;
    return man?.kind[0] === side ? man : undefined;
  }

  /** A man to take, or a square, even one that is behind another man. */
  private targetAt(event: ToolEvent): Square | undefined {
    if (!this.holding) return undefined;
    const place = this.placeAt(event);
    return [this.manAt(event)?.square, place && squareAt(place)].find(
      (each) => each && this.holding!.targets.includes(each),
    );
  }
}

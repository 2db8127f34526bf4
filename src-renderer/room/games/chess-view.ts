import { Chess, type Square } from 'chess.js';
import { BoxGeometry, CanvasTexture, Group, MeshStandardNodeMaterial, PlaneGeometry } from 'three/webgpu';
import { SRGBColorSpace, Vector3, type Mesh } from 'three/webgpu';
import type { ChessView as Position } from '../../../src-core/room/chess/game';
import { BOARD, placeOfSquare, SQUARE, type FloorPlan } from '../../../src-core/room/floor-plan';
import { discard } from '../../viewport/drawable';
import { chessman } from './chessmen';
import { glide } from './pointing';
import { solid } from './table';

/** The chessman that this guest has chosen, and where it may go. */
export interface Holding {
  from: Square;
  targets: Square[];
  /** While it is dragged. */
  at?: [number, number];
}

interface Man {
  /** Its colour and its type, as `wq`. */
  kind: string;
  square: Square;
  mesh: Mesh;
}

/** The board's side in squares, with its rim, and a square's in pixels. */
const [SIDE, PIXELS] = [9, 96];
const LIFT = 0.025;

/** The board and its men. It is placed in the room's own frame. */
export class ChessView {
  readonly group = new Group();
  men: Man[] = [];
  private readonly canvas = Object.assign(document.createElement('canvas'), {
    width: SIDE * PIXELS,
    height: SIDE * PIXELS,
  });
  private readonly map = Object.assign(new CanvasTexture(this.canvas), {
    colorSpace: SRGBColorSpace,
    anisotropy: 8,
  });
  private readonly woods = {
    w: new MeshStandardNodeMaterial({ color: '#ead9b8', roughness: 0.4 }),
    b: new MeshStandardNodeMaterial({ color: '#2c2420', roughness: 0.32 }),
  };
  private game = new Chess();
  private shown = { fen: '', marks: '' };

  constructor(private readonly plan: FloorPlan) {
    const [side, [x, y, z]] = [SIDE * SQUARE, plan.onBoard([0, 0])];
    const slab = solid(
      new BoxGeometry(side, BOARD - 0.001, side),
      new MeshStandardNodeMaterial({ color: '#3a2a20' }),
    );
    const face = solid(
      new PlaneGeometry(side, side).rotateX(-Math.PI / 2),
      new MeshStandardNodeMaterial({ map: this.map, roughness: 0.7 }),
    );
    slab.position.set(x, y - BOARD / 2 - 0.001, z);
    face.position.set(x, y, z);
    this.group.add(slab, face);
  }

  /** Gives whether the picture has changed. */
  show({ fen, last, lifted }: Position, holding: Holding | undefined, seconds: number): boolean {
    if (fen !== this.shown.fen) this.setUp((this.game = new Chess(fen)));
    const marks = JSON.stringify([fen, holding?.from ?? lifted?.from]);
    let changed = marks !== this.shown.marks;
    if (changed)
      this.paint(
        last ? [last.from, last.to] : [],
        holding ?? (lifted ? { ...lifted, targets: [] } : undefined),
      );
    this.shown = { fen, marks };
    const raised = holding ?? lifted;
    for (const { square, mesh } of this.men) {
      const inHand = raised?.from === square;
      const goal = new Vector3(...this.plan.onBoard((inHand && raised.at) || placeOfSquare(square)));
      if (inHand && raised.at) goal.y += LIFT;
      if (glide(mesh.position, goal, holding?.at && inHand ? 1 : seconds)) changed = true;
    }
    return changed;
  }

  /** A man that has moved keeps its mesh, so that it glides. */
  private setUp(game: Chess): void {
    const wanted = game.board().flatMap((rank) => rank.filter((man) => man !== null));
    const stays = ({ kind, square }: Man): boolean =>
      wanted.some((man) => man.square === square && man.color + man.type === kind);
    const [staying, spare] = [this.men.filter(stays), this.men.filter((man) => !stays(man))];
    this.men = wanted.map(({ square, color, type }): Man => {
      const kind = color + type;
      const found = staying.find((man) => man.square === square) ?? spare.find((man) => man.kind === kind);
      if (found && spare.includes(found)) spare.splice(spare.indexOf(found), 1);
      if (found) return { ...found, square };
      const mesh = solid(chessman(type), this.woods[color]);
      mesh.position.fromArray(this.plan.onBoard(placeOfSquare(square)));
      // Knights look inwards and ahead, so that both players see their profile.
      const [east, ahead] = [square < 'e', color === 'w' ? 0.5 : -0.5];
      if (type === 'n') mesh.rotation.y = east ? ahead : Math.PI - ahead;
      this.group.add(mesh);
      return { kind, square, mesh };
    });
    for (const { mesh } of spare) discard(mesh);
  }

  private paint(last: Square[], holding?: Holding): void {
    const context = this.canvas.getContext('2d')!;
    context.setTransform(PIXELS, 0, 0, PIXELS, (SIDE * PIXELS) / 2, (SIDE * PIXELS) / 2);
    const fill = (colour: string, [x, y]: number[], side = 1): void => {
      context.fillStyle = colour;
      context.fillRect(x - side / 2, y - side / 2, side, side);
    };
    fill('#3a2a20', [0, 0], SIDE);
    for (let cell = 0; cell < 64; cell++)
      fill((cell + (cell >> 3)) % 2 ? '#85603f' : '#cdb58c', [(cell % 8) - 3.5, (cell >> 3) - 3.5]);
    for (const square of last) fill('#d9c94f70', placeOfSquare(square));
    if (this.game.inCheck())
      fill('#e0453ac0', placeOfSquare(this.game.findPiece({ type: 'k', color: this.game.turn() })[0]));
    if (holding) fill('#3f9a68b0', placeOfSquare(holding.from));
    context.fillStyle = '#257a4cd0';
    for (const square of holding?.targets ?? []) {
      context.beginPath();
      context.arc(...placeOfSquare(square), this.game.get(square) ? 0.48 : 0.17, 0, 2 * Math.PI);
      context.fill();
    }
    context.scale(1 / PIXELS, 1 / PIXELS);
    Object.assign(context, {
      fillStyle: '#cdb58c',
      font: '600 27px sans-serif',
      textAlign: 'center',
      textBaseline: 'middle',
    });
    // Each player's own edges are lettered the right way up.
    for (const [files, ranks] of [
      ['abcdefgh', '87654321'],
      ['hgfedcba', '12345678'],
    ]) {
      for (let step = 0; step < 8; step++) {
        context.fillText(files[step], (step - 3.5) * PIXELS, 4.25 * PIXELS);
        context.fillText(ranks[step], -4.25 * PIXELS, (step - 3.5) * PIXELS);
      }
      context.rotate(Math.PI);
    }
    this.map.needsUpdate = true;
  }
}

import type { Point } from '../../../../src-core/pattern/curve';
import { composed, IDENTITY, through, type Frame } from '../../../../src-core/pattern/plane';

export interface Colours {
  paper: string;
  ink: string;
  soft: string;
  faint: string;
  accent: string;
  onAccent: string;
  good: string;
  warning: string;
  error: string;
  guide: string;
  raised: string;
}

/** Widths, dashes and radii are in pixels. */
export interface Stroke {
  colour?: string;
  width?: number;
  dash?: number[];
  fill?: string | CanvasPattern;
  opacity?: number;
  closed?: boolean;
}

export interface Lettering {
  colour?: string;
  size?: number;
  weight?: number;
  align?: CanvasTextAlign;
  /** Pixels to the right and down. */
  offset?: Point;
  /** Anticlockwise on the screen. */
  angle?: number;
  /** Sets it on a rounded tag of this colour. */
  tag?: string;
  /** Keeps lines away from the letters. */
  halo?: boolean;
}

export interface Box {
  low: Point;
  high: Point;
}

/** In pixels, how far beyond a piece's sewing line its allowances and lengths may be drawn. */
export const marginAround = (scale: number): number => 30 + 0.06 * scale;

export const fontOf = (size: number, weight = 450): string =>
  `${weight} ${size}px 'Inter Variable', sans-serif`;

/** Draws in page coordinates, or `within` a piece in its panel's. The context itself is in CSS pixels. */
export class Pen {
  constructor(
    readonly context: CanvasRenderingContext2D,
    readonly colours: Colours,
    /** To the canvas's pixels. */
    readonly frame: Frame,
    /** The pixels that are being painted. */
    private readonly window: Box,
  ) {}

  /** Pixels a metre. */
  get scale(): number {
    return Math.hypot(this.frame[0], this.frame[1]);
  }

  within({ frame = IDENTITY }: { frame?: Frame }): Pen {
    return new Pen(this.context, this.colours, composed(this.frame, frame), this.window);
  }

  toPixels(point: Point): Point {
    return through(this.frame, point);
  }

  /** Whether any of a box of the page, such as a piece's, is in view or nearly so. */
  sees({ low, high }: Box): boolean {
    const [[a, , , d, e, f], { window }] = [this.frame, this];
    const margin = marginAround(a);
    return (
      a * high[0] + e > window.low[0] - margin &&
      a * low[0] + e < window.high[0] + margin &&
      d * low[1] + f > window.low[1] - margin &&
      d * high[1] + f < window.high[1] + margin
    );
  }

  line(points: Point[], stroke: Stroke = {}): void {
    this.lines([points], stroke);
  }

  /** Many in one stroke, which is much quicker than one by one. */
  lines(paths: Point[][], stroke: Stroke = {}): void {
    if (!paths.length) return;
    const { context } = this;
    const [a, b, c, d, e, f] = this.frame;
    context.beginPath();
    for (const points of paths) {
      let [lastX, lastY] = [NaN, NaN];
      points.forEach(([x, y], index) => {
        const [pixelX, pixelY] = [a * x + c * y + e, b * x + d * y + f];
        // A curve seen from afar has many points to a pixel.
        if (index < points.length - 1 && Math.abs(pixelX - lastX) + Math.abs(pixelY - lastY) < 1.5) return;
        if (index) context.lineTo(pixelX, pixelY);
        else context.moveTo(pixelX, pixelY);
        [lastX, lastY] = [pixelX, pixelY];
      });
      if (stroke.closed) context.closePath();
    }
    this.paint(stroke);
  }

  dot(at: Point, radius: number, stroke: Stroke = {}): void {
    this.dots([at], radius, stroke);
  }

  dots(points: Point[], radius: number, stroke: Stroke = {}, shape: 'round' | 'square' = 'round'): void {
    const { context } = this;
    context.beginPath();
    for (const [x, y] of points.map((point) => this.toPixels(point))) {
      if (shape === 'square') {
        context.rect(x - radius, y - radius, 2 * radius, 2 * radius);
        continue;
      }
      context.moveTo(x + radius, y);
      context.arc(x, y, radius, 0, 2 * Math.PI);
    }
    this.paint(stroke);
  }

  text(text: string, at: Point, lettering: Lettering = {}): void {
    const {
      colour = this.colours.ink,
      size = 11.5,
      weight,
      align = 'center',
      offset = [0, 0],
      angle,
      tag,
    } = lettering;
    const { context } = this;
    let [x, y] = this.toPixels(at).map((value, axis) => value + offset[axis]);
    if (angle) {
      context.save();
      context.translate(x, y);
      context.rotate(-angle);
      [x, y] = [0, 0];
    }
    Object.assign(context, { font: fontOf(size, weight), textAlign: align, textBaseline: 'middle' });
    if (tag) {
      const { width } = context.measureText(text);
      const left = x - (align === 'center' ? width / 2 : align === 'right' ? width : 0);
      context.beginPath();
      context.roundRect(left - 5, y - size / 2 - 4, width + 10, size + 7, 4);
      this.paint({ fill: tag });
    }
    if (lettering.halo) {
      Object.assign(context, { strokeStyle: this.colours.paper, lineWidth: 3, globalAlpha: 0.6 });
      context.strokeText(text, x, y);
      context.globalAlpha = 1;
    }
    context.fillStyle = colour;
    context.fillText(text, x, y);
    if (angle) context.restore();
  }

  private paint({
    fill,
    colour = fill ? undefined : this.colours.ink,
    width = 1,
    dash,
    opacity,
  }: Stroke): void {
    const { context } = this;
    if (opacity !== undefined) context.globalAlpha = opacity;
    if (fill) {
      context.fillStyle = fill;
      context.fill('evenodd');
    }
    if (colour) {
      context.strokeStyle = colour;
      context.lineWidth = width;
      if (dash) context.setLineDash(dash);
      context.stroke();
      if (dash) context.setLineDash([]);
    }
    if (opacity !== undefined) context.globalAlpha = 1;
  }
}

export function themeColours(): Colours {
  const style = getComputedStyle(document.documentElement);
  const read = (name: string): string => style.getPropertyValue(`--${name}`).trim();
  return {
    paper: read('paper'),
    ink: read('text'),
    soft: read('text-soft'),
    faint: read('text-faint'),
    accent: read('accent'),
    onAccent: read('on-accent'),
    good: read('good'),
    warning: read('warning'),
    error: read('error'),
    guide: read('guide'),
    raised: read('raised'),
  };
}

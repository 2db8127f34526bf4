import { useDevicePixelRatio } from '@vueuse/core';
import { computed, onScopeDispose, ReactiveEffect, ref } from 'vue';
import { bounds, type Point } from '../../../../src-core/pattern/curve';
import type { Piece } from '../../../../src-core/pattern/editing/pieces';
import { through, type Frame } from '../../../../src-core/pattern/plane';
import { useDocument } from '../../../stores/document';
import { useSettings } from '../../../stores/settings';
import { useViewport } from '../../../viewport/use-viewport';
import { marginAround, Pen, themeColours, type Box } from './pen';
import { usePage } from './view';

/** A picture that was patched is painted whole once it has been left alone for this long. */
const REST_MS = 150;

interface Painted {
  element: HTMLCanvasElement;
  frame: Frame;
  pieces: Piece[];
}

/**
 * Paints a canvas in the next frame after anything that the painting read has changed. Given the page's `pieces`, it
 * paints only what a pan uncovers or a drag touches, so that those cost the same in a pattern of any size.
 */
export function keepPainted(
  canvas: () => HTMLCanvasElement | null,
  paint: (pen: Pen) => void,
  pieces?: () => Piece[],
): void {
  const [page, settings, document, viewport] = [usePage(), useSettings(), useDocument(), useViewport()];
  const { pixelRatio } = useDevicePixelRatio();
  const colours = computed(() => (void settings.dark, themeColours()));
  const rests = ref(0);
  let last: Painted | undefined;
  let request = 0;
  let resting: ReturnType<typeof setTimeout> | undefined;

  /** Brings along what is still good, and gives the boxes of pixels that are not. */
  function patches(context: CanvasRenderingContext2D, before: Painted, now: Painted): Box[] | undefined {
    const [[width, height], ratio] = [page.size, pixelRatio.value];
    const [across, down] = [4, 5].map((index) => now.frame[index] - before.frame[index]);
    if (now.frame[0] !== before.frame[0]) return undefined;
    if (now.pieces === before.pieces && (across || down)) {
      context.drawImage(now.element, Math.round(across * ratio), Math.round(down * ratio));
      const strips: Box[] = [
        { low: [across > 0 ? 0 : width + across, 0], high: [across > 0 ? across : width, height] },
        { low: [0, down > 0 ? 0 : height + down], high: [width, down > 0 ? down : height] },
      ];
      return strips.filter((_, axis) => [across, down][axis]);
    }
    if (across || down || !document.openGesture()) return undefined;
    const [old, fresh] = [new Set(before.pieces), new Set(now.pieces)];
    const changed = [
      ...before.pieces.filter((piece) => !fresh.has(piece)),
      ...now.pieces.filter((piece) => !old.has(piece)),
    ];
    if (!changed.length) return undefined;
    const { low, high } = bounds(
      changed.flatMap(({ box }) => [box.low, box.high].map((point) => through(now.frame, point))),
    );
    const margin = marginAround(now.frame[0]);
    return [
      {
        low: low.map((value) => value - margin) as Point,
        high: high.map((value) => value + margin) as Point,
      },
    ];
  }

  const effect = new ReactiveEffect(() => {
    const [element, size, ratio] = [canvas(), page.size, pixelRatio.value, rests.value];
    if (!element || !size[0]) return;
    const [width, height] = size.map((pixels) => Math.round(pixels * ratio));
    if (element.width !== width || element.height !== height || last?.element !== element) {
      Object.assign(element, { width, height });
      last = undefined;
    }
    // The option keeps the canvas off the graphics adapter, which draws paths very slowly where it is emulated.
    const context = element.getContext('2d', {
      alpha: !pieces,
      willReadFrequently: viewport.software.value,
    })!;
    const now = { element, frame: page.frame, pieces: pieces?.() ?? [] };
    const boxes = pieces && last ? patches(context, last, now) : undefined;
    last = now;
    for (const box of boxes ?? [{ low: [0, 0], high: size } satisfies Box]) {
      const [[left, top], [right, bottom]] = [
        box.low.map((value) => Math.floor(value * ratio)),
        box.high.map((value) => Math.ceil(value * ratio)),
      ];
      context.save();
      context.beginPath();
      context.rect(left, top, right - left, bottom - top);
      context.clip();
      context.fillStyle = colours.value.paper;
      context[pieces ? 'fillRect' : 'clearRect'](0, 0, width, height);
      context.scale(ratio, ratio);
      context.lineJoin = 'round';
      try {
        paint(new Pen(context, colours.value, page.frame, box));
      } finally {
        context.restore();
      }
    }
    clearTimeout(resting);
    if (boxes) resting = setTimeout(() => rests.value++, REST_MS);
  });
  effect.scheduler = () => {
    request ||= requestAnimationFrame(() => ((request = 0), effect.dirty && effect.run()));
  };
  effect.run();
  onScopeDispose(() => (cancelAnimationFrame(request), clearTimeout(resting)));
}

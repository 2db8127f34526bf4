import { Vector2, Vector3 } from 'three';
import { watch } from 'vue';
import { sameItem } from '../../../src-core/document/items';
import { PointerStroke, type Lookout } from '../../../src-core/sculpt/pointer-stroke';
import { brushNames, type BrushName, type StrokeSettings } from '../../../src-core/sculpt/settings';
import { pickSpot, type Spot } from '../../../src-core/sculpt/target';
import type { Hint, Tool } from '../../shell/workspace';
import { useDocument } from '../../stores/document';
import { useNotices } from '../../stores/notices';
import { useSelection } from '../../stores/selection';
import type { ToolEvent, ViewportTool } from '../../viewport/tool';
import { useViewport } from '../../viewport/use-viewport';
import { brushLooks } from './brush-looks';
import { useBrushOptions } from './brush-options';
import { currentLookout, cursor, flatRing, mirrorRing, surfaceRing } from './cursor';
import { keyPreset } from './keys';
import { beginStroke, type OpenStroke } from './sculpting';
import { useSubject } from './subject';

/** The string's length at full steadiness. */
const LEASH_PIXELS = 100;

const pixelOf = ({ clientX, clientY }: ToolEvent): Vector2 => new Vector2(clientX, clientY);

/** Takes the pointer's events to a stroke, and keeps the cursor under it. */
class BrushTool implements ViewportTool {
  cursor = '';
  private readonly viewport = useViewport();
  private readonly options = useBrushOptions();
  private readonly subject = useSubject();
  private pointer?: Vector2;
  private drag?: { open: OpenStroke; path: PointerStroke; lookout: Lookout };
  /** The document's revision before a stroke that began with no vertex of a free mesh under the brush. */
  private barren?: number;

  constructor(private readonly brush: BrushName) {}

  hover(event: ToolEvent): void {
    this.pointer = pixelOf(event);
    this.showCursor();
  }

  leave(): void {
    this.pointer = cursor.value = undefined;
  }

  /** A press beside the subject is left to the camera. */
  down(event: ToolEvent): boolean {
    const [target, lookout, pixel] = [this.subject.target(), currentLookout(), pixelOf(event)];
    const spot = target && pickSpot(target, lookout.rayAt(pixel));
    if (!spot) {
      if (this.subject.preparing && this.viewport.pick(event.ray, ['character']))
        useNotices().inform(
          'The figure is not ready yet',
          'It takes strokes once its size and pose keep still.',
        );
      return false;
    }
    try {
      const radius = this.radiusAt(spot);
      const nearest = new Vector3()
        .fromArray(target.shown.positions, 3 * spot.vertex)
        .applyMatrix4(target.matrix);
      this.barren =
        this.subject.mesh && nearest.distanceTo(spot.position) > radius ? useDocument().revision : undefined;
      const open = beginStroke(target, this.settingsFor(event, radius));
      const leash = (this.options.steadiness * LEASH_PIXELS) / this.zoom;
      open.update(() => {
        const path = new PointerStroke(
          open.stroke,
          lookout,
          { pixel, spot, pressure: event.pressure },
          leash,
        );
        this.drag = { open, path, lookout };
      });
    } catch (error) {
      useNotices().report(error);
    }
    this.hover(event);
    return true;
  }

  move(event: ToolEvent): void {
    const { drag } = this;
    // What is held only needs to get there, whatever the way.
    const events = drag?.open.stroke.brush.handling === 'hold' ? [event] : event.coalesced();
    drag?.open.update(() => events.forEach((each) => drag.path.moveTo(pixelOf(each), each.pressure)));
    this.hover(event);
  }

  viewMoved(event: ToolEvent): void {
    this.drag?.open.update(() => this.drag!.path.viewMoved());
    this.hover(event);
  }

  up(): void {
    if (!this.drag) return;
    this.end('commit');
    if (this.barren === useDocument().revision)
      useNotices().inform(
        'No vertex is under the brush',
        'Remesh or subdivide the mesh, or use dynamic topology.',
      );
  }

  /** A quick hand is at the next brush's key before the button is up. */
  interrupt(): void {
    this.end('commit');
  }

  cancel(): void {
    this.end('cancel');
  }

  /** A click on another mesh or figure makes that the subject. One on nothing changes nothing. */
  click({ ray }: ToolEvent): boolean {
    const hit = this.viewport.pick(ray, ['mesh', 'character']);
    if (hit) useSelection().select({ kind: hit.kind, id: hit.id });
    if (hit && sameItem(hit, this.subject.item) && this.subject.character?.body.kind === 'mesh')
      useNotices().inform('This body is a plain mesh', 'Choose “Copy as a free mesh” to sculpt it.');
    return true;
  }

  showCursor(): void {
    const { pointer, drag, options } = this;
    if (!pointer) return;
    const [target, lookout] = [this.subject.target(), drag?.lookout ?? currentLookout()];
    const pixel = drag?.path.pixel ?? pointer;
    const holding = drag && drag.open.stroke.brush.handling !== 'trail';
    const spot = target && !holding ? pickSpot(target, lookout.rayAt(pixel)) : undefined;
    const leash = pixel.distanceTo(pointer) > 1 ? pointer : undefined;
    this.cursor = spot || drag ? 'crosshair' : '';
    if (!target || !spot) {
      const centre = holding ? lookout.project(drag.path.position!) : pixel;
      cursor.value = {
        ring: flatRing(centre, options.radius / this.zoom),
        onSurface: Boolean(holding),
        leash: holding ? pointer : leash,
      };
      return;
    }
    const radius = drag?.open.stroke.settings.radius ?? this.radiusAt(spot);
    const mirror = options.shared.symmetry ? mirrorRing(target, lookout, spot, radius) : undefined;
    cursor.value = { ring: surfaceRing(target, lookout, spot, radius), mirror, onSurface: true, leash };
  }

  private get zoom(): number {
    return this.viewport.magnifier.lens.value?.zoom ?? 1;
  }

  private radiusAt({ position }: Spot): number {
    return (this.options.radius * this.viewport.pixelSize(position.toArray())) / this.zoom;
  }

  private settingsFor(event: ToolEvent, radius: number): StrokeSettings {
    const keys = keyPreset();
    const brush = keys.mask && event[keys.mask] ? 'mask' : this.brush;
    const settings = this.options.settings(radius, brush);
    if (event.shiftKey) return { ...this.options.settings(radius, 'smooth'), brush, smoothing: true };
    return { ...settings, invert: settings.invert !== event[keys.invert] };
  }

  private end(how: 'commit' | 'cancel'): void {
    this.drag?.open[how]();
    this.drag = undefined;
    this.showCursor();
  }
}

function hintsOf(brush: BrushName): Hint[] {
  const [keys, { label, inverse }] = [keyPreset(), brushLooks[brush]];
  return [
    { input: 'Drag', does: label },
    ...(inverse ? [{ input: keys.invert === 'ctrlKey' ? 'Ctrl' : 'Alt', does: inverse }] : []),
    ...(brush === 'smooth' ? [] : [{ input: 'Shift', does: 'Smooth' }]),
    ...(keys.mask && brush !== 'mask' ? [{ input: 'Ctrl', does: 'Mask' }] : []),
    { input: keys.radius, does: 'Radius' },
    { input: keys.strength, does: 'Strength' },
    { input: 'Z', does: 'Magnifier' },
  ];
}

export const brushTools: Tool[] = brushNames.map((brush) => ({
  id: brush,
  label: brushLooks[brush].label,
  icon: brushLooks[brush].icon,
  help: brushLooks[brush].help,
  get shortcut() {
    return keyPreset().brushes[brush];
  },
  get hints() {
    return hintsOf(brush);
  },
  activate() {
    const [viewport, options, tool] = [useViewport(), useBrushOptions(), new BrushTool(brush)];
    options.lastBrush = brush;
    viewport.setTool(tool);
    const causes = () => [
      options.radius,
      options.shared.symmetry,
      viewport.magnifier.lens.value?.zoom,
      useDocument().revision,
    ];
    const stop = watch(causes, () => tool.showCursor());
    return () => {
      stop();

      viewport.setTool(null);
      tool.leave();
    };
  },
}));

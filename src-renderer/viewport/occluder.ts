import type { Box3 } from 'three/webgpu';
import type { Drawable } from './drawable';
import { FigureView } from './figure-view';
import { GarmentView } from './garment-view';
import { DepthView, SIGHT_LINES } from './occlusion';
import type { Finish } from './shading';

/** Keeps the ambient occlusion of skin and cloth up to date: a line of sight for each live picture, or all at once. */
export class Occluder {
  private staleSightLines = SIGHT_LINES;
  private sightLine = 0;

  invalidate(): void {
    this.staleSightLines = SIGHT_LINES;
  }

  /** Finds what is hidden along the next few lines of sight. Skin has its own hollows baked, so it goes first. */
  update(views: Drawable[], bounds: Box3, finish: Finish): void {
    const lines = Math.min(this.staleSightLines, finish === 'live' ? 1 : SIGHT_LINES);
    if (!lines) return;
    const figures = views.filter((view) => view instanceof FigureView);
    const garments = views.filter((view) => view instanceof GarmentView);
    const depths = new DepthView(bounds);
    for (let line = 0; line < lines; line++) {
      depths.lookAlong(this.sightLine++ % SIGHT_LINES);
      for (const view of views) if (!(view instanceof FigureView)) depths.add(view.surface);
      for (const figure of figures) figure.markBlocked(depths);
      for (const figure of figures) depths.add(figure.surface);
      for (const garment of garments) garment.markBlocked(depths);
    }
    this.staleSightLines -= lines;
    for (const view of [...figures, ...garments]) view.uploadOcclusion();
  }
}

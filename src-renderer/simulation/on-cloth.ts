import { patternPlaceAt, placeOnCloth, type PatternPlace } from '../../src-core/dressing/looks/on-cloth';
import type { ViewRay } from '../viewport/tool';
import { useViewport } from '../viewport/use-viewport';
import { useSimulation } from './session';

export interface GarmentPlace extends PatternPlace {
  garment: string;
}

/** The place in a pattern that a ray meets, unless the body hides it. */
export function pickPattern(ray: ViewRay): GarmentPlace | undefined {
  const hit = useViewport().pick(ray);
  const worn = useSimulation().worn(hit?.id);
  if (!hit || !worn || hit.triangle * 3 >= worn.mesh.triangles.length) return undefined;
  return { garment: hit.id, ...patternPlaceAt(worn, hit.triangle, hit.position) };
}

export function placeInWorld(place: GarmentPlace): ReturnType<typeof placeOnCloth> {
  const worn = useSimulation().worn(place.garment);
  return worn && placeOnCloth(worn, place);
}

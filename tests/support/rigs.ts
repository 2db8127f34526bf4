import { defaultRecipe } from '../../src-core/body/recipe';
import { Rig } from '../../src-core/motion/rig';
import { bodyOf } from './figures';

export const movers = {
  average: defaultRecipe('female'),
  short: { ...defaultRecipe('female'), size: { stature: 1.5 } },
  tall: { ...defaultRecipe('male'), size: { stature: 1.95 } },
  heavy: { ...defaultRecipe('male'), size: { stature: 1.74, chest: 1.32, waist: 1.3, hip: 1.32 } },
};

const rigs = new Map<string, Promise<Rig>>();

export function rigOf(name: keyof typeof movers = 'average'): Promise<Rig> {
  if (!rigs.has(name))
    rigs.set(
      name,
      bodyOf(movers[name]).then((body) => new Rig(body, name)),
    );
  return rigs.get(name)!;
}

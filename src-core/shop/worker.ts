import jpeg from 'jpeg-js';
import { buildBody } from '../body/build-body';
import { tapeLabels } from '../body/tapes';
import { createClothSolver } from '../cloth/cpu-solver';
import type { Character, Scene } from '../document/scene';
import { cutFor } from '../dressing/cutting';
import { dress } from '../dressing/dress';
import type { Garment } from '../dressing/garment';
import { likelySizes, measureOutfit, recommendSize, sizesOf, trySize, type SizeFit } from '../fit';
import { writePatternFile } from '../formats/patterns/write';
import { InputError } from '../input-error';
import { NO_FACE, readPortrait, type Portrait } from '../photo/portrait';
import type { Platform, Port } from '../platform';
import { connect } from '../rpc';
import { PHOTO_SIDE, type Advice, type Choice, type Listing, type Order, type Reading } from './contract';
import { garmentFor, recipeFor, SHOPPER, shopperTapesOf } from './outfit';

/** The slow parts of serving a shopper, for the shopper's own browser and for the server's alike. */
export interface Assistant {
  readPhoto(bytes: Uint8Array): Promise<Portrait>;
  dress(order: Order, stock: Garment[], portrait?: Portrait): Promise<Scene>;
  read(character: Character): Promise<Reading>;
  advise(body: Order['body'], choice: Choice, stock: Garment[], listing: Listing): Promise<Advice>;
  /** A PDF file, tiled for a home printer. */
  pattern(body: Order['body'], choice: Choice, stock: Garment[], listing: Listing): Promise<Uint8Array>;
}

const PHOTO = 'Your photo';

/** A small file can declare a picture that would fill the memory. */
function checkPhoto(bytes: Uint8Array): void {
  try {
    jpeg.decode(bytes, { useTArray: true, maxResolutionInMP: (1.01 * PHOTO_SIDE ** 2) / 1e6 });
  } catch {
    throw new InputError(PHOTO, `it is not a JPEG picture of at most ${PHOTO_SIDE} x ${PHOTO_SIDE} pixels`);
  }
}

export function createAssistant(platform: Platform, progress: (share: number) => void): Assistant {
  return {
    async readPhoto(bytes) {
      checkPhoto(bytes);
      const portrait = await readPortrait(bytes, PHOTO, platform, progress);
      if (!portrait) throw new InputError(PHOTO, `${NO_FACE}; a sharp picture from the front works best`);
      return portrait;
    },

    async dress(order, stock, portrait) {
      const recipe = recipeFor(order.body, portrait);
      const body = await buildBody(recipe, platform);
      const garments = order.garments.map((choice) => garmentFor(choice, stock, body));
      const solver = await createClothSolver(platform);
      const shopper = { id: SHOPPER, name: 'You', body: recipe, pose: {}, garments };
      const { scene } = await dress(shopper, solver, platform, (garment, { sewingProgress }) =>
        progress((garments.indexOf(garment) + 0.6 * sewingProgress) / garments.length),
      ).finally(() => solver.dispose());
      return scene;
    },

    async read({ body: recipe, garments }) {
      const body = await buildBody(recipe, platform);
      const fits = measureOutfit(garments, body).map(({ garment, figures }) => [
        garment.id,
        figures.tapes.map(({ tape, ease, feel }) => ({ label: tapeLabels[tape], ease, feel })),
      ]);
      return { tapes: shopperTapesOf(body), fits: Object.fromEntries(fits) };
    },

    async advise(shopper, choice, stock, { items, unit }) {
      const recipe = recipeFor(shopper);
      const body = await buildBody(recipe, platform);
      const garment = garmentFor(choice, stock, body);
      const { sizes: offered, name } = items.find(({ id }) => id === choice.item)!;
      if (!offered.length) throw new InputError(name, 'it comes in one size only');
      const [all, likely] = [sizesOf(garment), likelySizes(garment, body)];
      const middle = all.indexOf(likely[likely.length >> 1]);
      const miss = (size: string): number => Math.abs(all.indexOf(size) - middle);
      const nearest = offered.toSorted((a, b) => miss(a) - miss(b)).slice(0, likely.length);
      const sizes = offered.filter((size) => nearest.includes(size));
      const tried: SizeFit[] = [];
      for (const size of sizes) {
        const tell = (share: number): void => progress((tried.length + share) / sizes.length);
        tried.push(await trySize(garment, size, recipe, platform, tell));
      }
      return recommendSize(tried, { unit });
    },

    async pattern(shopper, choice, stock, { unit }) {
      const body = await buildBody(recipeFor(shopper), platform);
      const garment = garmentFor(choice, stock, body);
      const { size, values } = cutFor(garment, body);
      const sizes = [{ name: choice.size ?? '', inputs: { ...size, ...values } }];
      const options = {
        format: 'pdf',
        sizes,
        sample: 0,
        paper: unit === 'in' ? 'letter' : 'a4',
        unit,
      } as const;
      return (await writePatternFile({ ...garment.pattern, name: garment.name }, options, platform)).bytes;
    },
  };
}

export function serve(port: Port, platform: Platform): void {
  const assistant = createAssistant(platform, (share) => void listener.progress.asEvent(share));
  const listener = connect<{ progress(share: number): void }>(port, assistant);
}

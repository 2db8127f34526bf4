import { watch } from 'vue';
import { sizeChoices } from '../../src-core/shop/contract';
import type { Shopper } from './shopper';

// What passes between the page and the site that embeds it. Neither the body nor the photo ever goes out.

export const isEmbedded = parent !== window;

/** Goes to the embedding page, if that is one of the shop's own origins. */
export function tellShop({ listing }: Shopper, type: string, details: object = {}): void {
  const message = JSON.parse(JSON.stringify({ type: `galatea:${type}`, ...details }));
  // Where the browser says which origin it is, the others are spared a warning in its console.
  const known = location.ancestorOrigins?.[0];
  for (const origin of isEmbedded ? listing.embedders : [])
    if (!known || known === 'null' || known === origin) parent.postMessage(message, origin);
}

/** Puts an item on, with those of the choices that the shop offers. Gives the name of any that it does not. */
function wear(
  shopper: Shopper,
  { item: id, size, fabric, colour }: Record<string, unknown>,
): string | undefined {
  const item = shopper.itemOf(id);
  if (!item) return 'item';
  const offered = {
    size: sizeChoices(item).find((each) => each === size),
    fabric: item.fabrics.find(({ name }) => name === fabric)?.name,
    colour: item.colours.find((each) => each === colour),
  };
  const choice = shopper.wear(item);
  if (offered.size) shopper.setSize(offered.size);
  Object.assign(choice, { fabric: offered.fabric ?? choice.fabric, colour: offered.colour ?? choice.colour });
  const asked = { size, fabric, colour };
  return (['size', 'fabric', 'colour'] as const).find((key) => asked[key] !== undefined && !offered[key]);
}

export function joinShop(shopper: Shopper): void {
  function obey(asked: Record<string, unknown>): void {
    const key = wear(shopper, asked);
    if (key) tellShop(shopper, 'error', { key, reason: `the catalogue does not offer this ${key}` });
  }
  addEventListener('message', ({ source, origin, data }) => {
    if (source === parent && shopper.listing.embedders.includes(origin) && data?.type === 'galatea:wear')
      obey(data);
  });
  watch(
    () => JSON.stringify(shopper.order.garments),
    () => tellShop(shopper, 'choice', { garments: shopper.order.garments }),
  );
  watch(shopper.advice, (advice) => {
    if (advice)
      tellShop(shopper, 'advice', { item: shopper.choice.value!.item, size: advice.size, fits: advice.fits });
  });
  tellShop(shopper, 'ready', { items: shopper.listing.items.map(({ id }) => id) });
  const query = Object.fromEntries(new URLSearchParams(location.search));
  if (query.item) obey(query);
}

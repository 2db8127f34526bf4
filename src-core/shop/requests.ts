import { z } from 'zod';
import { parameterSchema, type Parameter } from '../document/parameter';
import { showNames } from '../motion/show-names';
import { sizeChoices, type Choice, type JobRequest, type ListedItem, type Listing } from './contract';

/** A JPEG file starts with these three bytes. */
const JPEG_IN_BASE_64 = /^\/9j\/[A-Za-z0-9+/]*={0,2}$/;

const numbersSchema = (parameters: Parameter[]) =>
  z.strictObject(Object.fromEntries(parameters.map((each) => [each.name, parameterSchema(each).optional()])));

const choiceSchema = (item: ListedItem) =>
  z.strictObject({
    item: z.literal(item.id),
    size: item.sizes.length ? z.enum(sizeChoices(item)) : z.never().optional(),
    values: numbersSchema(item.sliders),
    fabric: z.enum(item.fabrics.map(({ name }) => name)),
    colour: z.enum(item.colours),
  });

/** Takes nothing that the shop does not offer. */
export function requestSchema({ items, tapes, patterns }: Listing): z.ZodType<JobRequest> {
  const [first, ...others] = items.map(choiceSchema);
  const goTogether = (garments: Pick<Choice, 'item'>[]): boolean =>
    garments.length < 2 ||
    garments.map(({ item }) => items.find(({ id }) => id === item)?.place).join() === 'bottom,top';
  const schema = z
    .strictObject({
      errand: z.discriminatedUnion('kind', [
        z.strictObject({ kind: z.literal('look') }),
        z.strictObject({ kind: z.literal('movie'), show: z.enum(showNames).exclude(['stand']) }),
        z.strictObject({ kind: z.enum(patterns ? ['advice', 'pattern'] : ['advice']), item: z.string() }),
      ]),
      order: z.strictObject({
        body: z.strictObject({
          sex: z.enum(['female', 'male']),
          tapes: numbersSchema(tapes),
          skinTone: z.number().min(0).max(1).optional(),
        }),
        garments: z
          .array(z.discriminatedUnion('item', [first, ...others]))
          .refine(goTogether, 'expected one garment, or a bottom and then a top'),
      }),
      photo: z.string().regex(JPEG_IN_BASE_64, 'expected a JPEG file in base 64').optional(),
      after: z.string().max(64).optional(),
    })
    .refine(
      ({ errand, order }) => !('item' in errand) || order.garments.some(({ item }) => item === errand.item),
      {
        path: ['errand', 'item'],
        message: 'it is not among the order’s garments',
      },
    );
  return schema as z.ZodType<JobRequest>;
}

/** The same for two requests whose drapes are the same. */
export const cutKey = ({ order: { body, garments }, photo }: JobRequest): string =>
  JSON.stringify([body, garments.map((choice) => ({ ...choice, colour: undefined })), photo]);

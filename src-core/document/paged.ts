import { z } from 'zod';

export type Numbers = Float32Array | Uint32Array | Uint8Array;

/** A long array in pages, so that two scenes share every page that an edit left alone. */
export interface Paged<Values extends Numbers> {
  length: number;
  /** At least one. All but the last are full. */
  pages: Values[];
}

/** Whole vertices and whole triangles fit. */
export const PAGE_LENGTH = 1536;

export function allocateLike<Values extends Numbers>(example: Values, length: number): Values {
  return new (example.constructor as new (length: number) => Values)(length);
}

export function isPaged(value: unknown): value is Paged<Numbers> {
  const { length, pages } = (value ?? {}) as Partial<Paged<Numbers>>;
  return typeof length === 'number' && Array.isArray(pages) && ArrayBuffer.isView(pages[0]);
}

function holds(page: Numbers | undefined, values: Numbers, start: number, end: number): boolean {
  if (page?.length !== end - start) return false;
  for (let at = start; at < end; at++) if (!Object.is(page[at - start], values[at])) return false;
  return true;
}

/**
 * Copies `values` into pages, but takes over each page of `previous` that is the same. Where `touched` is given, it
 * says of each page whether it can differ at all.
 */
export function paginate<Values extends Numbers>(
  values: Values,
  previous?: Paged<Values>,
  touched?: (page: number) => boolean,
): Paged<Values> {
  const pages = Array.from({ length: Math.max(1, Math.ceil(values.length / PAGE_LENGTH)) }, (_, page) => {
    const start = page * PAGE_LENGTH;
    const end = Math.min(start + PAGE_LENGTH, values.length);
    const old = previous?.pages[page];
    const same = (old?.length === end - start && touched?.(page) === false) || holds(old, values, start, end);
    return same ? old! : (values.slice(start, end) as Values);
  });
  const unchanged =
    previous?.length === values.length && pages.every((page, i) => page === previous.pages[i]);
  return unchanged ? previous : { length: values.length, pages };
}

/** All full pages are one and the same, so this takes next to no memory. */
export function pagedZeros(length: number): Paged<Float32Array> {
  const full = new Float32Array(PAGE_LENGTH);
  const pages = Array.from({ length: Math.max(1, Math.ceil(length / PAGE_LENGTH)) }, (_, page) =>
    (page + 1) * PAGE_LENGTH <= length ? full : new Float32Array(length % PAGE_LENGTH),
  );
  return { length, pages };
}

export function joinPages<Values extends Numbers>({ length, pages }: Paged<Values>): Values {
  const values = allocateLike(pages[0], length);
  pages.forEach((page, index) => values.set(page, index * PAGE_LENGTH));
  return values;
}

export function everyValue(paged: Paged<Numbers>, test: (value: number) => boolean): boolean {
  return paged.pages.every((page) => {
    for (let at = 0; at < page.length; at++) if (!test(page[at])) return false;
    return true;
  });
}

/** A file holds the pages as one buffer. */
export function pagedSchema<Values extends Numbers>(
  Type: new (length: number) => Values,
): z.ZodType<Paged<Values>> {
  return z.preprocess(
    (value) => (value instanceof Type ? paginate(value) : value),
    z
      .custom<Paged<Values>>(
        (value) => isPaged(value) && value.pages[0] instanceof Type,
        `expected a buffer of the type ${Type.name}`,
      )
      .refine((paged) => everyValue(paged, Number.isFinite), 'holds a number that is not finite'),
  );
}

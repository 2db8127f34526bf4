import type { Port } from '../platform';
import { allocateLike, isPaged, type Numbers, type Paged } from './paged';

/** A paged array on its way: each page's number, and end to end those pages that the other side lacks. */
interface Parcel {
  $pages: number[];
  lengths: number[];
  length: number;
  fresh: Numbers;
}

const isParcel = (value: object): value is Parcel => '$pages' in value;

/** `value` with what `replace` gives put in. All else stays the same object, and only plain data is looked into. */
function substitute(value: unknown, replace: (value: object) => object | undefined): unknown {
  const isList = Array.isArray(value);
  if (!isList && (!value || Object.getPrototypeOf(value) !== Object.prototype)) return value;
  const replaced = isList ? undefined : replace(value as object);
  if (replaced) return replaced;
  const original = value as Record<string, unknown>;
  let copy = original;
  for (const key in original) {
    if (typeof original[key] !== 'object') continue;
    const part = substitute(original[key], replace);
    if (part === original[key]) continue;
    if (copy === original) copy = (isList ? [...value] : { ...original }) as Record<string, unknown>;
    copy[key] = part;
  }
  return copy;
}

/**
 * A port that sends no page twice running, so that handing a sculpt to a worker after each stroke costs what the stroke
 * touched. Both ends must be such ports. Each keeps the pages of the last message that had any.
 */
export function pagePort(port: Port): Port {
  let [sent, received, count] = [new Map<Numbers, number>(), new Map<number, Numbers>(), 0];
  const unpacked = new WeakMap<object, unknown>();

  function post(message: unknown, transfer: ArrayBuffer[] = []): void {
    const [now, parcels] = [new Map<Numbers, number>(), new Map<object, Parcel>()];
    const pack = ({ pages, length }: Paged<Numbers>): Parcel => {
      const lacking: Numbers[] = [];
      const $pages = pages.map((page) => {
        if (!now.has(page) && !sent.has(page)) lacking.push(page);
        now.set(page, now.get(page) ?? sent.get(page) ?? count++);
        return now.get(page)!;
      });
      const lengths = lacking.map((page) => page.length);
      const fresh = allocateLike(
        pages[0],
        lengths.reduce((sum, each) => sum + each, 0),
      );
      lacking.reduce((at, page) => (fresh.set(page, at), at + page.length), 0);
      return { $pages, lengths, length, fresh };
    };
    const packed = substitute(message, (value) => {
      if (isPaged(value) && !parcels.has(value)) parcels.set(value, pack(value));
      return parcels.get(value);
    });
    if (!parcels.size) return port.post(message, transfer);
    port.post({ $paged: packed }, [
      ...transfer,
      ...[...parcels.values()].map(({ fresh }) => fresh.buffer as ArrayBuffer),
    ]);
    sent = now;
  }

  function unpack(packed: unknown): unknown {
    const [now, arrays] = [new Map<number, Numbers>(), new Map<object, Paged<Numbers>>()];
    const message = substitute(packed, (value) => {
      if (!isParcel(value) || arrays.has(value)) return arrays.get(value);
      let [at, next] = [0, 0];
      const pages = value.$pages.map((number) => {
        now.set(
          number,
          now.get(number) ?? received.get(number) ?? value.fresh.slice(at, (at += value.lengths[next++])),
        );
        return now.get(number)!;
      });
      return arrays.set(value, { length: value.length, pages }).get(value);
    });
    received = now;
    return message;
  }

  return {
    post,
    listen: (receive) =>
      port.listen((message) => {
        if (typeof message !== 'object' || !message || !('$paged' in message)) return receive(message);
        // Once, however many listen.
        if (!unpacked.has(message)) unpacked.set(message, unpack(message.$paged));
        receive(unpacked.get(message));
      }),
  };
}

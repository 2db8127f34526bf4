import { timingSafeEqual } from 'node:crypto';

/** The rest of a request's path, if it starts with the secret prefix. How long that takes tells nothing of the secret. */
export function pathAfter(prefix: string, url: string): string | undefined {
  const [wanted, given] = [Buffer.from(prefix), Buffer.from(url).subarray(0, prefix.length)];
  if (given.length !== wanted.length || !timingSafeEqual(given, wanted)) return undefined;
  return url.slice(prefix.length).split('?')[0];
}

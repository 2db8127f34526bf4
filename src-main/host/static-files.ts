import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { extensionOf } from '../../src-core/formats/file-name';

const contentTypes: Record<string, string> = {
  html: 'text/html; charset=utf-8',
  js: 'text/javascript; charset=utf-8',
  css: 'text/css; charset=utf-8',
  json: 'application/json',
  wasm: 'application/wasm',
  svg: 'image/svg+xml',
  png: 'image/png',
  jpg: 'image/jpeg',
  mp4: 'video/mp4',
  pdf: 'application/pdf',
  woff2: 'font/woff2',
};

const securityHeaders = {
  'Content-Security-Policy': [
    "default-src 'none'",
    "script-src 'self' 'wasm-unsafe-eval'",
    "worker-src 'self'",
    "style-src 'self' 'unsafe-inline'",
    "img-src 'self' blob: data:",
    'media-src blob:',
    "font-src 'self'",
    "connect-src 'self' blob: data:",
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
  ].join('; '),
  // These two isolate the page, which is what lets the solvers share memory between threads.
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Embedder-Policy': 'require-corp',
  'Cross-Origin-Resource-Policy': 'same-origin',
  'Referrer-Policy': 'no-referrer',
  'X-Content-Type-Options': 'nosniff',
  'Cache-Control': 'no-cache',
};

export interface StaticResponse {
  status: number;
  headers: Record<string, string>;
  body: Uint8Array<ArrayBuffer> | string;
}

/** Plain names only: no `..`, no hidden files, no backslash and nothing percent-encoded. */
const SAFE_PATH = /^(\/\w[\w.-]*)+$/;

/** Where in the `out` folder a path of the studio lies. */
export function fileOf(root: string, pathname: string): string | undefined {
  const path = pathname === '/' ? '/index.html' : pathname;
  return SAFE_PATH.test(path) ? join(root, path.startsWith('/assets/') ? '' : 'renderer', path) : undefined;
}

/** Answers a request for part of the studio. */
export async function staticFile(root: string, pathname: string): Promise<StaticResponse> {
  const file = fileOf(root, pathname) ?? '';
  return respondWith(file, await readFile(file).catch(() => undefined));
}

export const headersFor = (path: string): StaticResponse['headers'] => ({
  ...securityHeaders,
  'Content-Type': contentTypes[extensionOf(path)] ?? 'application/octet-stream',
});

/** Gives a body its type and the page's security headers. */
export function respondWith(path: string, body?: StaticResponse['body']): StaticResponse {
  if (!body) return { status: 404, headers: securityHeaders, body: 'Not found' };
  return { status: 200, headers: headersFor(path), body };
}

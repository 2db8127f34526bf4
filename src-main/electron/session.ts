import { protocol, session } from 'electron';
import { respondWith, staticFile } from '../host/static-files';
import { builtRoot } from '../platform';

const SCHEME = 'galatea';
export const STUDIO_PAGE = `${SCHEME}://studio/`;

/** An origin comes with or without its last slash. */
export const isStudio = (address = ''): boolean => `${address}/`.startsWith(STUDIO_PAGE);

/**
 * A camera is for augmented reality, and the clipboard for Copy buttons. Chromium names the sound outputs, for a
 * tactile actuator, only to a page that may use a microphone.
 */
const ALLOWED = ['media', 'speaker-selection', 'clipboard-sanitized-write'];
const mayUse = (permission: string, address?: string): boolean =>
  ALLOWED.includes(permission) && isStudio(address);

/** Before the application is ready. */
export function registerScheme(): void {
  protocol.registerSchemesAsPrivileged([
    { scheme: SCHEME, privileges: { standard: true, secure: true, supportFetchAPI: true, codeCache: true } },
  ]);
}

/** Serves the studio's files, and sets what its page may do. */
export function prepareSession(): void {
  protocol.handle(SCHEME, async ({ url }) => {
    const { pathname } = new URL(url);
    const { body, ...head } = isStudio(url) ? await staticFile(builtRoot, pathname) : respondWith(pathname);
    return new Response(body, head);
  });

  const { defaultSession } = session;
  // Without the second, every check passes.
  defaultSession.setPermissionRequestHandler((_page, permission, answer, { requestingUrl }) =>
    answer(mayUse(permission, requestingUrl)),
  );
  defaultSession.setPermissionCheckHandler((_page, permission, origin) => mayUse(permission, origin));
  // Files are written by the host alone.
  defaultSession.on('will-download', (event) => event.preventDefault());
  // The spelling checker would fetch its dictionaries from Google.
  defaultSession.setSpellCheckerLanguages([]);
  defaultSession.setSpellCheckerEnabled(false);
}

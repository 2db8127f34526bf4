import { app, Menu, protocol, session } from 'electron';
import { staticFile } from '../host/static-files';
import { builtRoot } from '../platform';
import { mayUse } from './permissions';
import { openWindow, SCHEME } from './window';

protocol.registerSchemesAsPrivileged([
  { scheme: SCHEME, privileges: { standard: true, secure: true, supportFetchAPI: true, codeCache: true } },
]);

let file = process.argv.find((argument) => argument.endsWith('.galatea'));
// macOS names a double-clicked file in an event, which may come before the application is ready.
app.on('open-file', (event, path) => {
  event.preventDefault();
  if (app.isReady()) openWindow(path);
  else file = path;
});
app.on('window-all-closed', () => app.quit());

// Not awaited: Electron is ready only once this module has finished.
void app.whenReady().then(() => {
  protocol.handle(SCHEME, async (request) => {
    const { body, ...head } = await staticFile(builtRoot, new URL(request.url).pathname);
    return new Response(body, head);
  });
  session.defaultSession.setPermissionRequestHandler((_page, permission, answer, details) =>
    answer(mayUse(permission, details, `${SCHEME}://studio/`)),
  );

  // The studio draws its own menus. macOS still needs these for quitting and for the clipboard.
  const clipboard = [{ role: 'cut' }, { role: 'copy' }, { role: 'paste' }, { role: 'selectAll' }] as const;
  Menu.setApplicationMenu(
    process.platform === 'darwin'
      ? Menu.buildFromTemplate([
          { role: 'appMenu' },
          { label: 'Edit', submenu: [...clipboard] },
          { role: 'windowMenu' },
        ])
      : null,
  );
  openWindow(file);
});

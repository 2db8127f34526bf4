import { join } from 'node:path';
import { BrowserWindow, dialog, nativeTheme, type MessagePortMain } from 'electron';
import { hapticHub } from '../../native-devices/haptics/hub';
import { BRIDGE, HAPTIC_CHANNEL } from '../../src-core/host/bridge';
import type { Port } from '../../src-core/platform';
import { attachWindow, type AttachedWindow, type FileDialogs } from '../host/host';
import { dataFolder } from '../host/user-data';
import { builtRoot } from '../platform';

export const SCHEME = 'galatea';

const portOf = (channel: MessagePortMain): Port => ({
  post: (message) => channel.postMessage(message),
  listen: (receive) => channel.on('message', ({ data }) => receive(data)).start(),
});

function fileDialogs(window: BrowserWindow): FileDialogs {
  const filtersFor = (extension: string) => [{ name: `.${extension}`, extensions: [extension] }];
  return {
    async open() {
      const choice = await dialog.showOpenDialog(window, {
        filters: filtersFor('galatea'),
        properties: ['openFile'],
      });
      return choice.canceled ? undefined : choice.filePaths[0];
    },
    async save(name, extension) {
      const choice = await dialog.showSaveDialog(window, {
        defaultPath: `${name}.${extension}`,
        filters: filtersFor(extension),
        properties: ['createDirectory', 'showOverwriteConfirmation'],
      });
      return choice.canceled ? undefined : choice.filePath;
    },
  };
}

/** Opens a studio window, on a project if one is named. */
export function openWindow(file?: string): void {
  const window = new BrowserWindow({
    width: 1440,
    height: 900,
    minWidth: 960,
    minHeight: 600,
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#17181b' : '#f0efec',
    webPreferences: {
      preload: join(builtRoot, 'preload/bridge.cjs'),
      contextIsolation: true,
      sandbox: true,
      nodeIntegration: false,
    },
  });
  const { webContents } = window;
  webContents.on('will-navigate', (event) => event.preventDefault());
  webContents.setWindowOpenHandler(() => ({ action: 'deny' }));

  let attached: AttachedWindow | undefined;
  webContents.ipc.on(BRIDGE, ({ ports: [channel] }) => {
    const page = attachWindow(portOf(channel), {
      dataFolder: dataFolder(),
      dialogs: fileDialogs(window),
      file,
    });
    // Until the page has spoken it has no document, and might never answer.
    channel.once('message', () => (attached = page));
    channel.on('close', () => {
      if (attached === page) attached = undefined;
      page.detach().catch(console.error);
    });
  });
  webContents.ipc.on(HAPTIC_CHANNEL, ({ ports: [channel] }) =>
    channel.on('close', hapticHub.attach(portOf(channel))),
  );

  // A page that has died or hung cannot be asked; its autosave is offered at the next start.
  let responsive = true;
  window.on('unresponsive', () => (responsive = false));
  window.on('responsive', () => (responsive = true));
  webContents.on('render-process-gone', (_event, { reason }) => {
    if (reason === 'crashed' || reason === 'oom') webContents.reload();
  });
  window.on('close', async (event) => {
    if (!attached || !responsive) return;
    event.preventDefault();
    if (await attached.mayClose().catch(() => true)) window.destroy();
  });

  void window.loadURL(`${SCHEME}://studio/`);
}

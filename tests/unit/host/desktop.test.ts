import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { afterEach, beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { scratchFolder } from '../../support/cli';
import { electron, loadPage, prevents } from '../../support/electron';

// Not `vi.mock`, whose factory would load another stand-in after each `vi.resetModules`.
vi.doMock('electron', () => electron);

const { app, dialog, session, protocol } = electron;
const windows = electron.BrowserWindow.getAllWindows;
const { argv } = process;
const patiently = { timeout: 60_000 };
let home;

beforeEach(() => {
  vi.stubEnv('GALATEA_DATA', (home = scratchFolder()));
  vi.clearAllMocks();
});
afterEach(() => {
  app.removeAllListeners();
  for (const window of windows()) window.destroy();
  process.argv = argv;
});

async function start(words = [], { first = true, beforeReady = () => {} } = {}) {
  process.argv = ['galatea-studio', ...words];
  app.requestSingleInstanceLock.mockReturnValue(first);
  let ready;
  app.whenReady.mockReturnValue(new Promise((done) => (ready = done)));
  vi.resetModules();
  await import('../../../src-main/electron/main');
  beforeReady();
  ready();
  await delay(0);
  return windows()[0];
}

/** A window whose page has started, and answers thus when asked whether it may close. */
async function studio(mayClose = async () => true) {
  const window = await start();
  const page = await loadPage(window, { mayClose });
  await page.host.launch();
  return { window, ...page };
}

const fileOf = async (window) => (await (await loadPage(window)).host.launch()).file?.name;
const choose = (response) => dialog.showMessageBox.mockResolvedValueOnce({ response });

test('each project on the command line gets a window, however it is spelt', async () => {
  await start(['--flag=x.galatea', 'Coat.GALATEA', pathToFileURL(join(home, 'Été 2.galatea')).href, 'a.txt']);
  expect(windows()).toHaveLength(2);
  expect([await fileOf(windows()[0]), await fileOf(windows()[1])]).toEqual(['Coat.GALATEA', 'Été 2.galatea']);
});

test('files that macOS names before the application is ready open without an empty window', async () => {
  await start([], {
    beforeReady() {
      app.emit('activate');
      for (const name of ['A', 'B']) expect(prevents(app, 'open-file', `/${name}.galatea`)).toBe(true);
    },
  });
  expect(windows()).toHaveLength(2);
  expect(await fileOf(windows()[1])).toBe('B.galatea');
});

test('a second start hands its projects to the first, which opens none twice', async () => {
  await start(['Coat.galatea'], { first: false });
  expect([windows(), app.quit.mock.calls.length]).toEqual([[], 1]);
  const [handed] = app.requestSingleInstanceLock.mock.lastCall;

  const { window, host } = await studio();
  dialog.showOpenDialog.mockResolvedValueOnce({ filePaths: [resolve('Coat.galatea')] });
  await host.describeDocument((await host.chooseToOpen()).id, false);
  app.emit('second-instance', {}, [], '/', handed);
  expect([windows(), window.focus.mock.calls.length]).toEqual([[window], 1]);

  await host.describeDocument(null, false);
  app.emit('second-instance', {}, [], '/', handed);
  expect(await fileOf(windows()[1])).toBe('Coat.galatea');
});

test('the page is sandboxed, stays where it is, and may use a camera and sound but nothing else', async () => {
  const { options, webContents } = await start();
  expect(options).toMatchObject({
    height: 728,
    webPreferences: { sandbox: true, contextIsolation: true, nodeIntegration: false },
  });
  expect(prevents(webContents, 'will-frame-navigate')).toBe(true);
  expect(webContents.setWindowOpenHandler.mock.lastCall[0]()).toEqual({ action: 'deny' });
  expect(prevents(session.defaultSession, 'will-download')).toBe(true);

  const [request] = session.defaultSession.setPermissionRequestHandler.mock.lastCall;
  const [check] = session.defaultSession.setPermissionCheckHandler.mock.lastCall;
  for (const [permission, address, allowed] of [
    ['media', 'galatea://studio/', true],
    ['speaker-selection', 'galatea://studio', true],
    ['media', 'galatea://studio.other/', false],
    ['media', 'about:blank', false],
    ['geolocation', 'galatea://studio/', false],
    ['hid', 'galatea://studio/', false],
    ['clipboard-sanitized-write', 'galatea://studio/', true],
    ['clipboard-read', 'galatea://studio/', false],
  ]) {
    const answer = vi.fn();
    request(webContents, permission, answer, { requestingUrl: address });
    expect([answer.mock.lastCall[0], check(webContents, permission, address)]).toEqual([allowed, allowed]);
  }
  const [, serve] = protocol.handle.mock.lastCall;
  expect((await serve({ url: 'galatea://other/assets/icon.svg' })).status).toBe(404);
  expect((await serve({ url: 'galatea://studio/assets/icon.svg' })).status).toBe(200);
});

test('no other page reaches the host', async () => {
  const window = await start();
  const answered = vi.fn();
  void (await loadPage(window, {}, 'about:blank')).host.launch().then(answered);
  await (await loadPage(window)).host.launch();
  expect(answered).not.toHaveBeenCalled();
});

test('a port that the page posts to itself reaches the haptic hub', async () => {
  const { postToItself } = await studio();
  const { port1, port2 } = new MessageChannel();
  onTestFinished(() => port1.close());
  postToItself('haptics', [port2]);
  port1.postMessage({ type: 'join', key: 'window', as: 'window' });
  const [news] = await once(port1, 'message');
  expect(news).toMatchObject({ type: 'status', status: { held: false, forceOn: false } });
});

test('quitting waits for the page to agree, and a refusal calls it off', async () => {
  const mayClose = vi.fn().mockResolvedValueOnce(false).mockResolvedValue(true);
  const { window, host } = await studio(mayClose);
  app.quit();
  await expect.poll(() => mayClose.mock.settledResults.length, patiently).toBe(1);
  await host.launch();
  expect([window.isDestroyed(), app.exit.mock.calls.length]).toEqual([false, 0]);

  app.quit();
  await expect.poll(() => app.exit.mock.calls.length, patiently).toBe(1);
  expect(window.isDestroyed()).toBe(true);
});

test('a page that never answers can be closed at the second attempt, and its work is kept', async () => {
  const { window, host } = await studio(() => new Promise(() => {}));
  await host.autosave(Uint8Array.of(1), { name: 'Coat' });
  window.close();
  expect(window.isDestroyed()).toBe(false);
  choose(0);
  window.close();
  await expect.poll(() => window.isDestroyed(), patiently).toBe(true);

  app.emit('activate');
  const next = (await loadPage(windows()[0])).host;
  await expect.poll(() => next.listRecoveries(), patiently).toMatchObject([{ name: 'Coat' }]);
});

test.each(['crashed', 'oom', 'killed'])(
  'a page that has gone (%s) is reopened on its present file, and offered its work',
  async (reason) => {
    const { window, host } = await studio();
    dialog.showSaveDialog.mockResolvedValueOnce({ filePath: join(home, 'Coat.galatea') });
    await host.describeDocument((await host.chooseToSave('Coat', 'galatea')).id, true);
    await host.autosave(Uint8Array.of(1), { name: 'Coat' });
    choose(0);
    window.webContents.emit('render-process-gone', {}, { reason });
    await expect.poll(() => window.webContents.reload.mock.calls.length).toBe(1);

    const next = (await loadPage(window)).host;
    expect((await next.launch()).file.name).toBe('Coat.galatea');
    expect(await next.listRecoveries()).toMatchObject([{ name: 'Coat' }]);
  },
);

test('a page that hangs is ended only at the user’s word, and then reopened unasked', async () => {
  const { window } = await studio();
  const { forcefullyCrashRenderer, reload } = window.webContents;
  for (const [response, crashes] of [
    [1, 0],
    [0, 1],
  ]) {
    choose(response);
    window.emit('unresponsive');
    await delay(0);
    expect(forcefullyCrashRenderer).toHaveBeenCalledTimes(crashes);
  }
  window.webContents.emit('render-process-gone', {}, { reason: 'killed' });
  expect([reload.mock.calls.length, dialog.showMessageBox.mock.calls.length]).toEqual([1, 2]);
});

test('a name without its extension gets one, and replaces no file unasked', async () => {
  const { host } = await studio();
  writeFileSync(join(home, 'Taken.glb'), '');
  for (const name of ['Taken', 'Free.2'])
    dialog.showSaveDialog.mockResolvedValueOnce({ filePath: join(home, name) });
  expect((await host.chooseToSave('Coat', 'glb')).name).toBe('Free.2.glb');
  expect(dialog.showSaveDialog.mock.lastCall[1].defaultPath).toBe(join(home, 'Taken.glb'));
});

test('an open dialog holds up no autosave', async () => {
  const { host } = await studio();
  dialog.showOpenDialog.mockReturnValueOnce(new Promise(() => {}));
  void host.chooseToOpen();
  await expect(host.autosave(Uint8Array.of(1), { name: 'Coat' })).resolves.toBeUndefined();
});

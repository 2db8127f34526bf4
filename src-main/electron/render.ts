import { readFileSync, writeFileSync } from 'node:fs';
import { app, BrowserWindow } from 'electron';

/** `galatea render` without a Chromium: opens a page unseen, and writes down what a script there gives. */
const [scriptFile, resultFile, url] = process.argv.slice(-3);

function fail(error: unknown): void {
  console.error(error);
  app.exit(1);
}

app.dock?.hide();
void app
  .whenReady()
  .then(async () => {
    const window = new BrowserWindow({
      show: false,
      webPreferences: {
        contextIsolation: true,
        sandbox: true,
        spellcheck: false,
        backgroundThrottling: false,
      },
    });
    // Or the script's answer would be awaited for ever.
    window.webContents.on('render-process-gone', (_event, { reason }) => fail(`The page stopped: ${reason}`));
    await window.loadURL(url);
    writeFileSync(resultFile, await window.webContents.executeJavaScript(readFileSync(scriptFile, 'utf8')));
    app.exit(0);
  })
  .catch(fail);

import { promiseTimeout, until } from '@vueuse/core';
import { createApp } from 'vue';
import { pinia } from './stores/pinia';
import { startDevices } from './devices/start';
import { firstPicture } from './first-picture';
import { startHaptics } from './haptics';
import { launch } from './project/launch';
import { useProject } from './project/project';
import StudioWindow from './shell/StudioWindow.vue';
import { useNotices } from './stores/notices';
import { useWorkspaces } from './stores/workspaces';
import { useBodies } from './viewport/bodies';
import { useViewport } from './viewport/use-viewport';
import { workspaces } from './workspaces';

const app = createApp(StudioWindow).use(pinia);
const { report } = useNotices();
app.config.errorHandler = report;
addEventListener('error', ({ error }) => error && report(error));
addEventListener('unhandledrejection', (event) => {
  event.preventDefault();
  report(event.reason);
});

/** Lets the body's worker have its answers heard and the next step asked for, between long stretches of work here. */
const breathe = (): Promise<void> => promiseTimeout(0);

async function start(): Promise<void> {
  const launched = launch().catch(report);
  const viewport = useViewport();
  void viewport.start();
  await launched;
  const [{ building }, tabs] = [useBodies(), useWorkspaces()];
  tabs.install(workspaces);
  // A project may hold hair, motion or anything else that those tabs run.
  if (useProject().file) await tabs.loadAll();
  startHaptics();
  await breathe();
  viewport.painter.warmUp(Promise.race([firstPicture, until(building).toBe(false)]));
  await breathe();
  app.mount('#studio');
  await firstPicture;
  await tabs.loadAll();
  void startDevices();
  await useProject().offerRecovery();
}

void start();

import { createApp } from 'vue';
import './styles/theme.css';
import './styles/base.css';
import { pinia } from './stores/pinia';
import { startDevices } from './devices/start';
import { startHaptics } from './haptics';
import { launch } from './project/launch';
import { useProject } from './project/project';
import StudioWindow from './shell/StudioWindow.vue';
import { useNotices } from './stores/notices';
import { useWorkspaces } from './stores/workspaces';
import { workspaces } from './workspaces';

const app = createApp(StudioWindow).use(pinia);
const { report } = useNotices();
app.config.errorHandler = report;
addEventListener('error', ({ error }) => error && report(error));
addEventListener('unhandledrejection', (event) => {
  event.preventDefault();
  report(event.reason);
});

void launch()
  .catch(report)
  .then(() => {
    useWorkspaces().install(workspaces);
    startHaptics();
    app.mount('#studio');
    void startDevices();
    return useProject().offerRecovery();
  });

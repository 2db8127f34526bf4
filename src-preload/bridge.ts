import { contextBridge, ipcRenderer } from 'electron';
import { BRIDGE } from '../src-core/host/bridge';
import type { Port } from '../src-core/platform';

const { port1, port2 } = new MessageChannel();
ipcRenderer.postMessage(BRIDGE, null, [port2]);

const port: Port = {
  post: (message) => port1.postMessage(message),
  listen(receive) {
    port1.onmessage = ({ data }) => receive(data);
  },
};
contextBridge.exposeInMainWorld(BRIDGE, port);

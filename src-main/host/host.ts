import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import { deviceRequests, type DeviceNews } from '../../src-core/devices/contract';
import { hostRequests, type HostFunctions, type WindowFunctions } from '../../src-core/host/contract';
import { settingsSchema } from '../../src-core/host/settings';
import { InputError } from '../../src-core/input-error';
import type { Port } from '../../src-core/platform';
import { roomRequests } from '../../src-core/room/contract';
import { connect } from '../../src-core/rpc';
import { takingTurns } from '../../src-core/turns';
import { builtRoot } from '../platform';
import { attachRooms } from '../room/studio-rooms';
import { Autosaves } from './autosaves';
import { attachDevices } from './devices';
import { makeFolder } from './disk';
import { phoneAddresses, PhoneLink } from './phone-link';
import { PickedFiles } from './picked-files';
import { UserData } from './user-data';

/** The system's file dialogs. Each gives a path, or nothing if the user cancels. */
export interface FileDialogs {
  open(): Promise<string | undefined>;
  save(name: string, extension: string): Promise<string | undefined>;
}

export interface HostOptions {
  dataFolder: string;
  /** How the user picks files: with the desktop's dialogs, or for a browser, by name within one folder. */
  dialogs?: FileDialogs;
  projectsFolder?: string;
  /** A project to open at once. */
  file?: string;
  /** Hears which file the window has open, and whether it has unsaved changes. */
  onDocument?(path: string | undefined, unsaved: boolean): void;
}

export interface AttachedWindow {
  mayClose(): Promise<boolean>;
  /** Call when its port has closed. */
  detach(): Promise<void>;
}

const MOST_RECENT = 10;
/** These wait for the user. */
const DIALOGS = ['chooseToOpen', 'chooseToSave'];
const recentSchema = z.array(z.string());

function offered<Service>(service: Service | undefined, name: string): Service {
  if (service === undefined) throw new InputError('host', `this studio has no ${name}`);
  return service;
}

function projectFileName(typed: string): string {
  const name = typed.trim().replace(/\.galatea$/i, '');
  if (!name || /^\.|[/\\:*?"<>|\p{Cc}]/u.test(name)) {
    throw new InputError(`"${typed}"`, 'a name cannot start with a dot or hold any of / \\ : * ? " < > |');
  }
  return `${name}.galatea`;
}

function services(
  options: HostOptions,
  data: UserData,
  files: PickedFiles,
  autosaves: Autosaves,
  phone: PhoneLink,
): HostFunctions {
  const grantAny = async (path?: string) => (path === undefined ? undefined : files.grant(path));
  const recentPaths = async () => (await data.readJson('recent.json', recentSchema)) ?? [];
  const projectsFolder = () => offered(options.projectsFolder, 'projects folder');

  return {
    launch: async () => ({
      settings: (await data.readJson('settings.json', settingsSchema)) ?? settingsSchema.parse({}),
      projectsFolder: options.projectsFolder,
      file: await grantAny(options.file),
    }),
    saveSettings: (settings) => data.write('settings.json', JSON.stringify(settings)),
    describeDocument: async (id, unsaved) => options.onDocument?.(id ? files.pathOf(id) : undefined, unsaved),

    chooseToOpen: async () => grantAny(await offered(options.dialogs, 'dialogs').open()),
    chooseToSave: async (name, extension) =>
      grantAny(await offered(options.dialogs, 'dialogs').save(name, extension)),
    async listProjects() {
      const names = await readdir(projectsFolder()).catch(() => []);
      const projects = names.filter((name) => name.endsWith('.galatea'));
      return files.grantExisting(projects.map((name) => join(projectsFolder(), name)));
    },
    async nameProject(name) {
      const path = join(projectsFolder(), projectFileName(name));
      await makeFolder(projectsFolder());
      return files.grant(path);
    },

    readFile: (id) => files.read(id),
    writeFile: (id, bytes, replaces) => files.write(id, bytes, replaces),
    recentFiles: async () => files.grantExisting(await recentPaths()),
    async addRecentFile(id) {
      const paths = new Set([files.pathOf(id), ...(await recentPaths())]);
      await data.write('recent.json', JSON.stringify([...paths].slice(0, MOST_RECENT)));
    },

    autosave: (bytes, { name, file }) =>
      autosaves.write(bytes, { name, path: file && files.pathOf(file.id), seen: file?.modified }),
    discardAutosave: () => autosaves.discard(),
    listRecoveries: async () =>
      Promise.all(
        (await autosaves.abandoned()).map(async ({ id, name, time, path, seen }) => ({
          id,
          name,
          time,
          file: path ? { ...(await files.grant(path)), modified: seen } : undefined,
        })),
      ),
    readRecovery: (id) => autosaves.read(id),
    discardRecovery: (id) => autosaves.discard(id),

    listWardrobe: async () =>
      Promise.all(
        (await data.list('wardrobe', '.galatea')).map(async (id) => ({
          id,
          bytes: await data.read(`wardrobe/${id}.galatea`),
        })),
      ),
    storeWardrobe: (id, bytes) =>
      bytes ? data.write(`wardrobe/${id}.galatea`, bytes) : data.remove(`wardrobe/${id}.galatea`),

    phoneAddresses: async () => phoneAddresses(),
    showOnPhone: async (glb, setup) => phone.show(glb, setup),
    startPhoneLink: (address) => phone.start(address),
    stopPhoneLink: async () => phone.stop(),
  };
}

/** Serves one window, on the desktop or in a browser. */
export function attachWindow(port: Port, options: HostOptions): AttachedWindow {
  const data = new UserData(options.dataFolder);
  const files = new PickedFiles();
  const autosaves = new Autosaves(data);
  const phone = new PhoneLink(builtRoot);
  const tell =
    <Name extends keyof DeviceNews>(name: Name) =>
    (...news: Parameters<DeviceNews[Name]>): void =>
      // A window that has just closed hears no more.
      void window.$callEvent(name, ...(news as never)).catch(() => {});
  const devices = attachDevices(data, {
    devicesChanged: tell('devicesChanged'),
    deviceSample: tell('deviceSample'),
    profilesChanged: tell('profilesChanged'),
  });
  const rooms = attachRooms();
  const functions = {
    ...services(options, data, files, autosaves, phone),
    ...devices.functions,
    ...rooms.functions,
  } as Record<string, (...request: unknown[]) => unknown>;

  // One call at a time, in order: an autosave must not land after the save that discards it.
  const inTurn = takingTurns();

  const checked = Object.entries({ ...hostRequests, ...deviceRequests, ...roomRequests }).map(
    ([name, schema]) => [
      name,
      (...request: unknown[]) => {
        const { data: valid, error } = schema.safeParse(request);
        if (error) throw new InputError(`host: ${name}`, z.prettifyError(error));
        // Neither a dialog nor a device's handshake may hold up an autosave.
        const waitsItsTurn = name in hostRequests && !DIALOGS.includes(name);
        return waitsItsTurn ? inTurn(() => functions[name](...valid)) : functions[name](...valid);
      },
    ],
  );
  const window = connect<Required<WindowFunctions>>(
    port,
    Object.setPrototypeOf(Object.fromEntries(checked), null),
  );

  return {
    mayClose: () => window.mayClose(),
    async detach() {
      window.$close();
      await Promise.all([
        devices.detach(),
        rooms.detach(),
        inTurn(() => phone.stop()),
        inTurn(() => autosaves.release()),
      ]);
    },
  };
}

import { z } from 'zod';
import { phoneSetupSchema } from '../augmented/settings';
import type { DeviceNews } from '../devices/contract';
import { settingsSchema, type Settings } from './settings';

/** A file that the user has picked. The window knows it by its id, and can name no other. */
export interface FileEntry {
  id: string;
  name: string;
  /** For people to read. */
  folder: string;
  /** Milliseconds since 1970; absent until the file exists. */
  modified?: number;
}

/** Unsaved work that a window left behind. */
export interface Recovery {
  id: string;
  name: string;
  time: number;
  /** With the time that it had when the lost window last read or wrote it. */
  file?: FileEntry;
}

export interface Launch {
  settings: Settings;
  /** Where a browser's projects are kept. Absent on the desktop, which has the system's dialogs instead. */
  projectsFolder?: string;
  /** Named on the command line. */
  file?: FileEntry;
}

const id = z.string().regex(/^[\w-]{1,100}$/);
const name = z.string().min(1).max(255);
const bytes = z.custom<Uint8Array>((value) => value instanceof Uint8Array, 'expected bytes');
const extension = z.enum([
  'bvh',
  'galatea',
  'png',
  'webm',
  'mp4',
  'glb',
  'obj',
  'ply',
  'stl',
  'pdf',
  'dxf',
  'rul',
  'mpa',
  'svg',
  'hpgl',
  'plt',
  'json',
  'csv',
  'hair',
  'tfx',
  'usda',
  'wav',
  'hlss',
  'tsv',
  'vit',
  'smis',
  'yaml',
]);

/** Of the files that a window may write. */
export type Extension = z.infer<typeof extension>;

/** The arguments of every call that a window may make. The host checks each before acting. */
export const hostRequests = {
  launch: z.tuple([]),
  saveSettings: z.tuple([settingsSchema]),
  /** The file that the window has open, if any, and whether there are unsaved changes. */
  describeDocument: z.tuple([id.nullable(), z.boolean()]),

  /** The system's dialogs, on the desktop. */
  chooseToOpen: z.tuple([]),
  chooseToSave: z.tuple([name, extension]),
  /** The projects folder, in a browser. */
  listProjects: z.tuple([]),
  nameProject: z.tuple([name]),

  readFile: z.tuple([id]),
  /** Replaces a file only if its time is still the one given, or for `any`; null replaces none. */
  writeFile: z.tuple([id, bytes, z.union([z.number(), z.null(), z.literal('any')])]),
  recentFiles: z.tuple([]),
  addRecentFile: z.tuple([id]),

  autosave: z.tuple([
    bytes,
    z.object({ name, file: z.object({ id, modified: z.number().optional() }).optional() }),
  ]),
  discardAutosave: z.tuple([]),
  listRecoveries: z.tuple([]),
  readRecovery: z.tuple([id]),
  discardRecovery: z.tuple([id]),

  listWardrobe: z.tuple([]),
  storeWardrobe: z.tuple([id, bytes.nullable()]),

  phoneAddresses: z.tuple([]),
  /** The character that the link serves, as a GLB. */
  showOnPhone: z.tuple([bytes, phoneSetupSchema]),
  /** At one of `phoneAddresses`. It stops when the window closes. */
  startPhoneLink: z.tuple([name]),
  stopPhoneLink: z.tuple([]),
};

interface HostAnswers {
  launch: Launch;
  chooseToOpen: FileEntry | undefined;
  chooseToSave: FileEntry | undefined;
  listProjects: FileEntry[];
  nameProject: FileEntry;
  readFile: { file: FileEntry; bytes: Uint8Array };
  writeFile: FileEntry | 'conflict';
  recentFiles: FileEntry[];
  listRecoveries: Recovery[];
  readRecovery: Uint8Array;
  listWardrobe: { id: string; bytes: Uint8Array }[];
  phoneAddresses: string[];
  startPhoneLink: string;
}

export type HostFunctions = {
  [Name in keyof typeof hostRequests]: (
    ...request: z.infer<(typeof hostRequests)[Name]>
  ) => Promise<Name extends keyof HostAnswers ? HostAnswers[Name] : void>;
};

/** What the host asks of its window, and tells it. */
export interface WindowFunctions extends Partial<DeviceNews> {
  /** On the desktop, lets the user save first. False keeps the window open. */
  mayClose(): Promise<boolean>;
}

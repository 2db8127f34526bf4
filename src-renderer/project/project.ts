import { defineStore } from 'pinia';
import { computed, ref, shallowRef } from 'vue';
import type { Scene } from '../../src-core/document/scene';
import { startingScene } from '../../src-core/dressing/starting-scene';
import { writeProject } from '../../src-core/formats/project';
import { stemOf } from '../../src-core/formats/file-name';
import type { FileEntry } from '../../src-core/host/contract';
import { takingTurns } from '../../src-core/turns';
import { useSensors } from '../devices/sensors';
import { host } from '../host/connection';
import { platform } from '../platform';
import { ask } from '../shell/dialogs/ask';
import type { PickedFile } from '../shell/workspace';
import { useDialogs } from '../stores/dialogs';
import { useDocument } from '../stores/document';
import { useNotices } from '../stores/notices';
import { useSelection } from '../stores/selection';
import { download, pickFile } from './browser-files';
import { formats } from './formats';
import OpenDialog from './OpenDialog.vue';
import RecoveryDialog from './RecoveryDialog.vue';
import SaveDialog from './SaveDialog.vue';

const UNTITLED = 'Untitled';

/** What a save may overwrite: nothing, the file as this window last read or wrote it, or anything. */
type Replaces = null | 'ours' | 'any';

/** The document as a file. Whatever replaces it is read in full first, and then asks about unsaved work. */
export const useProject = defineStore('project', () => {
  const document = useDocument();
  const dialogs = useDialogs();
  const notices = useNotices();

  const name = ref(UNTITLED);
  const file = shallowRef<FileEntry>();
  /** Set in a browser, where it stands in for the system's dialogs. */
  const projectsFolder = ref<string>();
  const recent = shallowRef<FileEntry[]>([]);
  const savedRevision = ref<number | undefined>(document.revision);
  const unsaved = computed(() => document.revision !== savedRevision.value);
  let loads = 0;

  function load(scene: Scene, title: string, entry?: FileEntry): void {
    loads++;
    notices.clear();
    useSelection().select();
    document.load(scene);
    savedRevision.value = document.revision;
    name.value = title;
    file.value = entry;
  }

  async function remember(entry: FileEntry): Promise<void> {
    // The file has been opened or saved, even if a full disk has no room to note that.
    await host.addRecentFile(entry.id).catch(() => {});
    recent.value = await host.recentFiles();
  }

  async function mayDiscard(): Promise<boolean> {
    // A take that is being recorded is work too.
    useSensors().setLive(false);
    if (!unsaved.value) return true;
    const answer = await ask(`Save the changes to “${name.value}”?`, 'They will be lost otherwise.', [
      'Save',
      'Don’t save',
    ]);
    return answer === 'Save' ? save() : answer !== undefined;
  }

  /** One that has no file yet. False if the user would rather keep the present one. */
  async function openScene(scene: Scene, title: string): Promise<boolean> {
    const agreed = await mayDiscard();
    if (agreed) load(scene, title);
    return agreed;
  }

  async function startNew(): Promise<void> {
    await openScene(await startingScene(platform), UNTITLED);
  }

  /** For bytes that came without a place to save them: a dropped or uploaded file. */
  async function openPicked(picked: PickedFile): Promise<void> {
    await openScene(await formats.readProject(picked.bytes, picked.name), stemOf(picked.name));
  }

  async function openEntry(entry: FileEntry): Promise<void> {
    async function read(): Promise<[Scene, string, FileEntry]> {
      const { file: found, bytes } = await host.readFile(entry.id);
      return [await formats.readProject(bytes, entry.name), stemOf(entry.name), found];
    }
    const before = file.value;
    const contents = await read();
    if (!(await mayDiscard())) return;
    // The answer may have been to save, and into this very file.
    load(...(file.value === before ? contents : await read()));
    await remember(entry);
  }

  async function chooseToOpen(): Promise<FileEntry | 'browse' | undefined> {
    if (!projectsFolder.value) return host.chooseToOpen();
    const projects = (await host.listProjects()).sort((a, b) => b.modified! - a.modified!);
    return projects.length ? dialogs.show(OpenDialog, { folder: projectsFolder.value, projects }) : 'browse';
  }

  async function open(): Promise<void> {
    const choice = await chooseToOpen();
    if (choice !== 'browse') return choice && openEntry(choice);
    const picked = await pickFile(['galatea']);
    if (picked) await openPicked(picked);
  }

  const inTurn = takingTurns();

  /** One at a time: a save that overtook another would take that one's change for a stranger's. */
  function store(entry: FileEntry, replaces: Replaces): Promise<FileEntry | 'conflict'> {
    document.openGesture()?.commit();
    const [scene, revision, loadsBefore] = [document.capture(), document.revision, loads];
    return inTurn(async () => {
      const { modified = null } = file.value?.id === entry.id ? file.value : entry;
      const bytes = await formats.writeProject(scene);
      const written = await host.writeFile(entry.id, bytes, replaces === 'ours' ? modified : replaces);
      if (written !== 'conflict' && loads === loadsBefore) {
        savedRevision.value = revision;
        name.value = stemOf(entry.name);
        file.value = written;
      }
      return written;
    });
  }

  async function write(entry: FileEntry, replaces: Replaces): Promise<boolean> {
    if ((await store(entry, replaces)) === 'conflict') {
      const why =
        replaces === null ? 'A project of that name exists.' : 'It has changed on disk since you opened it.';
      const answer = await ask(`Replace “${entry.name}”?`, why, ['Choose another name', 'Replace']);
      return answer !== undefined && (answer === 'Replace' ? write(entry, 'any') : saveAs());
    }
    notices.inform(`Saved ${entry.name}`);
    await remember(entry);
    return true;
  }

  async function saveAs(): Promise<boolean> {
    const folder = projectsFolder.value;
    const entry = await (folder
      ? dialogs.show<FileEntry>(SaveDialog, { folder, name: name.value })
      : host.chooseToSave(name.value, 'galatea'));
    if (!entry) return false;
    // The system's dialog has already asked about replacing.
    if (!folder) return write(entry, 'any');
    return entry.id === file.value?.id ? save() : write(entry, null);
  }

  function save(): Promise<boolean> {
    return file.value ? write(file.value, 'ours') : saveAs();
  }

  async function downloadCopy(): Promise<void> {
    const scene = document.capture();
    // With the host gone, a worker that is not yet running cannot be loaded.
    const bytes = await formats.writeProject(scene).catch(() => writeProject(scene));
    download(`${name.value}.galatea`, bytes);
  }

  /** Keeps the unsaved state with the host, or removes what it has once there is none. */
  async function autosave(): Promise<void> {
    const loadsBefore = loads;
    const bytes = unsaved.value ? await formats.writeProject(document.capture()) : undefined;
    if (!bytes || !unsaved.value) await host.discardAutosave();
    else if (loads === loadsBefore) await host.autosave(bytes, { name: name.value, file: file.value });
  }

  /** False if there is nothing to offer. */
  async function offerRecovery(): Promise<boolean> {
    const recoveries = await host.listRecoveries();
    if (!recoveries.length) return false;
    const chosen = await dialogs.show<(typeof recoveries)[number]>(RecoveryDialog, { recoveries });
    if (!chosen || !(await mayDiscard())) return true;
    load(
      await formats.readProject(await host.readRecovery(chosen.id), chosen.name),
      chosen.name,
      chosen.file,
    );
    savedRevision.value = undefined;
    // The old copy goes only once this window has one of its own.
    await autosave();
    await host.discardRecovery(chosen.id);
    return true;
  }

  return {
    name,
    file,
    projectsFolder,
    recent,
    unsaved,
    mayDiscard,
    startNew,
    open,
    openEntry,
    openPicked,
    openScene,
    save,
    saveAs,
    downloadCopy,
    autosave,
    offerRecovery,
  };
});

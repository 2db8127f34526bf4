import { byId, command, type Command } from '../document/command';
import { unusedName } from '../document/items';
import type { Binding, Recording } from './sensor-schema';
import { sameTarget } from './targets';

/** A target follows one sensor, so this replaces its earlier binding. */
export function addBinding(binding: Binding): Command {
  return command('Bind sensor', (scene) => {
    scene.bindings = [...scene.bindings.filter(({ target }) => !sameTarget(target, binding.target)), binding];
  });
}

export function changeBinding(label: string, id: string, values: Partial<Binding>): Command {
  return command(label, ({ bindings }) => Object.assign(byId(bindings, id), values));
}

export function removeBinding(id: string): Command {
  return command(
    'Unbind sensor',
    (scene) => (scene.bindings = scene.bindings.filter((binding) => binding.id !== id)),
  );
}

export function addRecording(recording: Recording): Command {
  return command('Record', ({ recordings }) =>
    recordings.push({ ...recording, name: unusedName(recording.name, recordings) }),
  );
}

export function renameRecording(id: string, name: string): Command {
  return command('Rename recording', ({ recordings }) => (byId(recordings, id).name = name));
}

export function removeRecording(id: string): Command {
  return command(
    'Delete recording',
    (scene) => (scene.recordings = scene.recordings.filter((recording) => recording.id !== id)),
  );
}

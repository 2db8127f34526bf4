import { defineStore } from 'pinia';
import { shallowRef } from 'vue';
import type { Tool, Workspace } from '../shell/workspace';

export const useWorkspaces = defineStore('workspaces', () => {
  const all = shallowRef<Workspace[]>([]);
  const active = shallowRef<Workspace>();
  const tool = shallowRef<Tool>();
  const lastTools = new Map<Workspace, string>();
  let release: (() => void) | void;

  /** By its id within the active workspace. */
  function useTool(id: string | undefined): void {
    const next = active.value?.tools.find((each) => each.id === id) ?? active.value?.tools[0];
    if (next === tool.value) return;
    release?.();
    tool.value = next;
    if (next) lastTools.set(active.value!, next.id);
    release = next?.activate();
  }

  function open(id: string): void {
    active.value = all.value.find((workspace) => workspace.id === id) ?? active.value;
    useTool(active.value && lastTools.get(active.value));
  }

  function install(workspaces: Workspace[]): void {
    all.value = workspaces;
    for (const workspace of workspaces) workspace.start?.();
    if (workspaces.length) open(workspaces[0].id);
  }

  return { all, active, tool, install, open, useTool };
});

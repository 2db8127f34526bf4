import { defineStore } from 'pinia';
import { computed, shallowRef } from 'vue';
import type { Mode, Tool, Workspace } from '../shell/workspace';

export const useWorkspaces = defineStore('workspaces', () => {
  const all = shallowRef<Workspace[]>([]);
  const active = shallowRef<Workspace>();
  const tool = shallowRef<Tool>();
  const lastTools = new Map<Workspace | Mode | undefined, string>();
  let release: (() => void) | void;

  const modeOf = (each?: Tool): Mode | undefined =>
    active.value?.modes?.find(({ id }) => id === each?.mode) ?? active.value?.modes?.[0];
  const mode = computed(() => modeOf(tool.value));
  /** Those of the active workspace's mode. */
  const tools = computed(() => active.value?.tools.filter((each) => modeOf(each) === mode.value) ?? []);

  /** By its id within the active workspace. */
  function useTool(id: string | undefined): void {
    const next = active.value?.tools.find((each) => each.id === id) ?? active.value?.tools[0];
    if (next === tool.value) return;
    release?.();
    tool.value = next;
    if (next) lastTools.set(active.value, next.id).set(modeOf(next), next.id);
    release = next?.activate();
  }

  /** Takes up the tool that was last used in that mode. */
  function useMode(id: string): void {
    const first = active.value?.tools.find((each) => modeOf(each)?.id === id);
    if (first) useTool(lastTools.get(modeOf(first)) ?? first.id);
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

  return { all, active, tool, mode, tools, install, open, useTool, useMode };
});

import { defineStore } from 'pinia';
import { Vector3 } from 'three/webgpu';
import { computed, reactive, ref, shallowRef, watch } from 'vue';
import type { Command } from '../../../../src-core/document/command';
import type { Intensities } from '../../../../src-core/face/actions';
import { keepSetUp, reversed, unusedWord, uses } from '../../../../src-core/face/commands';
import type { Deformation } from '../../../../src-core/face/face';
import { controlPointCount, latticeOf, undisplaced } from '../../../../src-core/face/lattice';
import { emptyRegion } from '../../../../src-core/face/regions';
import { Rig } from '../../../../src-core/face/rig';
import { actionNamesOf } from '../../../../src-core/face/snapshots';
import { useDocument } from '../../../stores/document';
import { useWorkspaces } from '../../../stores/workspaces';
import { useHead } from '../head';
import { useFaceSubject } from '../subject';
import { intensity, radius, stiffness } from './parameters';

/** The region and the action that are open in the editor. */
export const useRegionEditor = defineStore('face-regions', () => {
  const [subject, head, document, workspaces] = [useFaceSubject(), useHead(), useDocument(), useWorkspaces()];
  /** With no action chosen, moving a control point starts a new one. */
  const chosen = reactive<{ region: string; action?: string }>({ region: '', action: '' });
  const options = reactive({
    radius: radius.default,
    mirror: false,
    stiffness: stiffness.default,
    intensity: intensity.default,
  });
  /** The selected control points. */
  const points = shallowRef<number[]>([]);
  /** The vertices that have been clicked as landmarks so far. */
  const landmarks = shallowRef<number[]>([]);
  /** The brush or the lasso, in client pixels. */
  const outline = ref<{ x: number; y: number }[]>([]);

  const open = computed(() => subject.open && workspaces.mode?.id === 'regions');
  const setUp = computed(() => head.setUp);
  const named = <Item extends { name: string }>(items: Item[], name: string): Item | undefined =>
    items.find((item) => item.name === name) ?? items.at(0);
  const region = computed(() => named(setUp.value.regions, chosen.region));
  const action = computed(() =>
    chosen.action === undefined ? undefined : named(setUp.value.actions, chosen.action),
  );
  const lattice = computed(() => head.placed && region.value && latticeOf(head.placed.head, region.value));

  /** Below zero, it is the action's opposite that shows and is changed. */
  const side = computed(() => (options.intensity < 0 ? 'opposite' : 'deformations'));
  const deformations = computed(
    () => action.value?.[side.value] ?? action.value?.deformations.map(reversed) ?? [],
  );
  const deformation = computed(() => {
    const { value } = region;
    if (!value || !action.value) return undefined;
    const fits = (each: Deformation): boolean =>
      each.region === value.name && each.weights.length === controlPointCount(value);
    return deformations.value.find(fits) ?? undisplaced(value);
  });

  const shown = computed((): Intensities => (action.value ? { [action.value.name]: options.intensity } : {}));
  /** The head as the viewport shows it, in the scene's frame. */
  const surface = computed(() => {
    if (!open.value || !head.placed) return undefined;
    const { head: rest, matrix, posed } = head.placed;
    const positions = new Rig(rest, setUp.value).positionsFor(shown.value);
    const [point, still] = [new Vector3(), new Vector3()];
    for (let at = 0; at < positions.length; at += 3) {
      point.fromArray(positions, at).applyMatrix4(matrix);
      if (posed)
        point.sub(still.fromArray(rest.positions, at).applyMatrix4(matrix)).add(still.fromArray(posed, at));
      point.toArray(positions, at);
    }
    return { positions, triangles: rest.triangles };
  });

  watch(
    [() => subject.id, () => region.value?.name, () => region.value?.points.join()],
    () => (points.value = []),
  );
  watch(
    () => head.placed?.head,
    () => (landmarks.value = []),
  );

  /** Without a deformation, the action lets go of the region. */
  function deform(label: string, next: Deformation | undefined): Command {
    const kept = deformations.value.filter((each) => each.region !== region.value!.name);
    return keepSetUp(label, subject.id, {
      actions: [{ ...action.value!, [side.value]: next ? [...kept, next] : kept }],
    });
  }

  function openAction(name: string): void {
    chosen.action = name;
    const { value } = action;
    if (value && !uses(value, region.value?.name ?? ''))
      chosen.region = value.deformations[0]?.region ?? chosen.region;
  }

  /** A name that neither an action nor a region has. */
  const freeName = (wanted: string): string =>
    unusedWord(wanted, [
      ...actionNamesOf(subject.face),
      ...[...setUp.value.regions, ...(subject.face?.regions ?? [])].map(({ name }) => name),
    ]);

  function addRegion(): void {
    const made = emptyRegion(freeName('region'), head.placed!.head);
    document.execute(keepSetUp('New region', subject.id, { regions: [made] }));
    [chosen.region, chosen.action] = [made.name, undefined];
    if (workspaces.tool?.id !== 'lasso') workspaces.useTool('polygons');
  }

  function addAction(): void {
    const name = freeName('action');
    document.execute(keepSetUp('New action', subject.id, { actions: [{ name, deformations: [] }] }));
    [chosen.action, options.intensity] = [name, 1];
    workspaces.useTool('lattice');
  }

  return {
    ...{ open, chosen, options, points, landmarks, outline },
    ...{ region, action, lattice, deformations, deformation, shown, surface },
    ...{ deform, openAction, freeName, addRegion, addAction },
  };
});

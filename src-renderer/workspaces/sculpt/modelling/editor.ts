import { defineStore } from 'pinia';
import { computed, reactive, ref, shallowRef } from 'vue';
import type { Command } from '../../../../src-core/document/command';
import { joinPages, paginate } from '../../../../src-core/document/paged';
import { gather } from '../../../../src-core/geometry/normals';
import type { PolygonMesh } from '../../../../src-core/geometry/polygon-mesh';
import type { Outcome } from '../../../../src-core/modelling/operations';
import {
  convertSelection,
  elementCount,
  nothing,
  type ElementKind,
  type Selection,
} from '../../../../src-core/modelling/selection';
import { softWeights, type Softness } from '../../../../src-core/modelling/transform';
import { replaceMesh } from '../../../../src-core/sculpt/commands';
import { isPolygonMesh, polygonMeshOf, type FreeMesh } from '../../../../src-core/sculpt/free-mesh';
import { pageMesh, type PagedMesh } from '../../../../src-core/sculpt/paged-mesh';
import { useDocument } from '../../../stores/document';
import { useSelection } from '../../../stores/selection';
import { useWorkspaces } from '../../../stores/workspaces';
import { useSubject } from '../subject';

export type SelectionMode = ElementKind | 'object';

let latest: { paged: PagedMesh; mesh: PolygonMesh } | undefined;

/** As `polygonMeshOf`, but faces that have not changed keep their arrays, and so their topology. */
export function meshOf(object: FreeMesh): PolygonMesh {
  const paged = object.mesh;
  if (latest?.paged === paged) return latest.mesh;
  const isAlike = (['corners', 'faceStarts'] as const).every((key) => latest?.paged[key] === paged[key]);
  const kept =
    isAlike &&
    latest?.paged.order?.faces === paged.order?.faces &&
    latest?.paged.order?.vertices === paged.order?.vertices;
  const { corners, faceStarts } = kept ? latest!.mesh : polygonMeshOf(object);
  latest = { paged, mesh: { ...polygonMeshOf(object), corners, faceStarts } };
  return latest.mesh;
}

/** As `pageMesh`, but quick where only vertices have moved, as at each step of a drag. */
function store(mesh: PolygonMesh, previous?: PagedMesh): PagedMesh {
  const last = latest?.paged === previous ? latest?.mesh : undefined;
  const keys = Object.keys({ ...last, ...mesh }) as (keyof PolygonMesh)[];
  const onlyMoved =
    last?.positions.length === mesh.positions.length &&
    keys.every((key) => key === 'positions' || last[key] === mesh[key]);
  if (!onlyMoved || !previous?.order) return pageMesh(mesh, previous);
  const positions = paginate(
    gather(mesh.positions, joinPages(previous.order.vertices), 3),
    previous.positions,
  );
  return positions === previous.positions ? previous : { ...previous, positions };
}

/** What Model mode works on, and how. None of it is part of the document. */
export const useEditor = defineStore('mesh-editor', () => {
  const [document, subject, workspaces] = [useDocument(), useSubject(), useWorkspaces()];
  const open = computed(() => workspaces.mode?.id === 'model');
  const mode = ref<SelectionMode>('face');
  const options = reactive({
    through: false,
    symmetric: false,
    soft: false,
    softRadius: 0.06,
    softCurve: 'smooth' as Softness['curve'],
    cuts: 1,
    weldDistance: 1e-4,
    keptShare: 0.5,
    resolution: 120,
  });

  const object = computed(() => subject.mesh);
  /** The object's mesh, while its elements are being edited. */
  const mesh = computed(() =>
    open.value && mode.value !== 'object' && object.value && !object.value.hidden
      ? meshOf(object.value)
      : undefined,
  );

  /** By the faces that they are of, so that undo brings back the selection that went with them. */
  const selections = new WeakMap<object, Selection>();
  const selectionChanges = ref(0);
  const stored = computed(
    () => (selectionChanges.value, object.value && selections.get(object.value.mesh.corners)),
  );
  const selection = computed(
    (previous?: Selection & { source?: Selection }): Selection & { source?: Selection } => {
      const kind = mode.value === 'object' ? 'face' : mode.value;
      const source = stored.value;
      if (!mesh.value || !source)
        return previous?.kind === kind && !previous.source ? previous : nothing(kind);
      // Undo may have taken a loose vertex away and left the faces as they were.
      const count = elementCount(mesh.value, source.kind);
      const members = source.members.filter((member) => member < count);
      const whole = members.length === source.members.length;
      if (whole && previous?.source === source && previous.kind === kind) return previous;
      return {
        ...convertSelection(mesh.value, { kind: source.kind, members }, kind),
        source: whole ? source : { ...source },
      };
    },
  );

  /** The mode follows, if it has nothing to show of what was chosen. */
  function select({ kind, members }: Selection): void {
    if (!object.value) return;
    selections.set(object.value.mesh.corners, { kind, members });
    selectionChanges.value++;
    useSelection().select({ kind: 'mesh', id: object.value.id });
    if (mesh.value && members.length && !selection.value.members.length) mode.value = kind;
  }

  function setMode(next: SelectionMode): void {
    if (mesh.value) select(selection.value);
    mode.value = next;
  }

  const softness = computed(() =>
    options.soft && object.value
      ? { radius: options.softRadius / object.value.scale, curve: options.softCurve }
      : undefined,
  );
  /** The shares of a move that is under way, which do not follow the vertices. */
  const heldWeights = shallowRef<Float32Array>();
  const weights = computed(
    () => heldWeights.value ?? (mesh.value && softWeights(mesh.value, selection.value, softness.value)),
  );

  /** Puts an outcome in the object's place: as one step, or through `run` as part of a gesture. */
  function apply(
    label: string,
    id: string,
    outcome: Outcome<PolygonMesh | PagedMesh>,
    run: (command: Command) => void = document.execute,
  ): void {
    const previous = document.scene.meshes.find((each) => each.id === id)?.mesh;
    const paged = isPolygonMesh(outcome.mesh) ? store(outcome.mesh, previous) : outcome.mesh;
    if (isPolygonMesh(outcome.mesh)) latest = { paged, mesh: outcome.mesh };
    run(replaceMesh(label, id, paged));
    if (outcome.selection && object.value?.mesh === paged) select(outcome.selection);
  }

  /** A selected prop or reference image has the gizmo, and the keys that hide and delete, for itself. */
  const yields = computed(() => ['prop', 'reference'].includes(useSelection().current?.kind ?? ''));

  /** What a drag or a key's operation has come to so far, in words. */
  const readout = ref<{ text: string; keys: string }>();

  return {
    open,
    mode,
    options,
    object,
    mesh,
    selection,
    softness,
    heldWeights,
    weights,
    readout,
    yields,
    select,
    setMode,
    apply,
  };
});

import { defineStore } from 'pinia';
import { Vector3 } from 'three';
import { computed, ref, shallowRef, watch } from 'vue';
import type { Command } from '../../../src-core/document/command';
import { designCommand } from '../../../src-core/metaballs/commands';
import type { Design, Tissue } from '../../../src-core/metaballs/design';
import { jointFrames, placeMetaballs } from '../../../src-core/metaballs/ellipsoids';
import { isHuman } from '../../../src-core/metaballs/humanoid';
import type { Addition } from '../../../src-core/metaballs/metaball-edits';
import { useDocument } from '../../stores/document';
import { useSelection } from '../../stores/selection';
import { useWorkspaces } from '../../stores/workspaces';
import { useBodies } from '../../viewport/bodies';

export const viewLabels = {
  skin: 'Skin',
  'x-ray': 'X-ray',
  ellipsoids: 'Ellipsoids',
  sections: 'Cross-sections',
};
export type MetaballView = keyof typeof viewLabels;

/** The design that the Metaballs tab works on, and how the tab is being used. None of that use is saved. */
export const useMetaballTab = defineStore('metaball-tab', () => {
  const [selection, workspaces, { bodies }] = [useSelection(), useWorkspaces(), useBodies()];
  const open = computed(() => workspaces.active?.id === 'metaballs');
  const id = computed(() => selection.character?.id ?? '');
  const recipe = computed(() =>
    selection.character?.body.kind === 'metaballs' ? selection.character.body : undefined,
  );
  const design = computed(() => recipe.value?.design);
  const pose = computed(() => selection.character?.pose ?? {});
  const built = computed(() => {
    const body = bodies.value.get(id.value);
    return body?.recipe.kind === 'metaballs' ? body : undefined;
  });

  /** How far the last build was raised to stand its pose on the floor. */
  const lift = computed(() => {
    const { joints, body } = built.value ?? {};
    return joints ? joints[0].position[1] - body!.skeleton!.joints[0].position[1] : 0;
  });
  /** Straight from the document, so that they do not wait for the skin. */
  const frames = computed(() => {
    const all = design.value && jointFrames(design.value, pose.value);
    for (const frame of all?.values() ?? []) frame.position.add(new Vector3(0, lift.value, 0));
    return all;
  });
  const ellipsoids = computed(() =>
    design.value ? placeMetaballs(design.value, pose.value, frames.value) : [],
  );

  const [metaballId, jointId] = [ref<string>(), ref<string>()];
  const ellipsoid = computed(() => ellipsoids.value.find(({ metaball }) => metaball.id === metaballId.value));
  /** In skeleton mode it is joints that are selected, and otherwise metaballs. */
  const onSkeleton = computed(() => workspaces.mode?.id === 'skeleton');

  // A selected prop would keep the gizmo, and the Delete key.
  watch([metaballId, jointId], () => selection.current?.kind !== 'joint' && selection.select(undefined), {
    flush: 'sync',
  });

  const edit = (label: string, change: (design: Design) => Design): Command =>
    designCommand(label, id.value, change);

  /** Carries out an edit that makes something, and gives its id. */
  function add(label: string, change: (design: Design) => Addition): string {
    const made = change(design.value!);
    useDocument().execute(edit(label, () => made.design));
    return made.id;
  }

  return {
    open,
    id,
    recipe,
    design,
    built,
    frames,
    ellipsoids,
    ellipsoid,
    metaballId,
    jointId,
    onSkeleton,
    edit,
    add,
    shown: computed(() => open.value && design.value !== undefined && !selection.character?.hidden),
    /** Whether something outside the design has the gizmo. */
    yields: computed(() => ['prop', 'mesh', 'reference'].includes(selection.current?.kind ?? '')),
    human: computed(() => design.value !== undefined && isHuman(design.value.joints)),
    metaball: computed(() => ellipsoid.value?.metaball),
    joint: computed(() => design.value?.joints.find((joint) => joint.id === jointId.value)),
    /** The id of the metaball or joint under the pointer. */
    pointed: ref<string>(),
    view: ref<MetaballView>('x-ray'),
    clothes: ref(false),
    hiddenTissues: shallowRef<Tissue[]>([]),
    /** Whether an edit is made on both sides. */
    mirror: ref(true),
    /** Whether a joint takes those that hang from it along. */
    carry: ref(true),
    /** Of the metaballs that are added. */
    tissue: ref<Tissue>('muscle'),
  };
});

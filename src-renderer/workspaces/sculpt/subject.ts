import { defineStore } from 'pinia';
import { computed, ref, shallowRef, watch, watchEffect } from 'vue';
import { characterOf, type ItemReference } from '../../../src-core/document/items';
import { bodyKey, poseKey } from '../../../src-core/dressing/body-key';
import { FigureTarget } from '../../../src-core/sculpt/figure-target';
import { fitsSkin, USUAL_LEVEL, verticesAt } from '../../../src-core/sculpt/layers';
import type { SculptTarget } from '../../../src-core/sculpt/target';
import { useSimulation } from '../../simulation/session';
import { useDocument } from '../../stores/document';
import { useNotices } from '../../stores/notices';
import { useSelection } from '../../stores/selection';
import { useStatus } from '../../stores/status';
import { useWorkspaces } from '../../stores/workspaces';
import { useBodies } from '../../viewport/bodies';
import { bodyWorker } from '../../body-worker';
import { useViewport } from '../../viewport/use-viewport';
import { useBrushOptions } from './brush-options';

/** What is being sculpted, and how the stage shows it while the Sculpt tab is open. */
export const useSubject = defineStore('sculpt-subject', () => {
  const [document, selection, workspaces] = [useDocument(), useSelection(), useWorkspaces()];
  const [{ stage }, { bodies }] = [useViewport(), useBodies()];
  const open = computed(() => workspaces.active?.id === 'sculpt');
  const [alone, realSkin, deforming] = [ref(false), ref(false), ref(false)];

  /**
   * The meshes chosen since the figure last was, latest first. They outlast the selection, so that neither a click
   * beside a mesh nor deleting one of several turns the brush on the figure.
   */
  const meshIds = shallowRef<string[]>([]);
  watch(
    () => selection.current,
    (item) => {
      if (item?.kind === 'mesh') meshIds.value = [...new Set([item.id, ...meshIds.value])];
      else if (item && characterOf(document.scene, item)) meshIds.value = [];
    },
    { flush: 'sync', immediate: true },
  );
  const mesh = computed(() =>
    meshIds.value.flatMap((chosen) => document.scene.meshes.filter(({ id }) => id === chosen)).at(0),
  );
  const character = computed(() => (mesh.value ? undefined : selection.character));
  const item = computed((): ItemReference | undefined => {
    if (mesh.value) return { kind: 'mesh', id: mesh.value.id };
    return character.value && { kind: 'character', id: character.value.id };
  });
  const recipe = computed(() => (character.value?.body.kind === 'mesh' ? undefined : character.value?.body));

  const layerId = ref<string>();
  const built = computed(() => bodies.value.get(character.value?.id ?? ''));
  /** The number of vertices of the skin's coarsest level. */
  const coarse = computed(() => built.value?.figure?.shape.own?.pack.skinVertices ?? verticesAt(0));
  const layers = computed(() =>
    (recipe.value?.sculpt?.layers ?? []).filter((each) => fitsSkin(each, coarse.value)),
  );
  const layer = computed(() => layers.value.find(({ id }) => id === layerId.value) ?? layers.value.at(-1));
  const level = computed(() => layer.value?.level ?? USUAL_LEVEL);

  const figure = shallowRef<{ target: FigureTarget; key: string }>();
  /** All that the figure's working mesh depends on, but for the sculpt, which it follows by itself. */
  const wanted = computed(() => {
    const { recipe: made, pose } = built.value ?? {};
    if (!open.value || !recipe.value || !made || made.kind === 'mesh') return undefined;
    return JSON.stringify([
      character.value!.id,
      bodyKey({ ...made, sculpt: undefined }),
      poseKey(pose!),
      level.value,
    ]);
  });
  const preparing = computed(() => wanted.value !== figure.value?.key);

  watch(wanted, async (key) => {
    if (!key) return void (figure.value = undefined);
    const task = useStatus().startTask('Preparing the figure');
    try {
      const basis = await bodyWorker().sculptBasis(
        built.value!.figure!.shape,
        built.value!.pose,
        level.value,
      );
      if (key === wanted.value)
        figure.value = { key, target: new FigureTarget(character.value!.id, basis, recipe.value?.sculpt) };
    } catch (error) {
      useNotices().report(error);
    } finally {
      task.finish();
    }
  });

  const figureTarget = computed(() =>
    recipe.value && figure.value?.target.character === character.value?.id ? figure.value?.target : undefined,
  );
  watch(
    [figureTarget, () => recipe.value?.sculpt],
    ([target, sculpt]) => {
      target?.follow(sculpt);
      if (target) useViewport().retouch();
    },
    { flush: 'sync' },
  );

  /** Paint needs the real skin and a mask shows only on clay. The skin follows a stroke too late to sculpt by. */
  const showsSkin = computed(() => {
    const { lastBrush } = useBrushOptions();
    if (recipe.value && lastBrush === 'paint') return true;
    return realSkin.value && !deforming.value && !recipe.value?.sculpt?.mask;
  });

  const subjectId = computed(() => item.value?.id);
  watchEffect(() => {
    const workbench = {
      subject: subjectId.value,
      skin: figureTarget.value?.shown,
      alone: alone.value,
      realSkin: showsSkin.value,
    };
    stage.setWorkbench(open.value ? workbench : undefined);
  });
  watch(open, (opened) => {
    useSimulation().shelve(opened, 'sculpt').catch(useNotices().report);
    if (!opened) useViewport().magnifier.setZoom(undefined);
  });

  /** Absent while the subject is hidden, is being prepared, or is a body that cannot be sculpted. */
  function target(): SculptTarget | undefined {
    if ((mesh.value ?? character.value)?.hidden) return undefined;
    if (mesh.value) return stage.freeTarget(mesh.value.id);
    return preparing.value
      ? undefined
      : figureTarget.value && Object.assign(figureTarget.value, { layerId: layer.value?.id });
  }

  return {
    item,
    mesh,
    character,
    recipe,
    built,
    coarse,
    layers,
    layer,
    layerId,
    level,
    preparing,
    alone,
    realSkin,
    deforming,
    target,
  };
});

import { computed, watch, watchEffect } from 'vue';
import { useSimulation } from '../../simulation/session';
import { useNotices } from '../../stores/notices';
import { useViewport } from '../../viewport/use-viewport';
import { AnatomyView } from './anatomy-view';
import { shownEllipsoids } from './picking';
import { useMetaballTab } from './state';

/** Keeps the viewport showing the design as the tab's view has it, for as long as the tab is open. */
export function stageDesign(): void {
  const [tab, viewport] = [useMetaballTab(), useViewport()];
  const figure = computed(() => (tab.shown ? tab.built?.figure : undefined));
  const undressed = computed(() => tab.shown && !(tab.clothes && tab.view === 'skin'));
  let anatomy: AnatomyView | undefined;
  const draw = (show: (view: AnatomyView) => void): void => {
    if (figure.value) {
      viewport.overlay.add((anatomy ??= new AnatomyView()).object);
      show(anatomy);
    } else anatomy?.object.removeFromParent();
    if (anatomy) viewport.invalidate();
  };

  watchEffect(() =>
    draw((view) =>
      view.showMetaballs(shownEllipsoids(), tab.view, tab.onSkeleton ? undefined : tab.metaballId),
    ),
  );
  watchEffect(() => draw((view) => view.showSkin(figure.value!, tab.view)));
  watch([undressed, () => figure.value && tab.view !== 'skin' && tab.id], ([clothes, skin]) =>
    viewport.stage.setVeil({ clothes, skin: skin || undefined }),
  );
  watch(undressed, (shelved) => useSimulation().shelve(shelved, 'metaballs').catch(useNotices().report));
}

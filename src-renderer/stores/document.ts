import { defineStore } from 'pinia';
import { ref, shallowRef } from 'vue';
import { History } from '../../src-core/document/history';
import { createScene } from '../../src-core/document/scene';

/** The open document's `History`, made observable. The scene itself stays outside Vue's reactivity. */
export const useDocument = defineStore('document', () => {
  const history = new History(createScene());
  const scene = shallowRef(history.scene);
  const revision = ref(history.revision);
  const undoLabel = ref<string>();
  const redoLabel = ref<string>();

  history.onChange(() => {
    scene.value = history.scene;
    revision.value = history.revision;
    undoLabel.value = history.undoLabel;
    redoLabel.value = history.redoLabel;
  });

  return {
    scene,
    revision,
    undoLabel,
    redoLabel,
    execute: history.execute.bind(history),
    begin: history.begin.bind(history),
    openGesture: () => history.gesture,
    undo: history.undo.bind(history),
    redo: history.redo.bind(history),
    amend: history.amend.bind(history),
    capture: history.capture.bind(history),
    load: history.load.bind(history),
    onChange: history.onChange.bind(history),
    onCapture: history.onCapture.bind(history),
  };
});

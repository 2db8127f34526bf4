<script setup lang="ts">
import { defaultKeymap } from '@codemirror/commands';
import { Annotation, Compartment, type Text } from '@codemirror/state';
import {
  Decoration,
  EditorView,
  keymap,
  lineNumbers,
  placeholder,
  type DecorationSet,
} from '@codemirror/view';
import { useDebounceFn } from '@vueuse/core';
import { onMounted, onUnmounted, useTemplateRef, watch } from 'vue';
import type { Gesture } from '../../../../src-core/document/history';
import { keywords, verbs } from '../../../../src-core/speech/script';
import { tokensOf } from '../../../../src-core/speech/tokens';
import type { ScriptFault } from '../../../../src-core/speech/worker';
import { useDocument } from '../../../stores/document';
import { usePlayer } from './player';

const EXAMPLE = `# For example:
greeting: say "Hello, how are you?"
while greeting do emotion happiness 0.8
parallel [
  head nod
  while 1.5s do emotion surprise
]`;
/** Typing with no longer a pause than this undoes as one step. */
const PAUSE_MS = 900;

const [player, document] = [usePlayer(), useDocument()];
const host = useTemplateRef('host');
const [fromDocument, faults] = [Annotation.define<boolean>(), new Compartment()];
let view: EditorView | undefined;
let typing: Gesture | undefined;
const commit = useDebounceFn(() => typing?.commit(), PAUSE_MS);

function colours(text: Text): DecorationSet {
  const marks = tokensOf(text.toString()).map(({ kind, text: word, from, to }) => {
    const role = keywords.includes(word)
      ? 'keyword'
      : (verbs as readonly string[]).includes(word)
        ? 'verb'
        : kind;
    return Decoration.mark({ class: `hlss-${role}` }).range(from, to);
  });
  return Decoration.set(marks);
}

function marked(text: Text, fault?: ScriptFault): DecorationSet {
  if (!fault || fault.line > text.lines) return Decoration.none;
  const line = text.line(fault.line);
  const token = tokensOf(line.text).find(({ to }) => to >= fault.column);
  const underline = token
    ? [Decoration.mark({ class: 'hlss-fault' }).range(line.from + token.from, line.from + token.to)]
    : [];
  return Decoration.set(
    [Decoration.line({ class: 'hlss-faulty-line' }).range(line.from), ...underline],
    true,
  );
}

function typed(script: string): void {
  if (!typing || document.openGesture() !== typing) typing = document.begin('Edit script');
  typing.update(player.edit('Edit script', (face) => (face.script = script)));
  void commit();
}

function select(from: number, to = from): void {
  const { length } = view!.state.doc;
  view!.dispatch({
    selection: { anchor: Math.min(from, length), head: Math.min(to, length) },
    scrollIntoView: true,
  });
}

function goToFault({ line, column }: ScriptFault): void {
  select(view!.state.doc.line(Math.min(line, view!.state.doc.lines)).from + column - 1);
  view!.focus();
}

const faultMarks = (fault?: ScriptFault) =>
  EditorView.decorations.compute(['doc'], ({ doc }) => marked(doc, fault));

onMounted(() => {
  view = new EditorView({
    parent: host.value!,
    doc: player.script,
    extensions: [
      lineNumbers(),
      placeholder(EXAMPLE),
      // Escape would take the last words back.
      keymap.of([
        { key: 'Mod-Enter', run: () => (void player.play(0), true) },
        { key: 'Escape', run: ({ contentDOM }) => (contentDOM.blur(), true) },
        ...defaultKeymap,
      ]),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ 'aria-label': 'Script' }),
      EditorView.decorations.compute(['doc'], ({ doc }) => colours(doc)),
      faults.of(faultMarks(player.fault)),
      EditorView.updateListener.of(({ docChanged, state, transactions }) => {
        player.caret = state.selection.main.head;
        if (docChanged && !transactions.some((each) => each.annotation(fromDocument)))
          typed(state.doc.toString());
      }),
    ],
  });
});
onUnmounted(() => {
  typing?.commit();
  view?.destroy();
});

watch(
  () => player.script,
  (script) => {
    const { doc, selection } = view!.state;
    if (script === doc.toString()) return;
    view!.dispatch({
      changes: { from: 0, to: doc.length, insert: script },
      annotations: fromDocument.of(true),
    });
    select(selection.main.head);
  },
);
watch(
  () => player.fault,
  (fault) => view!.dispatch({ effects: faults.reconfigure(faultMarks(fault)) }),
);
watch(
  () => player.pointedAt,
  (range) => range && select(range.from, range.to),
);
</script>

<template>
  <section class="script" aria-label="Script editor">
    <div ref="host" class="host" />
    <button v-if="player.fault" type="button" class="fault" role="alert" @click="goToFault(player.fault)">
      Line {{ player.fault.line }}, column {{ player.fault.column }}: {{ player.fault.reason }}
    </button>
    <p v-else class="note">
      Actions run one after another: say, play, emotion, expression, phoneme, mpa, head, look, blink, wait.
      Ctrl+Enter plays.
    </p>
  </section>
</template>

<style scoped>
.script {
  display: flex;
  flex-direction: column;
  min-width: 0;
  overflow: hidden;
  border-radius: 9px;
  background: var(--panel);
}

.host {
  flex: 1;
  min-height: 0;
}

.fault,
.note {
  padding: 8px 12px;
  border-top: 1px solid var(--line);
  text-align: left;
}

.fault {
  color: var(--error);
}

.host :deep(.cm-editor) {
  height: 100%;
  outline: none;
}

.host :deep(.cm-scroller) {
  font:
    13px / 21px ui-monospace,
    'DejaVu Sans Mono',
    Consolas,
    monospace;
}

.host :deep(.cm-content) {
  padding: 10px 0;
  caret-color: var(--text);
  outline: none;
  user-select: text;
}

.host :deep(.cm-gutters) {
  padding: 0 6px;
  border: none;
  background: none;
  color: var(--text-faint);
}

.host :deep(:is(.cm-placeholder, .hlss-comment)) {
  color: var(--text-faint);
}

.host :deep(.hlss-keyword) {
  color: var(--guide);
}

.host :deep(.hlss-verb) {
  color: var(--accent);
}

.host :deep(:is(.hlss-sentence, .hlss-unclosed)) {
  color: var(--good);
}

.host :deep(.hlss-number) {
  color: var(--warning);
}

.host :deep(.hlss-fault) {
  text-decoration: underline wavy var(--error);
  text-underline-offset: 3px;
}

.host :deep(.hlss-faulty-line) {
  background: color-mix(in srgb, var(--error) 12%, transparent);
}
</style>

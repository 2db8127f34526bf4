import { defineStore } from 'pinia';
import { computed, ref } from 'vue';
import { inOneStep } from '../../../../src-core/document/one-step';
import { isBeyondMouth, type Intensities } from '../../../../src-core/face/actions';
import { checkedName, keepSnapshots, setExpression } from '../../../../src-core/face/commands';
import type { Snapshot } from '../../../../src-core/face/face';
import { readSnapshots } from '../../../../src-core/face/notation';
import { actionNamesOf, snapshotsOf } from '../../../../src-core/face/snapshots';
import { useDocument } from '../../../stores/document';
import { useNotices } from '../../../stores/notices';
import { useFaceSubject } from '../subject';

export const useSnapshots = defineStore('face-snapshots', () => {
  const [subject, document] = [useFaceSubject(), useDocument()];
  const kind = ref<Snapshot['kind']>('expression');
  /** What the face would be kept as. */
  const name = ref('my_expression');
  /** Whether left and right have a slider each. */
  const apart = ref(false);
  const intensities = computed((): Intensities => subject.face?.expression ?? {});
  const all = computed(() => snapshotsOf(kind.value, subject.face));

  /** The face as it is now; as a phoneme, its mouth alone. */
  const current = computed((): Snapshot => {
    const entries = Object.entries(intensities.value);
    const kept = kind.value === 'phoneme' ? entries.filter(([action]) => !isBeyondMouth(action)) : entries;
    return { kind: kind.value, name: name.value, intensities: Object.fromEntries(kept) };
  });

  function show(snapshot: Snapshot): void {
    [kind.value, name.value] = [snapshot.kind, snapshot.name];
    document.execute(setExpression(`Show ${snapshot.name}`, subject.id, snapshot.intensities));
  }

  /** Keeps all that a text in the bracket notation holds, and shows the last. */
  function read(text: string, source: string): void {
    const { snapshots, warnings } = readSnapshots(text, source, actionNamesOf(subject.face));
    const [last, label] = [snapshots.at(-1)!, 'Read snapshots'];
    const steps = [
      keepSnapshots(label, subject.id, snapshots),
      setExpression(label, subject.id, last.intensities),
    ];
    document.execute(inOneStep(label, steps));
    [kind.value, name.value] = [last.kind, last.name];
    if (warnings.length) useNotices().warn('Read, though a bracket is missing', warnings.join('\n'));
  }

  return {
    kind,
    name,
    apart,
    intensities,
    all,
    current,
    show,
    read,
    rename: (typed: string) => void (name.value = checkedName(typed)),
    keep: () => document.execute(keepSnapshots(`Keep ${name.value}`, subject.id, [current.value])),
  };
});

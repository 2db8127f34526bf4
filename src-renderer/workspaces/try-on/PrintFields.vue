<script setup lang="ts">
import { ImagePlus } from '@lucide/vue';
import { encode } from 'fast-png';
import { computed } from 'vue';
import type { Command } from '../../../src-core/document/command';
import { parameter } from '../../../src-core/document/parameter';
import { newId } from '../../../src-core/document/schema';
import { withPrintPicture } from '../../../src-core/dressing/commands';
import type { Garment } from '../../../src-core/dressing/garment';
import { USUAL_INK } from '../../../src-core/dressing/looks/prints';
import { checkPictureSize } from '../../../src-core/formats/picture-size';
import { printKinds, type Print } from '../../../src-core/pattern/finishes';
import { capitalised } from '../../../src-core/wording';
import ColourField from '../../controls/ColourField.vue';
import ParameterSlider from '../../controls/ParameterSlider.vue';
import PushButton from '../../controls/PushButton.vue';
import SelectField from '../../controls/SelectField.vue';
import { reducedPicture } from '../../pictures/reduce';
import { pickFile } from '../../project/browser-files';
import type { PickedFile } from '../../shell/workspace';
import { useDocument } from '../../stores/document';
import { garmentColours } from './wearing';

const props = defineProps<{
  garment: Garment;
  print?: Print;
  command: (print: Print | undefined) => Command;
}>();

const LARGEST_SIDE = 1024;
const REPEATS: Record<Print['kind'], number> = {
  stripes: 0.03,
  pinstripes: 0.012,
  checks: 0.03,
  tartan: 0.1,
  dots: 0.04,
  picture: 0.2,
};
const repeat = parameter(
  'repeat',
  'Repeat',
  'length',
  [0.004, 0.03, 0.7],
  'The true width of one repeat on the cloth.',
);
const angle = parameter(
  'angle',
  'Print angle',
  'angle',
  [-Math.PI, 0, Math.PI],
  'From the grain, which the print follows.',
);

const drawnKinds = printKinds.filter((kind) => kind !== 'picture');
const options = computed(() => [
  { value: 'plain', label: 'Plain' },
  ...drawnKinds.map((value) => ({ value, label: capitalised(value) })),
  ...Object.entries(props.garment.printPictures ?? {}).map(([value, { name }]) => ({ value, label: name })),
]);

const set = (print: Print | undefined): Command => withPrintPicture(props.garment.id, props.command(print));
const change = (changes: Partial<Print>): Command => props.command({ ...props.print!, ...changes });

function choose(value: string): Command {
  const kind = drawnKinds.find((each) => each === value);
  if (kind) return set({ kind, repeat: REPEATS[kind], colour: props.print?.colour });
  return set(value === 'plain' ? undefined : { kind: 'picture', picture: value, repeat: REPEATS.picture });
}

/** As a PNG that is quick to read each time that the project opens. */
async function reduced({ name, bytes }: PickedFile): Promise<Uint8Array> {
  checkPictureSize(bytes, name);
  const context = await reducedPicture(new Blob([bytes as Uint8Array<ArrayBuffer>]), name, LARGEST_SIDE);
  return encode(context.getImageData(0, 0, context.canvas.width, context.canvas.height));
}

async function choosePicture(): Promise<void> {
  const file = await pickFile(['png', 'jpg', 'jpeg', 'webp']);
  if (!file) return;
  const picture = { id: newId('picture'), name: file.name, bytes: await reduced(file) };
  const print = props.command({ kind: 'picture', picture: picture.id, repeat: REPEATS.picture });
  useDocument().execute(withPrintPicture(props.garment.id, print, picture));
}
</script>

<template>
  <div class="choice">
    <SelectField
      label="Print"
      :model-value="print?.picture ?? print?.kind ?? 'plain'"
      :options
      placeholder="Missing picture"
      :command="choose"
    />
    <PushButton label="Print a picture" :icon="ImagePlus" icon-only @click="choosePicture" />
  </div>
  <template v-if="print">
    <ParameterSlider
      :parameter="{ ...repeat, default: REPEATS[print.kind] }"
      :model-value="print.repeat"
      :command="(value: number) => change({ repeat: value })"
    />
    <ParameterSlider
      :parameter="angle"
      :model-value="print.angle ?? 0"
      :command="(value: number) => change({ angle: value })"
    />
    <ColourField
      v-if="print.kind !== 'picture'"
      label="Print colour"
      :model-value="print.colour ?? USUAL_INK"
      :swatches="garmentColours"
      :command="(colour) => change({ colour })"
    />
  </template>
</template>

<style scoped>
.choice {
  display: grid;
  grid-template-columns: minmax(0, 1fr) auto;
  gap: 4px;
}
</style>

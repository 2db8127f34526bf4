import { FlaskConical } from '@lucide/vue';
import { defineAsyncComponent } from 'vue';
import { fabricName } from '../../src-core/cloth/fabrics';
import type { Garment } from '../../src-core/dressing/garment';
import { formats } from '../project/formats';
import type { Action, Importer } from '../shell/workspace';
import { currentGarment } from '../stores/current-garment';
import { useDialogs } from '../stores/dialogs';
import { FABRIC_FILES, useLab } from './lab';

const FabricLab = defineAsyncComponent(() => import('./FabricLab.vue'));

function show(garment?: Garment): void {
  const [lab, dialogs] = [useLab(), useDialogs()];
  lab.garmentId = garment?.id;
  if (!dialogs.stack.some(({ component }) => component === FabricLab))
    void dialogs.show(FabricLab).then(() => (lab.message = undefined));
}

/** With this garment's fabric on the bench. */
export function openFabricLab(garment = currentGarment.value): void {
  if (garment) useLab().select(fabricName(garment.fabric));
  show(garment);
}

export const fabricLabAction: Action = {
  label: 'Fabric lab…',
  menu: 'Simulation',
  group: 'fabric',
  icon: FlaskConical,
  run: () => openFabricLab(),
};

export const fabricImporter: Importer = {
  label: 'Fabric',
  extensions: FABRIC_FILES,
  mayHold: ({ bytes, name }) => formats.holdsFabric(bytes, name).catch(() => false),
  async read(file) {
    await useLab().importFile(file);
    show(currentGarment.value);
  },
};

import { mapNames, mapScales } from '../../src-core/fit/scales';
import { sizesOf } from '../../src-core/fit/sizes';
import type { Action } from '../shell/workspace';
import { useDialogs } from '../stores/dialogs';
import { useFit } from './readings';
import { saveFitReport } from './report';
import SizesDialog from './SizesDialog.vue';

export const compareSizes = (): Promise<unknown> => useDialogs().show(SizesDialog);

export const fitActions: Action[] = [
  ...mapNames.map((name): Action => ({
    label: `${mapScales[name].label} map`,
    menu: 'View',
    group: 'fit',
    enabled: () => useFit().viewers > 0,
    checked: () => useFit().map === name,
    run: () => (useFit().map = useFit().map === name ? undefined : name),
  })),
  {
    label: 'Compare sizes…',
    menu: 'Simulation',
    group: 'fit',
    enabled(): boolean {
      const { garment } = useFit();
      return garment !== undefined && sizesOf(garment).length > 1;
    },
    run: compareSizes,
  },
  {
    label: 'Fit report (.pdf)…',
    menu: 'Simulation',
    group: 'fit',
    enabled(): boolean {
      const { garment } = useFit();
      return garment?.drape !== undefined && !garment.hidden;
    },
    run: saveFitReport,
  },
];

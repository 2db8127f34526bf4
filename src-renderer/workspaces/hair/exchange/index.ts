import { strandFormats, type StrandFormat } from '../../../../src-core/formats/hair/strand-file';
import { exportFile } from '../../../project/exporting';
import type { Action } from '../../../shell/workspace';
import type { Contribution } from '../../contribution';
import { useHair } from '../state';
import FittingPanel from './FittingPanel.vue';
import { strandImporter } from './importing';

const labels: Record<StrandFormat, string> = {
  hair: 'Hair strands',
  tfx: 'TressFX strands',
  usda: 'USD hair curves',
};

const exportAction = (format: StrandFormat): Action => ({
  label: `${labels[format]} (.${format})`,
  menu: 'File',
  group: 'exchange',
  submenu: 'Export',
  enabled: () => !!useHair().lying(),
  run() {
    const [{ name }, lying] = [useHair().groom!, useHair().lying()!];
    return exportFile(name, format, (formats) => formats.exportStrands(name, lying, format));
  },
});

export const hairExchange: Contribution = {
  panels: [FittingPanel],
  importers: [strandImporter],
  actions: strandFormats.map(exportAction),
};

import { takeMeasurements } from '../../../src-core/body/commands';
import { personOf, type Person } from '../../../src-core/body/sizing/person';
import { renameItem } from '../../../src-core/document/items';
import { inOneStep } from '../../../src-core/document/one-step';
import {
  measurementExtensions,
  type MeasurementFormat,
} from '../../../src-core/formats/measurements/extensions';
import { exportFile } from '../../project/exporting';
import { runFormatTask } from '../../project/formats';
import type { Action, Importer } from '../../shell/workspace';
import { useDialogs } from '../../stores/dialogs';
import { useDocument } from '../../stores/document';
import { useSelection } from '../../stores/selection';
import { useSettings } from '../../stores/settings';
import PeopleDialog from './PeopleDialog.vue';
import { useBodyTab } from './state';

export const measurementImporter: Importer = {
  label: 'Measurements',
  extensions: measurementExtensions,
  async read({ name, bytes }) {
    const imported = await runFormatTask(`Reading ${name}`, (formats) =>
      formats.readMeasurements(bytes, name),
    );
    const person = await useDialogs().show<Person>(PeopleDialog, { fileName: name, imported });
    if (!person) return;
    const { id } = useBodyTab();
    const take = takeMeasurements('Import measurements', id, person);
    const naming = person.name ? [renameItem({ kind: 'character', id }, person.name)] : [];
    useDocument().execute(inOneStep(take.label, [take, ...naming]));
  },
};

function exportAction(label: string, format: MeasurementFormat, survey = false): Action {
  return {
    label,
    menu: 'File',
    group: 'exchange',
    submenu: 'Export measurements',
    enabled: () => useBodyTab().built?.body.tapes !== undefined,
    run() {
      const [person, unit] = [
        personOf(useSelection().character!, useBodyTab().built!.body),
        useSettings().lengthUnit,
      ];
      return exportFile(person.name ?? '', format, (formats) =>
        formats.writeMeasurements([person], format, { unit, survey }),
      );
    },
  };
}

export const measurementExports = [
  exportAction('Table (CSV)', 'csv'),
  exportAction('ANSUR columns (CSV)', 'csv', true),
  exportAction('Seamly', 'smis'),
  exportAction('Valentina', 'vit'),
  exportAction('GarmentCode (YAML)', 'yaml'),
];

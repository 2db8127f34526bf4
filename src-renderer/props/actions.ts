import { Box, Circle, Shapes } from '@lucide/vue';
import { command } from '../../src-core/document/command';
import { unusedName } from '../../src-core/document/items';
import { createProp, type Prop } from '../../src-core/document/prop';
import { meshFormats } from '../../src-core/formats/mesh-file';
import { pickAndImport } from '../project/browser-files';
import { runFormatTask } from '../project/formats';
import type { Action, Importer } from '../shell/workspace';
import { useDocument } from '../stores/document';
import { useNotices } from '../stores/notices';
import { useSelection } from '../stores/selection';

function addProp(prop: Prop): void {
  useDocument().execute(
    command('Add prop', ({ props }) => props.push({ ...prop, name: unusedName(prop.name, props) })),
  );
  useSelection().select({ kind: 'prop', id: prop.id });
}

export const propImporter: Importer = {
  label: 'Prop',
  extensions: [...meshFormats],
  async read({ name, bytes }) {
    const prop = await runFormatTask(`Reading ${name}`, (formats) => formats.readProp(bytes, name));
    addProp(prop);
    if (prop.shape.kind === 'mesh' && prop.shape.scale !== 1) {
      const unit = prop.shape.scale === 0.01 ? 'centimetres' : 'millimetres';
      useNotices().warn(
        `${name} was read as ${unit}`,
        'It is too large to be in metres. Change its scale if that is wrong.',
      );
    }
  },
};

/** New shapes stand on the floor to either side of the figure, clear of its clothes. */
export const propActions: Action[] = [
  {
    label: 'Sphere',
    icon: Circle,
    run: () => addProp(createProp('Sphere', { kind: 'sphere', radius: 0.2 }, [0.65, 0.2, 0])),
  },
  {
    label: 'Box',
    icon: Box,
    run: () => addProp(createProp('Box', { kind: 'box', size: [0.4, 0.4, 0.4] }, [-0.7, 0.2, 0])),
  },
  { label: 'Prop from a mesh…', icon: Shapes, run: () => pickAndImport(propImporter) },
].map((action) => ({ ...action, menu: 'Add', group: 'props' }));

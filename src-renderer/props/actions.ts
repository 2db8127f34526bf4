import { BottleWine, Box, Circle, Coffee, Cylinder, RectangleHorizontal, Shapes } from '@lucide/vue';
import { command } from '../../src-core/document/command';
import { unusedName } from '../../src-core/document/items';
import { createProp, type Prop, type PropShape } from '../../src-core/document/prop';
import { bottleShape, cupShape, tableShape } from '../../src-core/document/prop-designs';
import { placeBefore, placeWithinReach } from '../../src-core/document/prop-places';
import { meshExtensions } from '../../src-core/formats/mesh-file';
import { footingOf, postureOf, type Footing } from '../../src-core/motion/posture';
import { pickAndImport } from '../project/browser-files';
import { runFormatTask } from '../project/formats';
import type { Action, Importer } from '../shell/workspace';
import { useDocument } from '../stores/document';
import { useNotices } from '../stores/notices';
import { useSelection } from '../stores/selection';
import { useMotionTab } from '../workspaces/motion/state';

function addProp(prop: Prop): void {
  useDocument().execute(
    command('Add prop', ({ props }) => props.push({ ...prop, name: unusedName(prop.name, props) })),
  );
  useSelection().select({ kind: 'prop', id: prop.id });
}

/** Where the figure stands at the playhead. */
function footing(): Footing {
  const [{ rig }, { character }] = [useMotionTab(), useSelection()];
  return rig && character ? footingOf(rig, postureOf(rig, character.pose)) : { x: 0, z: 0, heading: 0 };
}

function addWithinReach(name: string, shape: PropShape, colour?: string): void {
  const prop = createProp(name, shape);
  addProp(placeWithinReach({ ...prop, colour: colour ?? prop.colour }, footing(), useDocument().scene.props));
}

export const propImporter: Importer = {
  label: 'Prop',
  extensions: meshExtensions,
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

/** Large shapes stand on the floor to either side of the figure, clear of its clothes, and small ones within its reach. */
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
  {
    label: 'Cylinder',
    icon: Cylinder,
    run: () => addWithinReach('Cylinder', { kind: 'cylinder', radius: 0.03, topRadius: 0.03, height: 0.16 }),
  },
  {
    label: 'Table',
    icon: RectangleHorizontal,
    run: () => addProp(placeBefore({ ...createProp('Table', tableShape()), colour: '#a9794e' }, footing())),
  },
  { label: 'Cup', icon: Coffee, run: () => addWithinReach('Cup', cupShape(), '#4f93b8') },
  { label: 'Bottle', icon: BottleWine, run: () => addWithinReach('Bottle', bottleShape(), '#2f6b4a') },
  { label: 'Prop from a mesh…', icon: Shapes, run: () => pickAndImport(propImporter) },
].map((action) => ({ ...action, menu: 'Add', group: 'props' }));

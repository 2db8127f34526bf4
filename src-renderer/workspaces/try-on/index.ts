import { Pentagon, Shirt } from '@lucide/vue';
import { releaseAll } from '../../../src-core/dressing/commands';
import { designLabel, designNames } from '../../../src-core/dressing/designs';
import type { Garment } from '../../../src-core/dressing/garment';
import { findGarment } from '../../../src-core/dressing/session/worn';
import { cutPanels } from '../../../src-core/pattern/draft';
import { fitActions, fitTools } from '../../fit';
import { fabricImporter, fabricLabAction } from '../../fabric-lab';
import { pinchTool, touchTool } from '../../haptics';
import type { Action, Workspace } from '../../shell/workspace';
import { drawMarks } from '../../simulation/marks';
import { useSimulation } from '../../simulation/session';
import { currentGarment } from '../../stores/current-garment';
import { useDocument } from '../../stores/document';
import ElasticPanel from './ElasticPanel.vue';
import { crumple, takeOffOrPutOn } from './handling/handle';
import { foldTool, throwTool } from './handling/tools';
import { stepOverlays, stepPanels } from './steps';
import { followSelection } from './steps/state';
import StepChooser from './steps/StepChooser.vue';
import { arrangeTool } from './tools/arrange';
import { elasticTool } from './tools/elastic';
import { grabTool } from './tools/grab';
import { pinTool } from './tools/pin';
import { useWardrobe } from './wardrobe';
import { arrangePanels, sew, wearDesign, wearPatternFile } from './wearing';

function garmentAction(
  label: string,
  run: (garment: Garment) => unknown,
  suits: (garment: Garment) => boolean = () => true,
): Action {
  return {
    label,
    menu: 'Simulation',
    group: 'garment',
    enabled: () => currentGarment.value !== undefined && suits(currentGarment.value),
    run: () => run(currentGarment.value!),
  };
}

const isSewn = ({ drape }: Garment): boolean => drape !== undefined;

const actions: Action[] = [
  ...fitActions,
  ...designNames.map((name): Action => ({
    label: designLabel(name),
    menu: 'Add',
    group: 'garments',
    run: () => wearDesign(name),
  })),
  {
    label: 'Pause cloth',
    menu: 'Simulation',
    group: 'play',
    shortcut: 'Space',
    checked: () => !useSimulation().playing,
    run: () => useSimulation().setPlaying(!useSimulation().playing),
  },
  fabricLabAction,
  garmentAction('Sew again', sew),
  garmentAction('Arrange panels', arrangePanels),
  garmentAction('Take off or put on', takeOffOrPutOn, isSewn),
  garmentAction('Crumple', crumple, (garment) => isSewn(garment) && garment.inAir === true),
  garmentAction('Keep in the wardrobe', ({ id }) => useWardrobe().keep(id), isSewn),
  {
    label: 'Release all pins and elastics',
    menu: 'Simulation',
    group: 'ties',
    enabled: () => useDocument().scene.pins.length + useDocument().scene.elastics.length > 0,
    run: () => useDocument().execute(releaseAll),
  },
];

export const tryOnWorkspace: Workspace = {
  id: 'try-on',
  label: 'Try-on',
  icon: Shirt,
  wholeFigure: true,
  tools: [
    arrangeTool,
    grabTool,
    pinTool,
    elasticTool,
    throwTool,
    foldTool,
    ...fitTools,
    touchTool,
    pinchTool,
  ],
  panels: [StepChooser, ElasticPanel, stepPanels],
  overlay: stepOverlays,
  edits: ['garment', 'panel', 'pin', 'elastic'],
  actions,
  importers: [{ label: 'Sewing pattern', extensions: ['json'], read: wearPatternFile }, fabricImporter],
  outline({ kind, id }) {
    const garment = kind === 'garment' ? findGarment(useDocument().scene, id) : undefined;
    return (garment ? cutPanels(garment.pattern) : []).map((panel) => ({
      item: { kind: 'panel', id: panel.id, garment: id },
      label: panel.name,
      icon: Pentagon,
    }));
  },
  start() {
    void useSimulation().start();
    drawMarks();
    followSelection();
  },
};

import { defineStore } from 'pinia';
import { computed, ref } from 'vue';
import { inOneStep } from '../../../../src-core/document/one-step';
import { surveyFigure } from '../../../../src-core/dressing/arranging/figure';
import { pointPosition } from '../../../../src-core/dressing/arranging/places';
import { wornDraft } from '../../../../src-core/dressing/cutting';
import { twinId } from '../../../../src-core/pattern/draft';
import type { Panel } from '../../../../src-core/pattern/pattern';
import { arrangementPoints, pointNames, type PointName } from '../../../../src-core/pattern/points';
import type { Command } from '../../../../src-core/document/command';
import { garmentCommand } from '../../../../src-core/dressing/commands';
import { useSimulation } from '../../../simulation/session';
import { useDocument } from '../../../stores/document';
import { useSelection } from '../../../stores/selection';
import { useBodies } from '../../../viewport/bodies';
import { useViewport } from '../../../viewport/use-viewport';
import { usePatternEditor } from '../editor';

const REACH_PIXELS = 36;
/** A point that would be hidden by another is shown this far below it. */
const APART_PIXELS = 15;

/** The points around the figure, and putting panels on them. */
export const usePlacing = defineStore('placing', () => {
  const [editor, viewport, { bodies }] = [usePatternEditor(), useViewport(), useBodies()];
  const toolInUse = ref(false);
  /** The panel that is being dragged over the 3D view, and the point that it would drop on. */
  const carried = ref<string>();
  const aimedAt = ref<PointName>();

  const body = computed(() => bodies.value.get(useSelection().character?.id ?? '')?.body);
  const figure = computed(() => body.value && surveyFigure(body.value));

  /** In client pixels. */
  function onScreen(): { name: PointName; x: number; y: number; far: boolean }[] {
    void viewport.viewRevision.value;
    const points = (figure.value ? pointNames : []).flatMap((name) => {
      const position = pointPosition(arrangementPoints[name], figure.value!);
      const { x, y, inFront } = viewport.project(position.toArray());
      const toEye = viewport.camera.position.clone().sub(position).normalize();
      const [across, , forward] = arrangementPoints[name].facing;
      const far = toEye.x * across + toEye.z * forward < -0.3;
      return inFront ? [{ name, x, y, far }] : [];
    });
    points
      .sort((a, b) => Number(a.far) - Number(b.far))
      .forEach((point, index) => {
        const hides = ({ x, y }: typeof point): boolean =>
          Math.hypot(x - point.x, y - point.y) < APART_PIXELS;
        while (points.slice(0, index).some(hides)) point.y += APART_PIXELS / 3;
      });
    return points;
  }

  function pointNear({ clientX, clientY }: { clientX: number; clientY: number }): PointName | undefined {
    const gap = ({ x, y }: { x: number; y: number }): number => Math.hypot(x - clientX, y - clientY);
    return onScreen()
      .filter((point) => gap(point) < REACH_PIXELS)
      .sort((a, b) => gap(a) - gap(b))[0]?.name;
  }

  /** The panel goes on the way up that it lies on the page. Without a point, it comes off the figure. */
  function placeCommand(id: string, point: PointName | undefined): Command {
    const { pair, flipped } = editor.pattern!.panels.find((panel) => panel.id === id)!;
    const angle = editor.piece(id)?.place.angle ?? 0;
    const label = point ? 'Place panel' : 'Take panel off';
    // A pair lies on either side of the middle, its drawing on the right as one faces it.
    const drawnSide = point && arrangementPoints[point].facing[2] < 0 !== Boolean(flipped) ? 'Right' : 'Left';
    const side = pointNames.find((name) => pair && name === `${point}${drawnSide}`) ?? point;
    const steps = [
      editor.command(label, ({ panels }) => {
        const panel = panels.find((each) => each.id === id)!;
        if (side) panel.placement = { position: [0, 0, 0], rotation: [0, 0, angle], point: side };
        else delete panel.placement;
      }),
      garmentCommand(label, editor.garment!.id, ({ moves }) =>
        [id, twinId(id)].forEach((cut) => delete moves[cut]),
      ),
    ];
    return inOneStep(label, steps);
  }

  const place = (id: string, point: PointName): void => useDocument().execute(placeCommand(id, point));

  /** Those with no place, less the pockets that lie on another panel. */
  const waiting = computed((): Panel[] => {
    const worn = useSimulation().worn(editor.garment?.id);
    const draped = new Set(worn ? wornDraft(worn).panels.map(({ id }) => id) : []);
    return (
      editor.pattern?.panels.filter(
        ({ id, placement, hidden }) => !placement && !hidden && !draped.has(id),
      ) ?? []
    );
  });

  function selectNext(): void {
    const [next] = waiting.value;
    if (next) editor.select([{ kind: 'panel', panel: next.id }]);
  }

  return { toolInUse, carried, aimedAt, onScreen, pointNear, placeCommand, place, waiting, selectNext };
});

import {
  Brush,
  Droplet,
  Hand,
  Highlighter,
  Lasso,
  Paintbrush,
  Paperclip,
  Ribbon,
  Scissors,
  ScissorsLineDashed,
} from '@lucide/vue';
import {
  Shell,
  SprayCan,
  Split,
  Sprout,
  Wind,
  Zap,
  Merge,
  MoveVertical,
  createLucideIcon,
} from '@lucide/vue';
import { Ray, Vector3 } from 'three';
import type { Component } from 'vue';
import { mirroredPolygon } from '../../../src-core/hair/grid';
import { polygonsIn, scalpHit } from '../../../src-core/hair/grooming/reach';
import type { GroomingTool } from '../../../src-core/hair/grooming/settings';
import { inHead } from '../../../src-core/hair/surroundings';
import type { Hint, Tool } from '../../shell/workspace';
import { rayOf } from '../../viewport/drawable';
import type { ToolEvent, ViewportTool } from '../../viewport/tool';
import { useViewport } from '../../viewport/use-viewport';
import { useHolding } from './brush/holding';
import { holdingHints } from './brush/keys';
import { holdingBrush } from './brush/pointer';
import { useHair } from './state';
import { beginStroke, type Stroking } from './stroking';

const drawn = (name: string, ...paths: string[]): Component =>
  createLucideIcon(
    name,
    paths.map((d) => ['path', { d, key: d }]),
  );
const Comb = drawn(
  'comb',
  'M3 17V9a2 2 0 0 1 2-2h14a2 2 0 0 1 2 2v8',
  'M7.5 10.5V17M12 10.5V17M16.5 10.5V17',
);
const Clippers = drawn(
  'clippers',
  'M6 7h12v3l-2 3v6a2 2 0 0 1-2 2h-4a2 2 0 0 1-2-2v-6l-2-3z',
  'M7 3v4M10.3 3v4M13.7 3v4M17 3v4M12 13v3',
);

/** Tools that are drawn as a line, and act when it is let go. */
const lineTools: GroomingTool[] = ['cut', 'part'];

/** Takes the viewport, and shows the tool's ring or line. */
function take(
  tool: Pick<ViewportTool, 'down' | 'move' | 'up' | 'cancel' | 'interrupt'>,
  line = false,
): () => void {
  const [hair, viewport] = [useHair(), useViewport()];
  const place = ({ clientX: x, clientY: y }: ToolEvent) => ({ x, y });
  const ending = (end?: (event: ToolEvent) => void) => (event?: ToolEvent) => {
    hair.cursor = hair.cursor && { ...hair.cursor, from: undefined };
    end?.(event!);
  };
  viewport.setTool({
    cursor: 'crosshair',
    hover: (event) => (hair.cursor = place(event)),
    leave: () => (hair.cursor = undefined),
    down(event) {
      const taken = tool.down!(event);
      hair.cursor = { ...place(event), from: taken && line ? place(event) : undefined };
      return taken;
    },
    move(event) {
      hair.cursor = { ...hair.cursor, ...place(event) };
      tool.move?.(event);
    },
    up: ending(tool.up),
    cancel: ending(tool.cancel),
    interrupt: ending(tool.interrupt ?? tool.cancel),
    click: () => true,
  });
  return () => {
    viewport.setTool(null);
    hair.cursor = undefined;
  };
}

/** Whether a press is near enough to the hair or the head to be meant for it. Elsewhere it turns the view. */
function isNearHair(event: ToolEvent): boolean {
  const hair = useHair();
  const [ray, point] = [rayOf(event.ray), new Vector3()];
  const { positions = [] } = hair.lying()?.guides ?? {};
  for (let at = 0; at < positions.length; at += 9)
    if (ray.distanceSqToPoint(point.fromArray(positions, at)) < (hair.options.radius + 0.01) ** 2)
      return true;
  return scalpUnder(event) !== undefined;
}

/** In the head's frame. */
export function scalpUnder({ ray }: Pick<ToolEvent, 'ray'>): Vector3 | undefined {
  const { head } = useHair();
  if (!head) return undefined;
  const [origin, ahead] = [0, 1].map((along) => inHead(head.pose, rayOf(ray).at(along, new Vector3())));
  return scalpHit(head.scalp, new Ray(origin, ahead.sub(origin)));
}

function groomingTool(
  id: GroomingTool,
  label: string,
  icon: Component,
  shortcut: string | undefined,
  help: string,
  opposite?: string,
): Tool {
  const line = lineTools.includes(id);
  const hints: Hint[] = [
    /tie|clip$/.test(id)
      ? { input: 'Click the head', does: label }
      : { input: line ? 'Draw a line' : 'Drag', does: label },
    ...(opposite ? [{ input: 'Ctrl', does: opposite }] : []),
    ...(id === 'cut' ? [{ input: 'Click', does: 'Snip' }] : []),
    ...(id === 'tie' || id === 'part' ? [] : [{ input: '[ ]', does: 'Size' }]),
    { input: 'Esc', does: 'Cancel' },
  ];
  function activate(): () => void {
    let stroke: Stroking | undefined;
    const touchOf = ({ ray, pressure }: ToolEvent) => ({
      ...ray,
      pressure,
      orientation: useHolding().orientation(),
    });
    const touch = (event: ToolEvent): void =>
      stroke?.touch((line ? [event] : event.coalesced()).map(touchOf));
    const down = (event: ToolEvent): boolean => {
      stroke = line || isNearHair(event) ? beginStroke(id, label, event.ctrlKey) : undefined;
      stroke?.touch([touchOf(event)]);
      return stroke !== undefined;
    };
    const [finish, cancel] = [() => stroke?.finish(), () => stroke?.cancel()];
    return take(
      holdingBrush({ down, move: touch, up: finish, cancel, interrupt: line ? cancel : finish }),
      line,
    );
  }
  return {
    id,
    label,
    icon,
    shortcut,
    help,
    get hints() {
      return hints.toSpliced(1, 0, ...holdingHints(id));
    },
    activate,
  };
}

/** Paints the scalp's polygons into the selection. */
export function sectionTool(id: string): Tool {
  function activate(): () => void {
    const hair = useHair();
    let [before, removing] = [hair.section, false];
    function paint(event: ToolEvent): void {
      const next = new Set(hair.section);
      for (const place of event.coalesced().flatMap((each) => scalpUnder(each) ?? [])) {
        for (const polygon of polygonsIn(hair.head!.scalp, place, hair.options.radius).keys())
          for (const each of hair.options.mirror ? [polygon, mirroredPolygon(polygon)] : [polygon])
            next[removing ? 'delete' : 'add'](each);
      }
      hair.section = next;
    }
    function down(event: ToolEvent): boolean {
      if (!hair.head || !isNearHair(event)) return false;
      [before, removing] = [hair.section, event.ctrlKey];
      if (!event.shiftKey && !removing) hair.section = new Set();
      paint({ ...event, coalesced: () => [event] });
      return true;
    }
    return take({ down, move: paint, cancel: () => (hair.section = before) });
  }
  return {
    id,
    label: 'Section',
    icon: Lasso,
    shortcut: 'S',
    help: 'Selects a part of the scalp. Every tool then keeps to the hair that grows there.',
    hints: [
      { input: 'Drag on the scalp', does: 'Select' },
      { input: 'Shift', does: 'Add' },
      { input: 'Ctrl', does: 'Take away' },
      { input: 'Alt+A', does: 'Select none' },
    ],
    activate,
  };
}

const inGroup = (group: string, tools: Tool[]): Tool[] => tools.map((tool) => Object.assign(tool, { group }));

export const groomingTools: Tool[] = [
  ...inGroup('Arrange', [
    groomingTool('comb', 'Comb', Comb, 'C', 'Draws hair along. Near the roots it trains it to lie that way.'),
    groomingTool(
      'brush',
      'Brush',
      Brush,
      'B',
      'Smooths and loosens the hair. A round one curls it as it is rolled.',
    ),
    groomingTool('part', 'Part', Split, 'P', 'Turns the hair away from a line on the scalp.'),
    groomingTool(
      'tie',
      'Tie',
      Ribbon,
      'T',
      'Gathers the section, or all loose hair that reaches, in a band.',
    ),
  ]),
  ...inGroup('Cut', [
    sectionTool('section'),
    groomingTool(
      'clip',
      'Clip up',
      Paperclip,
      'K',
      'Winds the section, or the hair that grows here, into a bun. Nothing cuts it there.',
    ),
    groomingTool(
      'hold',
      'Lift and hold',
      Hand,
      'G',
      'A lock stays where you let go of it, and the scissors then cut that lock alone.',
    ),
    groomingTool('cut', 'Cut', Scissors, 'X', 'Cuts all hair that crosses the line.'),
    groomingTool(
      'thin',
      'Thin',
      ScissorsLineDashed,
      'N',
      'Thinning shears shorten a share of the hairs.',
      'Fill out',
    ),
    groomingTool('clippers', 'Clippers', Clippers, 'V', 'Leave the guard’s length.'),
    groomingTool('grow', 'Grow', Sprout, 'E', 'Lengthens the hair.', 'Shorten'),
  ]),
  ...inGroup('Finish', [
    groomingTool(
      'curl',
      'Curl',
      Shell,
      'U',
      'A curling iron. The hair type’s curl pitch is its barrel.',
      'Loosen',
    ),
    groomingTool('straighten', 'Straighten', MoveVertical, 'I', 'A flat iron.'),
    groomingTool('clump', 'Clump', Merge, 'L', 'Gathers hair into locks.', 'Separate'),
    groomingTool('frizz', 'Frizz', Zap, 'Z', 'Lets single hairs stray.', 'Calm'),
    groomingTool(
      'wet',
      'Wet',
      Droplet,
      'W',
      'Wet hair is limp, dark and clumped, and takes a set as it dries.',
      'Towel',
    ),
    groomingTool(
      'dry',
      'Blow-dry',
      Wind,
      'D',
      'Lifts and dries. Wet hair keeps the shape in which it is dried.',
    ),
    groomingTool('spray', 'Spray', SprayCan, 'Y', 'Sets the hair as it stands.', 'Wash out'),
    groomingTool('highlight', 'Highlight', Highlighter, 'J', 'Bleaches locks.', 'Take out'),
  ]),
];

export const databaseTools: Tool[] = [
  sectionTool('select-records'),
  groomingTool(
    'paint',
    'Paint a field',
    Paintbrush,
    'B',
    'Writes a value into the records under it. Density draws the hairline.',
    'Paint the default',
  ),
];

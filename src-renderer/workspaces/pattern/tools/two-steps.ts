import { usePatternEditor } from '../editor';
import { askIfTyping, entry, type Entry } from '../page/entry';
import type { Pen } from '../page/pen';
import type { PageEvent, PageTool } from '../page/tool';

interface TwoSteps<Start, End> {
  /** Nothing where the tool cannot start. */
  start(event: PageEvent): Start | undefined;
  end(start: Start, event: PageEvent): End;
  /** Without an end, the start is only under the pointer. */
  draw(pen: Pen, start: Start, end?: End): void;
  finish(start: Start, end: End): void;
  /** Lets the end be typed. */
  typed?(
    start: Start,
    end: End,
  ): { fields: Entry['fields']; end(values: Parameters<Entry['enter']>[0]): End };
}

/** A tool that takes two places: by one drag, or by two clicks. Escape lets go of the first. */
export function twoSteps<Start, End>(steps: TwoSteps<Start, End>): PageTool {
  let hovered: Start | undefined;
  let begun: { start: Start; end: End; pattern: unknown } | undefined;
  const current = (): typeof begun =>
    begun?.pattern === usePatternEditor().pattern ? begun : (begun = undefined);
  const begin = (event: PageEvent): void => {
    const start = steps.start(event);
    begun =
      start === undefined
        ? undefined
        : { start, end: steps.end(start, event), pattern: usePatternEditor().pattern };
  };
  const finish = (start: Start, end: End): void => {
    begun = hovered = undefined;
    steps.finish(start, end);
  };
  const hover = (event?: PageEvent): void => {
    if (!current()) hovered = event && steps.start(event);
    else if (event && !entry.value) begun!.end = steps.end(begun!.start, event);
  };
  const click = (event: PageEvent): void =>
    current() ? finish(begun!.start, steps.end(begun!.start, event)) : begin(event);
  return {
    hover,
    click,
    drag(down) {
      if (!current()) begin(down);
      return begun && { move: hover, up: click, cancel: () => void (entry.value || (begun = undefined)) };
    },
    key(event) {
      const state = current();
      if (state && event.key === 'Escape') return !(begun = undefined);
      return askIfTyping(event, () => {
        const typed = state && steps.typed?.(state.start, state.end);
        if (!state || !typed) return undefined;
        return {
          fields: typed.fields,
          preview: (values) => (state.end = typed.end(values)),
          enter: (values) => finish(state.start, typed.end(values)),
        };
      });
    },
    draw(pen) {
      if (current()) steps.draw(pen, begun!.start, begun!.end);
      else if (hovered !== undefined) steps.draw(pen, hovered);
    },
  };
}

import { watch } from 'vue';
import { useBodies } from './bodies';

/**
 * Lets a tab choose the view that it opens on. If it opens before any body is built, it is asked again once the
 * viewport has framed the first one whole.
 */
export function frameOnOpening(isOpen: () => boolean, frame: () => void): void {
  watch([isOpen, () => useBodies().bodies.value.size > 0], ([open]) => open && frame(), { flush: 'post' });
}

export const USB_SCALE = { translation: 350, rotation: 350 };
export const SPACEBALL_SCALE = { translation: 8000, rotation: 1600 };

export const TWO_BUTTONS = { 0: 'Left button', 1: 'Right button' };

/** Names a run of buttons `Key 1` and so on. */
export const numberedKeys = (count: number, firstButton = 0, firstKey = 1): Record<number, string> =>
  Object.fromEntries(
    Array.from({ length: count }, (_, index) => [firstButton + index, `Key ${firstKey + index}`]),
  );

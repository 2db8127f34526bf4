/** The name under which the desktop's preload gives the window its `Port`, and of the channel that opens it. */
export const BRIDGE = 'galateaHost';

/** The name of the haptic channel: its route in a browser, and its IPC channel on the desktop. */
export const HAPTIC_CHANNEL = 'haptics';

/** The name under which the desktop's preload gives the window its `Port`, and of the channel that opens it. */
export const BRIDGE = 'galateaHost';

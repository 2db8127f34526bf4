/** The standard directions from which the window and `galatea render` look at a scene. */
export const viewNames = ['three-quarter', 'front', 'back', 'left', 'right', 'top'] as const;
export type ViewName = (typeof viewNames)[number];

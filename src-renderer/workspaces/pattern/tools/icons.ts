import { createLucideIcon, type LucideIcon } from '@lucide/vue';

/** The trade's own signs, drawn to the rules of the icon set. */
const icon = (name: string, ...paths: string[]): LucideIcon =>
  createLucideIcon(
    name,
    paths.map((d) => ['path', { d, key: d }]),
  );

export const Dart = icon('dart', 'M3 5h5l4 15 4-15h5');
export const PivotDart = icon(
  'pivot-dart',
  'M3 4h2l3 13 3-13h2',
  'M8 17l13-3M8 17l13 3',
  'M16 5a7 7 0 0 1 4 5',
);
export const Spread = icon('spread', 'M12 4H6L3 18l5 2 4-16 4 16 5-2-3-14z');
export const Pleat = icon('pleat', 'M3 4h9L7 8h14', 'M12 8v12M7 12v2M7 18v2');
export const Gather = icon('gather', 'M3 6q1.5-3 3 0t3 0 3 0 3 0 3 0 3 0', 'M7 11l-3 9M12 11v9M17 11l3 9');
export const Notch = icon('notch', 'M3 9h6l3 7 3-7h6');
export const Guides = icon('guides', 'M3 15L15 3', 'M9 21l2-2M14 16l2-2M19 11l2-2');
export const AddPoint = icon('add-point', 'M2 16h7M15 16h7', 'M9 13h6v6H9z', 'M12 3v6M9 6h6');

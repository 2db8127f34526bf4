const isMac = /Mac/.test(navigator.platform);

function keyOf(event: KeyboardEvent): string {
  if (event.key === ' ') return 'space';
  // Alt, Shift, Num Lock and other alphabets change the character; the key's place then says what was meant.
  const place = /^(?:Key|Digit|Numpad)(.)$/.exec(event.code)?.[1];
  return (/^[a-z0-9]$/i.test(event.key) || !place ? event.key : place).toLowerCase();
}

export function matchesShortcut(event: KeyboardEvent, shortcut: string): boolean {
  const parts = shortcut.toLowerCase().split('+');
  return (
    [keyOf(event), event.code.toLowerCase()].includes(parts.at(-1)!) &&
    parts.includes('mod') === (event.ctrlKey || event.metaKey) &&
    parts.includes('shift') === event.shiftKey &&
    parts.includes('alt') === event.altKey
  );
}

export function shortcutLabel(shortcut: string | string[]): string {
  const first = [shortcut].flat()[0].replace('Digit', '');
  if (!isMac) return first.replace('Mod', 'Ctrl');
  return first.replace('Mod+', '⌘').replace('Shift+', '⇧').replace('Alt+', '⌥');
}

/** `shirts/Tee.JSON` gives `json`. */
export function extensionOf(name: string): string {
  return /\.([^./\\]+)$/.exec(name)?.[1].toLowerCase() ?? '';
}

/** `shirts/Tee.JSON` gives `Tee`. */
export function stemOf(name: string): string {
  return name.replace(/^.*[/\\]/, '').replace(/(?<=.)\.[^.]+$/, '');
}

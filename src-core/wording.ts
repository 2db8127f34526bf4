export const capitalised = (text: string): string => text[0].toUpperCase() + text.slice(1);

/** `Left upper arm` for `leftUpperArm`. */
export const inWords = (name: string): string =>
  capitalised(name[0] + name.slice(1).replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`));

export const counted = (count: number, one: string, many = `${one}s`): string =>
  `${count.toLocaleString('en')} ${count === 1 ? one : many}`;

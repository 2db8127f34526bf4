import type { TracedPiece } from './trace';

/** `Cut 2`, `Cut 1 pair`, `Lining, Cut 2` or `Cut 2 of lining`. */
const CUTTING =
  /^(?:(?<before>[^,]+),\s*)?cut\s*x?\s*(?<count>[1-9]\d?)\s*x?(?<pairs>\s*pairs?)?(?:\s+(?:of|from|in)\s+(?<after>(?:(?!fold).)+))?$/i;
const MAIN_CLOTH = /^(main |self |shell )?(fabric|self|main|shell)$/i;

/** What a piece would be called by the words on it. A lone letter or code is its number in the set. */
export const captionedName = ({ labels }: TracedPiece): string | undefined =>
  labels.find(({ text }) => !CUTTING.test(text) && !/^[a-z]?\d*$/i.test(text))?.text ?? labels[0]?.text;

/** Where a file gives a piece's name and number only as words on it, those become its facts. */
export function withCaptionsRead(piece: TracedPiece): TracedPiece {
  const labels = piece.labels.filter(({ text }) => text !== piece.name);
  const caption = piece.quantity ? undefined : labels.find(({ text }) => CUTTING.test(text));
  if (!caption) return { ...piece, labels };
  const { before, count, pairs, after = before } = CUTTING.exec(caption.text)!.groups!;
  // Two are cut from doubled cloth, so they are a left and a right.
  const doubled = !pairs && !piece.mirror && Number(count) % 2 === 0;
  return {
    ...piece,
    labels: labels.filter((label) => label !== caption),
    quantity: Number(count) / (doubled ? 2 : 1),
    pair: doubled || Boolean(pairs),
    material: piece.material ?? (after && !MAIN_CLOTH.test(after) ? after : undefined),
  };
}

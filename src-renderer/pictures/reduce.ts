import { InputError } from '../../src-core/input-error';

/** Any picture that the browser reads, drawn upright and with no side longer than `longest` pixels. */
export async function reducedPicture(
  file: Blob,
  name: string,
  longest: number,
): Promise<OffscreenCanvasRenderingContext2D> {
  const bitmap = await createImageBitmap(file).catch(() => {
    throw new InputError(name, 'it is not a picture that this browser can read');
  });
  const scale = Math.min(1, longest / Math.max(bitmap.width, bitmap.height));
  const [width, height] = [bitmap.width, bitmap.height].map((side) => Math.max(1, Math.round(side * scale)));
  const context = new OffscreenCanvas(width, height).getContext('2d')!;
  context.imageSmoothingQuality = 'high';
  context.drawImage(bitmap, 0, 0, width, height);
  bitmap.close();
  return context;
}

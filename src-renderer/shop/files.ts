import { ref, watch, type Ref } from 'vue';
import { PHOTO_SIDE } from '../../src-core/shop/contract';
import { reducedPicture } from '../pictures/reduce';

/** An address for a blob, for as long as it is wanted. */
export function useAddress(blob: Readonly<Ref<Blob | undefined>>): Ref<string | undefined> {
  const address = ref<string>();
  watch(
    blob,
    (now, _, onCleanup) => {
      const made = (address.value = now && URL.createObjectURL(now));
      onCleanup(() => made && URL.revokeObjectURL(made));
    },
    { immediate: true },
  );
  return address;
}

/** As a small JPEG file without its camera's notes of time and place. */
export async function reducedPhoto(file: File): Promise<Uint8Array> {
  const { canvas } = await reducedPicture(file, file.name, PHOTO_SIDE);
  const blob = await canvas.convertToBlob({ type: 'image/jpeg', quality: 0.9 });
  return new Uint8Array(await blob.arrayBuffer());
}

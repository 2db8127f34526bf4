/** WebGPU's buffer usages. Node has no global for them. */
export const Usage = {
  mapRead: 0x1,
  copySource: 0x4,
  copyTarget: 0x8,
  vertex: 0x20,
  uniform: 0x40,
  storage: 0x80,
} as const;

const MAP_READ = 1;

type Contents = Float32Array | Int32Array | Uint32Array;

/** A storage buffer that can be copied either way, of so many zero bytes or with these contents. */
export function storageBuffer(device: GPUDevice, contents: number | Contents, moreUsage = 0): GPUBuffer {
  const bytes = typeof contents === 'number' ? contents : contents.byteLength;
  const buffer = device.createBuffer({
    // An empty array cannot be bound.
    size: Math.max(Math.ceil(bytes / 16), 4) * 16,
    usage: Usage.storage | Usage.copySource | Usage.copyTarget | moreUsage,
  });
  if (typeof contents !== 'number') writeBuffer(device, buffer, contents);
  return buffer;
}

export function uniformBuffer(device: GPUDevice, bytes: number): GPUBuffer {
  return device.createBuffer({ size: Math.ceil(bytes / 16) * 16, usage: Usage.uniform | Usage.copyTarget });
}

/** Takes effect after all that has been submitted, and before all that has not. `offset` is in bytes. */
export function writeBuffer(device: GPUDevice, buffer: GPUBuffer, contents: Contents, offset = 0): void {
  // Dawn's Node binding takes no shared memory.
  const own = contents.buffer instanceof ArrayBuffer ? contents : contents.slice();
  if (own.length)
    device.queue.writeBuffer(buffer, offset, own.buffer as ArrayBuffer, own.byteOffset, own.byteLength);
}

/** A buffer, and an offset and a size in bytes. */
export type Range = [buffer: GPUBuffer, offset: number, size: number];

/** Copies of some ranges as all the work submitted so far leaves them, in one wait. It fails if the device is lost. */
export async function readRanges(device: GPUDevice, ranges: Range[]): Promise<ArrayBuffer[]> {
  const size = ranges.reduce((sum, range) => sum + range[2], 0);
  const staging = device.createBuffer({ size, usage: Usage.mapRead | Usage.copyTarget });
  try {
    const encoder = device.createCommandEncoder();
    let end = 0;
    const places = ranges.map(([buffer, offset, bytes]) => {
      encoder.copyBufferToBuffer(buffer, offset, staging, end, bytes);
      return [end, (end += bytes)];
    });
    device.queue.submit([encoder.finish()]);
    await staging.mapAsync(MAP_READ);
    const mapped = staging.getMappedRange();
    return places.map(([from, to]) => mapped.slice(from, to));
  } finally {
    staging.destroy();
  }
}

export async function readBuffer(
  device: GPUDevice,
  buffer: GPUBuffer,
  offset = 0,
  size = buffer.size - offset,
): Promise<ArrayBuffer> {
  return (await readRanges(device, [[buffer, offset, size]]))[0];
}

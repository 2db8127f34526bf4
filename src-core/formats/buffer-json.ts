import { isPaged, joinPages } from '../document/paged';

const arrayTypes = {
  f32: Float32Array,
  f64: Float64Array,
  u8: Uint8Array,
  u16: Uint16Array,
  u32: Uint32Array,
  i32: Int32Array,
};

export interface BufferJson {
  json: string;
  /** Little-endian, by names such as `buffers/3.f32`, whose extension is the element type. */
  buffers: Record<string, Uint8Array>;
}

/** JSON in which each typed array is `{"$buffer": name}`. Pages are joined, and an array that occurs twice is kept once. */
export function stringifyWithBuffers(root: unknown): BufferJson {
  const buffers: BufferJson['buffers'] = {};
  const names = new Map<object, string>();
  const json = JSON.stringify(root, (_key, given: unknown) => {
    if (!ArrayBuffer.isView(given) && !isPaged(given)) return given;
    if (!names.has(given)) {
      const value = isPaged(given) ? joinPages(given) : given;
      const type = Object.entries(arrayTypes).find(([, Type]) => value instanceof Type)?.[0];
      if (!type) throw new TypeError(`${value.constructor.name} cannot be stored`);
      const name = `buffers/${names.size}.${type}`;
      names.set(given, name);
      buffers[name] = new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
    }
    return { $buffer: names.get(given) };
  });
  return { json, buffers };
}

/** Throws a SyntaxError for bad JSON and for a buffer that is missing or cut short. */
export function parseWithBuffers({ json, buffers }: BufferJson): unknown {
  const arrays = new Map<string, ArrayBufferView>();
  return JSON.parse(json, (_key, value: { $buffer?: unknown } | null) => {
    const name = value?.$buffer;
    if (typeof name !== 'string') return value;
    if (!arrays.has(name)) {
      const Type = Object.entries(arrayTypes).find(([type]) => name.endsWith(`.${type}`))?.[1];
      const bytes = buffers[name];
      if (!Type || !bytes || bytes.length % Type.BYTES_PER_ELEMENT) {
        throw new SyntaxError(`${name} is missing or cut short`);
      }
      // The copy starts on an element's boundary, wherever the bytes lay.
      arrays.set(name, new Type(new Uint8Array(bytes).buffer));
    }
    return arrays.get(name);
  });
}

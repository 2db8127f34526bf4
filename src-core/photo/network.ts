import { packLoader } from '../body/template/pack';

/** Row by row from the top, with a pixel's channels together. */
export interface Tensor {
  height: number;
  width: number;
  channels: number;
  values: Float32Array;
}

/** One step of a network. It names its inputs, which are weights or earlier steps. */
export interface Layer {
  name: string;
  operation: keyof typeof operations;
  inputs: string[];
  stride: number;
  /** Whether the edges are padded so that only the stride shrinks the picture. */
  padded: boolean;
}

export interface Network {
  input: string;
  /** Each after its inputs. */
  layers: Layer[];
  weights: Record<string, Tensor>;
  outputs: string[];
}

export const loadNetworks = packLoader<Record<'finder' | 'mesh' | 'iris', Network>>('photo/networks.pack');

export function blankTensor(height: number, width: number, channels: number): Tensor {
  return { height, width, channels, values: new Float32Array(height * width * channels) };
}

type Tap = (result: Float32Array, to: number, from: number, cell: number) => void;

/** Slides a square window over the input, and calls `tap` for each of its cells at each place. */
function slide(input: Tensor, side: number, channels: number, layer: Layer, start: number, tap: Tap): Tensor {
  const { stride, padded } = layer;
  const size = Math.ceil((padded ? input.width : input.width - side + 1) / stride);
  const margin = padded ? Math.max(0, (size - 1) * stride + side - input.width) >> 1 : 0;
  const result = blankTensor(size, size, channels);
  result.values.fill(start);
  for (let pixel = 0; pixel < size * size; pixel++) {
    const left = (pixel % size) * stride - margin;
    const top = Math.floor(pixel / size) * stride - margin;
    for (let y = Math.max(0, top); y < Math.min(input.height, top + side); y++) {
      for (let x = Math.max(0, left); x < Math.min(input.width, left + side); x++) {
        const cell = (y - top) * side + x - left;
        tap(result.values, pixel * channels, (y * input.width + x) * input.channels, cell);
      }
    }
  }
  return result;
}

/** A filter's height is its number of cells, its width the channels in, and its channels those out. */
const operations = {
  convolve([input, filter]: Tensor[], layer: Layer): Tensor {
    const { width: inputs, channels: outputs, values: weights } = filter;
    const { values } = input;
    return slide(input, Math.sqrt(filter.height), outputs, layer, 0, (result, to, from, cell) => {
      let at = cell * inputs * outputs;
      let k = 0;
      // Four channels at a time is several times as fast.
      for (; k + 4 <= inputs; k += 4, at += 3 * outputs) {
        const a = values[from + k];
        const b = values[from + k + 1];
        const c = values[from + k + 2];
        const d = values[from + k + 3];
        for (let output = to; output < to + outputs; output++, at++)
          result[output] +=
            a * weights[at] +
            b * weights[at + outputs] +
            c * weights[at + 2 * outputs] +
            d * weights[at + 3 * outputs];
      }
      for (; k < inputs; k++)
        for (let output = to; output < to + outputs; output++)
          result[output] += values[from + k] * weights[at++];
    });
  },
  convolveEach([input, filter]: Tensor[], layer: Layer): Tensor {
    const { channels, values } = input;
    const weights = filter.values;
    return slide(input, Math.sqrt(filter.height), channels, layer, 0, (result, to, from, cell) => {
      for (let k = 0; k < channels; k++) result[to + k] += values[from + k] * weights[cell * channels + k];
    });
  },
  pool([input]: Tensor[], layer: Layer): Tensor {
    return slide(input, layer.stride, input.channels, layer, -Infinity, (result, to, from) => {
      for (let k = 0; k < input.channels; k++)
        result[to + k] = Math.max(result[to + k], input.values[from + k]);
    });
  },
  /** Adds channels of zeros. The last of `margins` says how many. */
  widen([{ height, width, channels, values }, margins]: Tensor[]): Tensor {
    const result = blankTensor(height, width, channels + margins.values.at(-1)!);
    for (let pixel = 0; pixel < height * width; pixel++)
      result.values.set(values.subarray(pixel * channels, (pixel + 1) * channels), pixel * result.channels);
    return result;
  },
  /** The second may be one pixel, which is added to all. */
  add([input, { values: addend }]: Tensor[]): Tensor {
    const values = input.values.slice();
    for (let at = 0; at < values.length; at += addend.length)
      for (let k = 0; k < addend.length; k++) values[at + k] += addend[k];
    return { ...input, values };
  },
  /** Scales what is negative by each channel's slope, or else by 0. */
  rectify([input, given]: Tensor[]): Tensor {
    const [values, slopes] = [input.values.slice(), given?.values ?? new Float32Array(input.channels)];
    for (let at = 0; at < values.length; at += slopes.length)
      for (let k = 0; k < slopes.length; k++) if (values[at + k] < 0) values[at + k] *= slopes[k];
    return { ...input, values };
  },
  sigmoid: ([input]: Tensor[]): Tensor => ({
    ...input,
    values: input.values.map((value) => 1 / (1 + Math.exp(-value))),
  }),
  join(parts: Tensor[]): Tensor {
    const values = Float32Array.from(parts.flatMap((part) => [...part.values]));
    return { height: 1, width: 1, channels: values.length, values };
  },
  pass: ([input]: Tensor[]): Tensor => input,
};

/** Runs a convolutional network on a square picture. Its outputs come shortest first. */
export function runNetwork({ input, layers, weights, outputs }: Network, picture: Tensor): Float32Array[] {
  const tensors = new Map([...Object.entries(weights), [input, picture]]);
  const lastUse = new Map(layers.flatMap((layer) => layer.inputs.map((name) => [name, layer] as const)));
  for (const layer of layers) {
    const inputs = layer.inputs.map((name) => tensors.get(name)!);
    tensors.set(layer.name, operations[layer.operation](inputs, layer));
    for (const name of layer.inputs) if (lastUse.get(name) === layer) tensors.delete(name);
  }
  return outputs.map((name) => tensors.get(name)!.values).sort((a, b) => a.length - b.length);
}

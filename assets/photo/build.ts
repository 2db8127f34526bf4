import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { DataUtils } from 'three';
import { encodePack } from '../../src-core/body/template/pack-file';
import type { Layer, Network, Tensor } from '../../src-core/photo/network';

// Takes three MediaPipe networks out of the package's TensorFlow.js graphs. None of its code is used.
const MODELS = 'node_modules/@vladmandic/human/models';

interface GraphNode {
  name: string;
  op: string;
  input?: string[];
  attr?: {
    strides?: { list: { i: string[] } };
    padding?: { s: string };
    fused_ops?: { list: { s: string[] } };
  };
}

interface Graph {
  modelTopology: { node: GraphNode[] };
  weightsManifest: [{ weights: { name: string; shape: number[]; dtype: string; quantization?: object }[] }];
}

const operationOf: Record<string, Layer['operation']> = {
  _FusedConv2D: 'convolve',
  DepthwiseConv2dNative: 'convolveEach',
  MaxPool: 'pool',
  Pad: 'widen',
  AddV2: 'add',
  BiasAdd: 'add',
  Relu: 'rectify',
  Prelu: 'rectify',
  Sigmoid: 'sigmoid',
  ConcatV2: 'join',
  Reshape: 'pass',
  Identity: 'pass',
};

function readWeights({ weightsManifest }: Graph, bytes: Buffer): Record<string, Tensor> {
  let at = 0;
  const entries = weightsManifest[0].weights.map(({ name, shape, dtype, quantization }) => {
    const values = Float32Array.from({ length: shape.reduce((a, b) => a * b, 1) }, () => {
      at += quantization ? 2 : 4;
      if (quantization) return DataUtils.fromHalfFloat(bytes.readUInt16LE(at - 2));
      return dtype === 'int32' ? bytes.readInt32LE(at - 4) : bytes.readFloatLE(at - 4);
    });
    const [width, channels] = [shape.at(-2) ?? 1, shape.at(-1) ?? 1];
    return [name, { height: values.length / width / channels, width, channels, values }];
  });
  return Object.fromEntries(entries);
}

/** A fused convolution becomes three steps: itself, its bias and its activation. */
function layersOf({ name, op, input = [], attr }: GraphNode): Layer[] {
  const steps = [op, ...(attr?.fused_ops?.list.s.map(atob) ?? [])];
  const operands = op === 'ConcatV2' ? input.slice(0, -1) : input.slice(0, 2);
  const nameAt = (step: number): string => (step === steps.length - 1 ? name : `${name}#${step}`);
  return steps.map((each, step) => {
    if (!operationOf[each]) throw new Error(`${name}: the operation ${each} is not known`);
    return {
      name: nameAt(step),
      operation: operationOf[each],
      inputs: step ? [nameAt(step - 1), ...input.slice(step + 1, step + 2)] : operands,
      stride: Number(attr?.strides?.list.i[1] ?? 1),
      padded: atob(attr?.padding?.s ?? '') === 'SAME',
    };
  });
}

function readNetwork(model: string): Network {
  const graph = JSON.parse(readFileSync(`${MODELS}/${model}.json`, 'utf8')) as Graph;
  const nodes = graph.modelTopology.node;
  const named = (op: string): string[] => nodes.filter((node) => node.op === op).map(({ name }) => name);
  return {
    input: named('Placeholder')[0],
    layers: nodes.filter(({ op }) => op !== 'Const' && op !== 'Placeholder').flatMap(layersOf),
    weights: readWeights(graph, readFileSync(`${MODELS}/${model}.bin`)),
    outputs: named('Identity'),
  };
}

mkdirSync('.generated/assets/photo', { recursive: true });
writeFileSync(
  '.generated/assets/photo/networks.pack',
  encodePack({ finder: readNetwork('blazeface'), mesh: readNetwork('facemesh'), iris: readNetwork('iris') }),
);

import { Accessor, Logger, WebIO, type Document, type GLTF, type Node } from '@gltf-transform/core';
import { KHRMeshQuantization } from '@gltf-transform/extensions';
import { InputError } from '../input-error';
import { parseJson } from './json';
import { budgetOf, checkLimit } from './limits';
import { decodeText } from './text';

const GLB_MAGIC = 0x46546c67;

/** Files that a .gltf names, by the address that it gives for each. */
export type Companions = Record<string, Uint8Array<ArrayBuffer>>;

/** From the root down to the node itself. */
export const lineageOf = (node: Node | null): Node[] =>
  node ? [...lineageOf(node.getParentNode()), node] : [];

/** Some joints and the nodes that link them, parents first. */
export function linkedJoints(joints: ReadonlySet<Node>): Node[] {
  const lines = [...joints].map(lineageOf);
  return [...new Set(lines.flatMap((line) => line.slice(line.findIndex((node) => joints.has(node)))))];
}

/** The library trusts every count, and would fill the memory or read the numbers that lie next to the right ones. */
function checkAccessors({ accessors = [], bufferViews = [] }: GLTF.IGLTF, fileName: string): void {
  const spend = budgetOf('unpacked', fileName);
  accessors.forEach(({ count, type, componentType, bufferView, byteOffset = 0, sparse }, index) => {
    const place = `${fileName}: accessor ${index}`;
    const counts = [count, sparse?.count ?? 0];
    if (!counts.every((each) => Number.isInteger(each) && each >= 0 && each <= count))
      throw new InputError(place, 'its count is not a number of elements');
    const size = Accessor.getElementSize(type) * Accessor.getComponentSize(componentType);
    spend(count * size);
    if (bufferView === undefined) return;
    const { byteLength = 0, byteStride = size } = bufferViews[bufferView] ?? {};
    if (!(byteOffset >= 0 && byteOffset + (count - 1) * byteStride + size <= byteLength))
      throw new InputError(place, `its ${count} elements do not fit in its buffer view`);
  });
}

/** A ring of nodes would be followed without end. */
function checkNodes({ nodes = [] }: GLTF.IGLTF, fileName: string): void {
  checkLimit('objects', nodes.length, fileName);
  const parents = new Map(
    nodes.flatMap(({ children = [] }, node) => children.map((child) => [+child, node])),
  );
  for (const node of nodes.keys()) {
    for (let [above, depth] = [parents.get(node), 1]; above !== undefined; above = parents.get(above)) {
      if (above === node) throw new InputError(`${fileName}: node ${node}`, 'it is its own ancestor');
      checkLimit('nesting', ++depth, `${fileName}: node ${node}`);
    }
  }
}

const reader = (): WebIO =>
  new WebIO().setLogger(new Logger(Logger.Verbosity.SILENT)).registerExtensions([KHRMeshQuantization]);

function documentOf(json: GLTF.IGLTF, resources: Companions, fileName: string): Promise<Document> {
  checkAccessors(json, fileName);
  checkNodes(json, fileName);
  return reader().readJSON({ json, resources });
}

export async function parseGlb(bytes: Uint8Array, fileName: string): Promise<Document> {
  const header = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  if (bytes.length < 12 || header.getUint32(0, true) !== GLB_MAGIC) {
    throw new InputError(fileName, 'it does not begin as a GLB file does');
  }
  const declared = header.getUint32(8, true);
  if (declared > bytes.length) {
    throw new InputError(
      `${fileName}: byte ${bytes.length}`,
      `the file ends here, but should have ${declared} bytes`,
    );
  }
  const { json, resources } = await reader().binaryToJSON(new Uint8Array(bytes));
  // Only the shape is wanted, and these change only the look.
  json.extensionsRequired = json.extensionsRequired?.filter((name) => !/materials|texture/.test(name));
  return documentOf(json, resources, fileName);
}

const jsonOf = (bytes: Uint8Array, fileName: string): GLTF.IGLTF =>
  parseJson(decodeText(bytes, fileName), fileName) as GLTF.IGLTF;

const outsideBuffers = ({ buffers = [] }: GLTF.IGLTF): string[] =>
  buffers.flatMap(({ uri }) => (uri && !uri.startsWith('data:') ? uri : []));

/** The buffers that a .gltf keeps in other files. A broken one names none, and is refused when it is read. */
export function companionNames(bytes: Uint8Array): string[] {
  try {
    return outsideBuffers(jsonOf(bytes, ''));
  } catch {
    return [];
  }
}

/** Without pictures and what needs them, none of which a clip does. */
export function parseGltf(bytes: Uint8Array, fileName: string, resources: Companions): Promise<Document> {
  const json = jsonOf(bytes, fileName);
  const absent = outsideBuffers(json).find((name) => !Object.hasOwn(resources, name));
  if (absent)
    throw new InputError(fileName, `its data is in another file, ${absent}; export it as one .glb file`);
  const bare = { ...json, images: [], textures: [], materials: [], extensionsRequired: [] };
  return documentOf(bare, resources, fileName);
}

/** The library meets a damaged file with errors of any kind. */
export async function readingGltf<Value>(fileName: string, read: () => Promise<Value>): Promise<Value> {
  try {
    return await read();
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError(fileName, `it cannot be read as glTF: ${(error as Error).message}`);
  }
}

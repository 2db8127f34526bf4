import {
  DoubleSide,
  Group,
  Mesh,
  MeshBasicNodeMaterial,
  PlaneGeometry,
  SRGBColorSpace,
  Texture,
  Vector3,
} from 'three/webgpu';
import { watchEffect } from 'vue';
import { command } from '../../../../src-core/document/command';
import { unusedName } from '../../../../src-core/document/items';
import type { Reference } from '../../../../src-core/document/reference';
import { newId } from '../../../../src-core/document/schema';
import { stemOf } from '../../../../src-core/formats/file-name';
import type { Vector } from '../../../../src-core/geometry/mesh';
import type { Importer } from '../../../shell/workspace';
import { useDocument } from '../../../stores/document';
import { useNotices } from '../../../stores/notices';
import { useSelection } from '../../../stores/selection';
import { useWorkspaces } from '../../../stores/workspaces';
import { decodeImage } from '../../../viewport/texture-layers';
import { useViewport } from '../../../viewport/use-viewport';
import { useSubject } from '../subject';

/** Bottom row first, as a plane's UVs have it. */
const decode = (bytes: Uint8Array, name: string): Promise<ImageBitmap> =>
  decodeImage(bytes, name, { imageOrientation: 'flipY' });

const QUARTER = Math.PI / 2;

/** The turn that makes a picture face each of the standard views. */
export const facings: { label: string; normal: Vector; rotation: Vector }[] = [
  { label: 'Front', normal: [0, 0, 1], rotation: [0, 0, 0] },
  { label: 'Left', normal: [1, 0, 0], rotation: [0, QUARTER, 0] },
  { label: 'Right', normal: [-1, 0, 0], rotation: [0, -QUARTER, 0] },
  { label: 'Back', normal: [0, 0, -1], rotation: [0, Math.PI, 0] },
  { label: 'Top', normal: [0, 1, 0], rotation: [-QUARTER, 0, 0] },
];

/** Just behind what is being worked on, as seen from one of those views. */
export function placeBehindSubject({
  normal,
  rotation,
}: (typeof facings)[number]): Pick<Reference, 'position' | 'rotation'> {
  const bounds = useViewport().stage.bounds(useSubject().item?.id);
  const towards = new Vector3(...normal);
  const depth = Math.abs(bounds.getSize(new Vector3()).dot(towards));
  return {
    rotation,
    position: bounds
      .getCenter(new Vector3())
      .addScaledVector(towards, -0.6 * depth - 0.01)
      .toArray(),
  };
}

export const referenceImporter: Importer = {
  label: 'Reference image',
  extensions: ['png', 'jpg', 'jpeg'],
  async read({ name, bytes }) {
    await decode(bytes, name);
    const { camera, stage } = useViewport();
    const forward = camera.getWorldDirection(new Vector3());
    const [facing] = facings.toSorted(
      (a, b) => forward.dot(new Vector3(...a.normal)) - forward.dot(new Vector3(...b.normal)),
    );
    const height = 1.3 * Math.max(0.05, ...stage.bounds(useSubject().item?.id).getSize(new Vector3()));
    const reference = {
      id: newId('reference'),
      image: bytes,
      height,
      opacity: 0.6,
      ...placeBehindSubject(facing),
    };
    useDocument().execute(
      command('Add reference image', ({ references }) =>
        references.push({ ...reference, name: unusedName(stemOf(name), references) }),
      ),
    );
    useSelection().select({ kind: 'reference', id: reference.id });
    useWorkspaces().open('sculpt');
  },
};

type Board = Mesh<PlaneGeometry, MeshBasicNodeMaterial>;

/** Keeps the document's reference images in the viewport while the Sculpt tab is open. */
export function drawReferences(): void {
  const [document, viewport, workspaces] = [useDocument(), useViewport(), useWorkspaces()];
  const group = new Group();
  const boards = new Map<string, Board>();
  viewport.overlay.add(group);

  function createBoard({ id, image, name }: Reference): Board {
    const material = new MeshBasicNodeMaterial({
      side: DoubleSide,
      transparent: true,
      depthWrite: false,
      visible: false,
    });
    const board = new Mesh(new PlaneGeometry(), material);
    decode(image, name).then((bitmap) => {
      const map = Object.assign(new Texture(bitmap), {
        colorSpace: SRGBColorSpace,
        flipY: false,
        needsUpdate: true,
      });
      Object.assign(material, { map, visible: true, needsUpdate: true });
      board.geometry.scale(bitmap.width / bitmap.height, 1, 1);
      viewport.invalidate();
    }, useNotices().report);
    group.add(board);
    boards.set(id, board);
    return board;
  }

  let drawn: unknown;
  watchEffect(() => {
    const { references } = document.scene;
    const open = workspaces.active?.id === 'sculpt';
    if (drawn === references && group.visible === open) return;
    [drawn, group.visible] = [references, open];
    for (const [id, board] of boards) {
      if (references.some((reference) => reference.id === id)) continue;
      for (const part of [board.geometry, board.material, board.material.map]) part?.dispose();
      group.remove(board);
      boards.delete(id);
    }
    for (const reference of references) {
      const board = boards.get(reference.id) ?? createBoard(reference);
      board.visible = !reference.hidden;
      board.position.fromArray(reference.position);
      board.rotation.set(...reference.rotation);
      board.scale.setScalar(reference.height);
      Object.assign(board.material, {
        opacity: reference.opacity,
        depthTest: !reference.inFront,
        needsUpdate: true,
      });
    }
    if (references.length || boards.size || open) viewport.invalidate();
  });
}

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { zlibSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { boundsOf } from '../../../src-core/body/vectors';
import { readFbx } from '../../../src-core/formats/fbx-reader';
import { readPly } from '../../../src-core/formats/ply-reader';
import { InputError } from '../../../src-core/input-error';
import { importScan } from '../../../src-core/scan/import-scan';
import { near } from '../../support/samples';
import { bodySamples, hasBodySamples, readSample } from '../../support/scans';

const STRIPS = [0, 1, 2, 3, 3, -1, 2, 3, 4];
const POINTS = [0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0, 0, 2, 0];

test.each(['ascii', 'binary_big_endian', 'binary_little_endian'])(
  'a PLY’s strips in %s all face one way',
  (format) => {
    const header = `ply\nformat ${format} 1.0\nelement vertex 5\nproperty float x\nproperty float y\nproperty float z\nelement tristrips 1\nproperty list int int vertex_indices\nend_header\n`;
    const numbers = [...POINTS, STRIPS.length, ...STRIPS];
    const view = new DataView(new ArrayBuffer(4 * numbers.length));
    numbers.forEach((value, at) =>
      view[at < POINTS.length ? 'setFloat32' : 'setInt32'](4 * at, value, /little/.test(format)),
    );
    const data = Buffer.from(format === 'ascii' ? numbers.join(' ') : view.buffer);
    const { corners } = readPly(Buffer.concat([Buffer.from(header), data]), 'strips.ply');
    expect([...corners]).toEqual([0, 1, 2, 2, 1, 3, 2, 3, 4]);
  },
);

const TEXT = `; FBX 7.4.0 project file
Objects:  {
  Geometry: 9007199254740993, "Geometry::", "Mesh" {
    Vertices: *12 { a: 0,0,0, 1,0,0,
1,1,0,0,1e0,0 }
    PolygonVertexIndex: *4 { a: 0,1,2,-4 }
  }
  Model: 9007199254740992, "Model::Tile; one", "Mesh" {
    Properties70:  {
      P: "Lcl Rotation", "Lcl Rotation", "", "A",90,0,90
      P: "Lcl Scaling", "Lcl Scaling", "", "A",2,3,1
    }
  }
  Model: 7, "Model::Holder", "Null" { Properties70: { P: "Lcl Translation", "", "", "A",10,0,0 } }
}
Connections:  {
  C: "OO",9007199254740993,9007199254740992
  C: "OO",9007199254740992,7
}`;

test('an ASCII FBX’s mesh is scaled, turned about X and then Z, and moved with its parent', () => {
  const [{ name, positions, corners }] = readFbx(Buffer.from(TEXT), 'tile.fbx');
  expect([name, ...corners]).toEqual(['Tile; one', 0, 1, 2, 3]);
  expect([...positions]).toEqual(near([10, 0, 0, 10, 2, 0, 10, 2, 3, 10, 0, 3]));
  expect(() => readFbx(Buffer.from(TEXT.replace('-4', '-9')), 'tile.fbx')).toThrow(
    'a vertex that it does not have',
  );
});

/** A file with one triangle, whose vertices are compressed. */
function binaryFbx(version) {
  const word = (value, size = 4) => Buffer.from(new BigUint64Array([BigInt(value)]).buffer, 0, size);
  const width = version < 7500 ? 4 : 8;
  const array = (type, values, pack) => {
    const data = pack ? zlibSync(new Uint8Array(values.buffer)) : Buffer.from(values.buffer);
    return Buffer.concat([
      Buffer.from(type),
      word(values.length),
      word(Number(pack)),
      word(data.length),
      data,
    ]);
  };
  const record = (start, [name, value, ...children]) => {
    let rest = Buffer.concat([
      word(Number(!!value), width),
      word(value?.length ?? 0, width),
      word(name.length, 1),
      Buffer.from(name),
      value ?? Buffer.alloc(0),
    ]);
    for (const child of children) rest = Buffer.concat([rest, record(start + width + rest.length, child)]);
    return Buffer.concat([word(start + width + rest.length, width), rest]);
  };
  const vertices = ['Vertices', array('d', Float64Array.from(POINTS), true)];
  const faces = ['PolygonVertexIndex', array('i', Int32Array.of(0, 1, -3), false)];
  const objects = record(27, ['Objects', null, ['Geometry', null, vertices, faces]]);
  return Buffer.concat([
    Buffer.from('Kaydara FBX Binary  \0\x1a\0'),
    word(version),
    objects,
    Buffer.alloc(25),
  ]);
}

test.each([7400, 7500])(
  'a binary FBX of version %i is read, and damage to it is an input error',
  (version) => {
    const bytes = binaryFbx(version);
    expect([...readFbx(bytes, 'a.fbx')[0].positions]).toEqual(POINTS);
    expect(() => readFbx(bytes.subarray(0, 120), 'a.fbx')).toThrow('a.fbx: byte 120: the file ends here');
    fc.assert(
      fc.property(fc.nat(bytes.length - 1), fc.nat(255), (at, value) => {
        try {
          readFbx(Uint8Array.from(bytes).with(at, value), 'a.fbx');
        } catch (error) {
          expect(error).toBeInstanceOf(InputError);
        }
      }),
      { seed: 1, numRuns: 500 },
    );
  },
);

describe.skipIf(!hasBodySamples)('with the samples in ../shared', () => {
  const imported = (name) => importScan(readFileSync(join(bodySamples, name)), name);

  test('the FBX head has the shape of its OBJ, and is not a body', async () => {
    const [fbx, obj] = await Promise.all(
      ['fbx', 'obj'].map((ending) => readSample(`lee_perry_smith_head.${ending}`)),
    );
    expect(fbx.triangles.length).toBe(3 * 17_684);
    const sizeOf = ({ positions }) =>
      boundsOf(positions).high.map((high, axis) => high - boundsOf(positions).low[axis]);
    expect(sizeOf(fbx)).toEqual(near(sizeOf(obj)));
    await expect(imported('lee_perry_smith_head.fbx')).rejects.toThrow('it is not a body');
  });

  test('a rigged GLB keeps its joints, with humanoid names, and its colours', async () => {
    const { rig, colours, positions } = (await imported('CesiumMan.glb')).recipe;
    expect(rig.joints).toHaveLength(19);
    expect(rig.joints.find(({ name }) => name === 'leftFoot').position[0]).toBeGreaterThan(0.03);
    expect(rig.own.skinWeights).toHaveLength((4 * positions.length) / 3);
    expect(new Set(colours).size).toBeGreaterThan(20);
  });
});

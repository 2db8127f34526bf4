import { Vector3 } from 'three';
import { expect, test } from 'vitest';
import { buildParameters, faceShapes } from '../../../src-core/body/parameters';
import { defaultRecipe } from '../../../src-core/body/recipe';
import { subdivideTo } from '../../../src-core/body/template/skin-levels';
import { distance, vertexAt } from '../../../src-core/body/vectors';
import { templateActions } from '../../../src-core/face/actions';
import { faceSchema } from '../../../src-core/face/face';
import { Rig } from '../../../src-core/face/rig';
import { faceService } from '../../../src-core/face/service';
import { snapshotsOf } from '../../../src-core/face/snapshots';
import { paginate } from '../../../src-core/document/paged';
import { gather } from '../../../src-core/geometry/normals';
import { Surface } from '../../../src-core/geometry/surface';
import { createLayer } from '../../../src-core/sculpt/layers';
import { faceOf } from '../../support/faces';
import { testPlatform } from '../../support/platform';
import { largestGap } from '../../support/solids';

const face = await faceOf(testPlatform);
const { landmarks } = face.builtIn;
const shaped = (shape) => ({ ...defaultRecipe(), shape });

test('it has over 30 actions, each valid and visible, and a side moves mostly itself', () => {
  expect(templateActions.length).toBeGreaterThanOrEqual(30);
  faceSchema.parse(face.rig.setUp);
  for (const { name } of face.rig.setUp.actions) {
    const offsets = face.rig.deform({ [name]: 1 });
    const most = [0, 0];
    offsets.forEach((offset, i) => {
      const side = Number(face.head.positions[i - (i % 3)] < 0);
      most[side] = Math.max(most[side], Math.abs(offset));
    });
    expect(Math.max(...most), name).toBeGreaterThan(0.0015);
    if (/_(left|right)$/.test(name)) expect(most[0] > most[1], name).toBe(name.endsWith('left'));
  }
});

test('the drawn skin moves as a full subdivision would have it, and comes back to rest', () => {
  const intensities = { openjaw: 0.7, turn_head: 0.5, raise_eyebrows: 1 };
  const fine = gather(subdivideTo(face.level, face.rig.deform(intensities), 3), face.level.layout.sources, 3);
  const expected = face.still.skin.positions.map((value, i) => value + fine[i]);
  expect(largestGap(face.show(intensities).skin.positions, expected)).toBeLessThan(1e-6);
  for (const [name, { positions }] of Object.entries(face.show({})))
    expect(largestGap(positions, face.still[name].positions), name).toBeLessThan(1e-6);
});

test('teeth, tongue and lashes move with jaw and lids, and a turned head carries them rigidly', () => {
  const { teeth, tongue, lashes } = face.show({ openjaw: 1, close_upper_eyelids: 1 });
  expect(largestGap(teeth.positions, face.still.teeth.positions)).toBeGreaterThan(0.02);
  expect(largestGap(tongue.positions, face.still.tongue.positions)).toBeGreaterThan(0.015);
  expect(largestGap(lashes.positions, face.still.lashes.positions)).toBeGreaterThan(0.008);
  const turned = face.show({ turn_head: 1, nod_head: -0.5 });
  for (const name of ['teeth', 'eyes', 'tongue']) {
    const expected = new Vector3().fromArray(face.still[name].positions).applyMatrix4(face.rig.headTurn);
    expect(distance(vertexAt(turned[name].positions, 0), expected.toArray()), name).toBeLessThan(1e-4);
  }
});

test('an expression goes with a posed head', async () => {
  const posed = await faceOf(testPlatform, defaultRecipe(), { neck: [0.3, 0.9, 0], head: [0, 0.3, 0.2] });
  const [nose, chin] = [landmarks.noseTip, landmarks.chin].map((vertex) =>
    face.level.layout.sources.indexOf(vertex),
  );
  const [straight, turned] = [face, posed].map(({ show }) => {
    const { positions } = show({ openjaw: 1 }).skin;
    return distance(vertexAt(positions, nose), vertexAt(positions, chin));
  });
  expect(turned).toBeCloseTo(straight, 3);
});

/** Of rays from the front, half a millimetre apart between two landmarks, how many meet a part before the skin. */
function glimpses({ head, level, look, show }, intensities, parts: string[], from: number, to: number) {
  const surfaces = show(intensities);
  const [a, b] = [from, to].map((vertex) => vertexAt(head.positions, vertex));
  const near = (positions, triangles) => {
    const kept = [];
    for (let t = 0; t < triangles.length; t += 3)
      if (
        Math.abs(positions[triangles[t] * 3 + 1] - a[1]) < 0.025 &&
        positions[triangles[t] * 3 + 2] > a[2] - 0.03
      )
        kept.push(triangles[t], triangles[t + 1], triangles[t + 2]);
    return new Surface({ positions, triangles: Uint32Array.from(kept) });
  };
  const skin = near(surfaces.skin.positions, level.layout.triangles);
  const behind = parts.map((name) => near(surfaces[name].positions, look.parts[name].triangles));
  const [origin, back] = [new Vector3(), new Vector3(0, 0, -1)];
  let count = 0;
  for (let across = 0.05; across < 1; across += 0.1) {
    for (let up = -0.01; up < 0.01; up += 0.0005) {
      origin.set(a[0] + across * (b[0] - a[0]), a[1] + up, 1);
      if (behind.some((part) => part.hit(origin, back) < skin.hit(origin, back))) count++;
    }
  }
  return count;
}

const all = (pick) =>
  Object.fromEntries(faceShapes.map((each, k) => [each.name, pick(k) ? each.maximum : each.minimum]));
const presets = {
  woman: {},
  man: { sex: 1 },
  'every face slider up': all(() => true),
  'every face slider down': { ...all(() => false), sex: 1 },
  'odd face sliders up': all((k) => k % 2),
  'even face sliders up': all((k) => !(k % 2)),
  ...Object.fromEntries(
    [
      ...buildParameters.filter(({ name }) => /age|weight|afric|asia|europ|caucas/i.test(name)),
      ...faceShapes.filter(({ name }) => /eyeSize|eyeOpening|lips/.test(name)),
    ].map(({ name, maximum }) => [`most ${name}`, { [name]: maximum }]),
  ),
};

test.each(Object.entries(presets))('a blink shuts the eyes and P, B and M the lips: %s', async (_, shape) => {
  const each = await faceOf(testPlatform, shaped(shape));
  const eyes = (intensities) =>
    glimpses(each, intensities, ['eyes', 'corneas'], landmarks.leftEyeInner, landmarks.leftEyeOuter) +
    glimpses(each, intensities, ['eyes', 'corneas'], landmarks.rightEyeInner, landmarks.rightEyeOuter);
  const mouth = (intensities) =>
    glimpses(each, intensities, ['teeth', 'tongue'], landmarks.leftMouthCorner, landmarks.rightMouthCorner);
  const viseme = (wanted) => snapshotsOf('phoneme').find(({ name }) => name === wanted).intensities;
  expect(eyes({})).toBeGreaterThan(50);
  expect(mouth(viseme('I'))).toBeGreaterThan(10);
  expect({
    blink: eyes({ close_upper_eyelids: 1 }),
    lips: mouth(viseme('PP')),
    overOpenJaw: mouth({ ...viseme('PP'), openjaw: 0.3, close_lips: 0.3 }),
  }).toEqual({ blink: 0, lips: 0, overOpenJaw: 0 });
});

test('the set-up follows a sculpt layer, which can also be saved as an action', async () => {
  const tip = vertexAt(face.head.positions, landmarks.chin);
  const offsets = new Float32Array(face.pack.skinVertices * 3).map((_, i) =>
    i % 3 === 2
      ? 0.008 * Math.max(0, 1 - (distance(vertexAt(face.head.positions, (i - 2) / 3), tip) / 0.025) ** 2) ** 2
      : 0,
  );
  const layer = { ...createLayer('Chin', 0), offsets: paginate(offsets) };
  const recipe = { ...defaultRecipe(), sculpt: { layers: [layer] } };
  const sculpted = await faceOf(testPlatform, recipe);
  const [plainDrop, sculptedDrop] = [face, sculpted].map(({ rig }) =>
    vertexAt(rig.deform({ openjaw: 1 }), landmarks.chin),
  );
  expect(distance(tip, vertexAt(sculpted.head.positions, landmarks.chin))).toBeGreaterThan(0.006);
  expect(distance(plainDrop, sculptedDrop)).toBeLessThan(0.1 * Math.hypot(...plainDrop));

  const { region, action } = await faceService(testPlatform).layerAction('chin', recipe, layer.id);
  const rig = new Rig(face.head, { regions: [region], actions: [action] });
  expect(largestGap(rig.positionsFor({ chin: 1 }), sculpted.head.positions)).toBeLessThan(0.0005);
});

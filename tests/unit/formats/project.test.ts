import fc from 'fast-check';
import { strToU8, unzipSync, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { defaultRecipe, meshRecipe } from '../../../src-core/body/recipe';
import { createProp } from '../../../src-core/document/prop';
import { createCharacter, createScene } from '../../../src-core/document/scene';
import { designGarment } from '../../../src-core/dressing/designs';
import { readProject, writeProject } from '../../../src-core/formats/project';
import { InputError } from '../../../src-core/input-error';

const mesh = { positions: Float32Array.of(0, 0, 0, 1, 0, 0, 0, 0.1, 0), triangles: Uint32Array.of(0, 1, 2) };

const scene = {
  ...createScene([
    { ...createCharacter('Zoë "1" <b>', defaultRecipe()), garments: [designGarment('t-shirt')] },
    createCharacter('Scan', meshRecipe(mesh)),
  ]),
  props: [createProp('Sail', { kind: 'mesh', mesh, scale: 2 })],
};
const bytes = writeProject(scene);

function edited(change) {
  const entries = unzipSync(bytes);
  const document = JSON.parse(new TextDecoder().decode(entries['document.json']));
  change(document, entries);
  return zipSync({ ...entries, 'document.json': strToU8(JSON.stringify(document)) });
}

test('a scene comes back as it was, with a shared buffer kept once', () => {
  const read = readProject(bytes, 'a.galatea').scene;
  expect(read).toEqual(scene);
  expect(read.props[0].shape.mesh.positions).toBe(read.characters[1].body.positions);
  expect(writeProject(read)).toEqual(bytes);
});

// Spelt out rather than written by today's code: this is the promise to every file of version 1.
test('version 1 opens', () => {
  const document = `{"format": "galatea", "formatVersion": 1, "scene": {
    "characters": [{"id": "c", "name": "Figure", "pose": {"head": [0, 0.5, 0]}, "garments": [],
      "body": {"kind": "template", "shape": {"sex": 1}, "size": {"waist": 0.8}, "appearance": {}, "browStyle": 1,
        "colours": {"eyeColour": "#335577", "hairColour": "#221100", "baseLayerColour": "#888888"}}}],
    "props": [{"id": "p", "name": "Sail", "colour": "#ffffff", "position": [0, 1, 0], "rotation": [0, 0, 0],
      "shape": {"kind": "mesh", "scale": 1,
        "mesh": {"positions": {"$buffer": "buffers/0.f32"}, "triangles": {"$buffer": "buffers/1.u32"}}}}],
    "lights": [], "timeline": {"tracks": []}, "environment": {"wind": [2, 0, 0]},
    "pins": [], "elastics": [], "wardrobe": []}}`;
  const archive = zipSync({
    'document.json': strToU8(document),
    'buffers/0.f32': new Uint8Array(mesh.positions.buffer),
    'buffers/1.u32': Uint8Array.of(0, 0, 0, 0, 1, 0, 0, 0, 2, 0, 0, 0),
  });
  expect(readProject(archive, 'old.galatea')).toMatchObject({
    formatVersion: 1,
    scene: {
      characters: [{ body: { size: { waist: 0.8 } }, pose: { head: [0, 0.5, 0] } }],
      props: [{ shape: { mesh } }],
      environment: { wind: [2, 0, 0] },
    },
  });
});

test('a reference image of version 2 opens', () => {
  const document = `{"format": "galatea", "formatVersion": 2, "scene": {
    "references": [{"id": "r", "name": "Profile", "image": {"$buffer": "buffers/0.u8"}, "position": [0, 1, -1],
      "rotation": [0, 1.5, 0], "height": 0.4, "opacity": 0.5, "inFront": true}],
    "characters": [], "props": [], "lights": [], "timeline": {"tracks": []}, "environment": {"wind": [0, 0, 0]},
    "pins": [], "elastics": [], "wardrobe": []}}`;
  const image = Uint8Array.of(0x89, 0x50, 0x4e, 0x47);
  const archive = zipSync({ 'document.json': strToU8(document), 'buffers/0.u8': image });
  expect(readProject(archive, 'a.galatea').scene.references).toMatchObject([
    { image, height: 0.4, inFront: true },
  ]);
});

test('a pattern of version 3 opens whole', () => {
  const pattern = `{"name": "Apron", "parameters": [], "variables": {"half": "waist / 4"},
    "grading": {"sizes": ["S", "M"], "sample": "M", "rules": {"wide": [[-0.01, 0], [0, 0]]}},
    "guides": [{"through": [0, 0], "angle": 0.5}], "bolts": {"Lining": {"width": 1.4, "nap": true}},
    "panels": [{"id": "front", "name": "Front", "pair": true, "flipped": true, "quantity": 2, "material": "Lining",
      "outline": [
        {"id": "hem", "start": [0, 0], "corner": "mirror", "topstitch": {"offset": "5mm", "rows": 2, "colour": "#ffffff"}},
        {"id": "side", "start": ["half", 0], "through": [[0.22, 0.2]], "rule": "wide", "innerRules": ["wide"],
          "notches": [0.5], "notchKind": "castle", "facing": 0.03},
        {"id": "waist", "start": [0.2, 0.5], "gathered": true, "elastic": 0.8},
        {"id": "leg", "start": [0.1, 0.5], "dart": true}, {"id": "centre", "start": [0, 0.5], "gap": true}],
      "lines": [{"edges": [{"id": "crease", "start": [0.1, 0]}], "end": [0.1, 0.4], "endRule": "wide",
        "foldAngle": "90deg", "interfacing": "light"}],
      "drills": [{"at": [0.1, 0.2], "rule": "wide"}], "labels": [{"at": [0, 0.1], "text": "Fuse", "angle": 1, "height": 0.01}],
      "page": {"position": [1, 0], "angle": 0}, "twinPage": {"position": [0.9, 0], "angle": 0},
      "placement": {"position": [0, 0, 0], "rotation": [0, 0, 0], "point": "skirtFrontLeft"},
      "layer": -1, "frozen": true, "hidden": true, "interfacing": "heavy", "fabric": "denim", "colour": "#112233", "print": null}],
    "seams": [{"id": "zip", "foldAngle": 0.5, "fastening": {"kind": "buttons", "open": true, "count": 3, "colour": "#000000"},
      "sides": [[{"panel": "front", "edge": "side", "from": 0, "to": 1}],
        [{"panel": "front", "edge": "side", "from": 0, "to": 1, "mirrored": true}]]}]}`;
  const document = `{"format": "galatea", "formatVersion": 3, "scene": {
    "wardrobe": [{"id": "g", "name": "Apron", "fabric": "denim", "colour": "#6f93b8", "values": {}, "spacing": 0.015,
      "moves": {}, "grade": "S", "pattern": ${pattern},
      "print": {"kind": "picture", "repeat": 0.1, "picture": "p", "angle": 0.5},
      "printPictures": {"p": {"name": "Roses", "bytes": {"$buffer": "buffers/0.u8"}}},
      "underlay": {"image": {"$buffer": "buffers/0.u8"}, "position": [0, 0], "width": 1, "angle": 0, "opacity": 0.5}}],
    "characters": [], "props": [], "lights": [], "timeline": {"tracks": []}, "environment": {"wind": [0, 0, 0]},
    "pins": [], "elastics": []}}`;
  const image = Uint8Array.of(0x89, 0x50, 0x4e, 0x47);
  const archive = zipSync({ 'document.json': strToU8(document), 'buffers/0.u8': image });
  const stored = JSON.parse(document, (_, value) => (value?.$buffer ? image : value));
  expect(readProject(archive, 'a.galatea').scene.wardrobe).toEqual(stored.scene.wardrobe);
});

test('migrations run in order, from the version that the file has', () => {
  const mark = (letter) => (stored) => ({
    ...stored,
    props: [{ ...stored.props[0], name: stored.props[0].name + letter }],
  });
  const nameFrom = (version) => {
    const archive = edited((document) => (document.formatVersion = version));
    return readProject(archive, 'a', [mark('A'), mark('B')]).scene.props[0].name;
  };
  expect([1, 2, 3].map(nameFrom)).toEqual(['SailAB', 'SailB', 'Sail']);
});

test.each([
  ['empty', new Uint8Array(), /a.galatea: the file is empty/],
  ['text', strToU8('v 0 0 0'), /a.galatea: it is not a Galatea project/],
  ['another zip', zipSync({ 'a.txt': strToU8('a') }), /has no document.json/],
  ['repetitive', edited(({ scene }) => scene.props.push(scene.props[0])), /two things have the id "prop-/],
  ['cut short', bytes.slice(0, -40), /a.galatea: the archive is cut short/],
  ['newer', edited((document) => (document.formatVersion = 99)), /newer Galatea .* version 99/],
  ['short of a buffer', edited((_, entries) => delete entries['buffers/0.f32']), /buffers\/0.f32 is missing/],
  [
    'wrong in one value',
    edited(({ scene }) => (scene.props[0].shape.scale = -1)),
    /a.galatea: scene.props\[0\].shape.scale: /,
  ],
])('a file that is %s is refused with place and cause', (_, archive, message) => {
  expect(() => readProject(archive, 'a.galatea')).toThrow(message);
});

test('a flipped bit is refused or harmless, never misread', () => {
  fc.assert(
    fc.property(fc.nat(bytes.length - 1), fc.nat(7), (at, bit) => {
      let read;
      try {
        read = readProject(bytes.with(at, bytes[at] ^ (1 << bit)), 'a.galatea').scene;
      } catch (error) {
        return error instanceof InputError;
      }
      expect(read).toEqual(scene);
    }),
    { seed: 1, numRuns: 400 },
  );
});

test('a scene that could not be opened again is not written', () => {
  expect(() => writeProject({ ...scene, environment: { wind: [NaN, 0, 0] } })).toThrow(
    /environment.wind\[0\]/,
  );
});

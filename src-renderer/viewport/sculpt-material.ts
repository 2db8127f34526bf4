import { attribute, mix, normalView, vec3 } from 'three/tsl';
import { DoubleSide, LineBasicNodeMaterial, MeshBasicNodeMaterial } from 'three/webgpu';

/** Shared by all that is being sculpted. The geometry has `position`, `normal`, `color` and `mask`. */
export const sculptMaterial = new MeshBasicNodeMaterial({ side: DoubleSide });
sculptMaterial.colorNode = mix(vec3(0.05), vec3(0.6), normalView.z)
  .mul(attribute<'vec3'>('color', 'vec3'))
  .mul(attribute<'float'>('mask', 'float').mul(-0.7).add(1));

/** For the faces' edges, which are kept up to date and drawn while this is `visible`. */
export const wireMaterial = new LineBasicNodeMaterial({ color: '#15171a', visible: false });

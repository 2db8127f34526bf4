// Hair meets hair through a grid of its density and velocity (Petrovic, Henne and Anderson 2005).
import { add, all, mul, setting, sub, word } from './algebra.as';
import { CROWD_LAYER, CROWD_ROW, interpolate, isWithin, lane, setLane, spread } from './grids.as';
import {
  CROWD_SIDE,
  HEADER,
  LANES,
  NUMBER,
  POSITION,
  PUSH,
  RECORD,
  ROOT,
  ROOT_BULK,
  ROOT_STILL,
  Slot,
  VELOCITY,
} from './layout';

const GRID = CROWD_SIDE * CROWD_LAYER;

function placeOf(record: usize, strand: i32): v128 {
  return f32x4.div(
    sub(lane(record + POSITION, strand), v128.load(HEADER + Slot.CrowdOrigin * 4)),
    setting(Slot.CrowdCell),
  );
}
function excess(node: usize): f32 {
  return max<f32>(0, load<f32>(node + 12) - load<f32>(HEADER + Slot.Packing * 4));
}

/** Draws each point's velocity towards its neighbours', and sets the push that keeps hair from packing too tight. */
export function mingle(): void {
  const flow = word(Slot.Crowd);
  const pushes = flow + GRID;
  const segments = <i32>word(Slot.Segments);
  const count = <i32>word(Slot.Groups) * segments;
  const cell = setting(Slot.CrowdCell);
  memory.fill(flow, 0, GRID);
  // Every other point stands for two, which a grid this coarse cannot tell.
  const perCell = f32x4.div(all(2), mul(cell, mul(cell, cell)));
  for (let pair = 0; pair < count / 2; pair++) {
    const group = (2 * pair) / segments;
    const record = word(Slot.Records) + (2 * pair + (group & 1)) * RECORD;
    const bulks = word(Slot.Roots) + group * ROOT + ROOT_BULK;
    for (let strand = 0; strand < LANES; strand++) {
      const place = placeOf(record, strand);
      if (!isWithin(place, all(<f32>CROWD_SIDE))) continue;
      const filled = mul(v128.load32_splat(bulks + strand * 4), perCell);
      spread(flow, place, mul(f32x4.replace_lane(lane(record + VELOCITY, strand), 3, 1), filled));
    }
  }
  // Central differences, so that a lone strand does not push itself.
  const strength = f32x4.div(setting(Slot.Pressure), add(cell, cell));
  for (let node = flow + CROWD_LAYER; node < pushes - CROWD_LAYER; node += NUMBER) {
    const x = excess(node - NUMBER) - excess(node + NUMBER);
    const y = excess(node - CROWD_ROW) - excess(node + CROWD_ROW);
    const z = excess(node - CROWD_LAYER) - excess(node + CROWD_LAYER);
    v128.store(node + GRID, mul(f32x4(x, y, z, 0), strength));
  }
  for (let index = 0; index < count; index++) {
    const record = word(Slot.Records) + index * RECORD;
    const still = load<u32>(word(Slot.Roots) + (index / segments) * ROOT + ROOT_STILL);
    if (word(Slot.Sleep) && still >= <u32>word(Slot.Sleep)) continue;
    for (let strand = 0; strand < LANES; strand++) {
      const place = placeOf(record, strand);
      setLane(record + PUSH, strand, all(0));
      if (!isWithin(place, all(<f32>CROWD_SIDE))) continue;
      const around = interpolate(flow, place, CROWD_ROW, CROWD_LAYER);
      const filled = f32x4.extract_lane(around, 3);
      if (filled <= 0) continue;
      const velocity = lane(record + VELOCITY, strand);
      setLane(
        record + VELOCITY,
        strand,
        add(velocity, mul(sub(f32x4.div(around, all(filled)), velocity), setting(Slot.Cling))),
      );
      setLane(record + PUSH, strand, interpolate(pushes, place, CROWD_ROW, CROWD_LAYER));
    }
  }
}

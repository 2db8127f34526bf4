// Positions and velocities from the start of a step to its end.
import { Slot } from './layout';
import { firstVertex } from './chunks.as';
import { thicknessOf } from './search.as';
import { add, address, at, dot, length, mix, put, report, scale, setting, splat, sub } from './vector.as';

/** No vertex moves further in a step: the colliders are sought only so far. */
const LONGEST_MOVE: f32 = 0.04;

/** The first guess carries on at the old velocity, so that the strain of turning is in the first residual. */
export function predict(chunk: i32): void {
  for (let vertex = firstVertex(chunk); vertex < firstVertex(chunk + 1); vertex++) {
    const move = scale(at(address(Slot.Velocity), vertex), setting(Slot.TimeStep));
    put(address(Slot.Position), vertex, add(at(address(Slot.Start), vertex), move));
  }
}

/** Adds the solve's correction; reports the largest. */
export function correct(chunk: i32): void {
  let largest: f32 = 0;
  for (let vertex = firstVertex(chunk); vertex < firstVertex(chunk + 1); vertex++) {
    const start = at(address(Slot.Start), vertex);
    const correction = at(address(Slot.Correction), vertex);
    const position = add(at(address(Slot.Position), vertex), correction);
    const distance = length(sub(position, start));
    put(
      address(Slot.Position),
      vertex,
      distance > LONGEST_MOVE ? add(start, scale(sub(position, start), LONGEST_MOVE / distance)) : position,
    );
    largest = max(largest, dot(correction, correction));
  }
  report(chunk, splat(sqrt<f32>(largest)));
}

export function rememberSearched(chunk: i32): void {
  for (let vertex = firstVertex(chunk); vertex < firstVertex(chunk + 1); vertex++) {
    const position = at(address(Slot.Position), vertex);
    put(address(Slot.Searched), vertex, position);
    put(address(Slot.Ahead), vertex, mix(at(address(Slot.Start), vertex), position, setting(Slot.LookAhead)));
  }
}

/** Reports how far any vertex has strayed since the search for pairs, as a share of its thickness. */
export function measureStray(chunk: i32): void {
  let largest: f32 = 0;
  for (let vertex = firstVertex(chunk); vertex < firstVertex(chunk + 1); vertex++) {
    const stray = length(sub(at(address(Slot.Position), vertex), at(address(Slot.Searched), vertex)));
    largest = max(largest, stray / thicknessOf(vertex));
  }
  report(chunk, splat(largest));
}

/** Ends the step; reports the highest speed. */
export function advance(chunk: i32): void {
  const rate = <f32>1 / setting(Slot.TimeStep);
  let fastest: f32 = 0;
  for (let vertex = firstVertex(chunk); vertex < firstVertex(chunk + 1); vertex++) {
    const position = at(address(Slot.Position), vertex);
    const velocity = scale(sub(position, at(address(Slot.Start), vertex)), rate);
    put(address(Slot.Velocity), vertex, velocity);
    put(address(Slot.Start), vertex, position);
    fastest = max(fastest, dot(velocity, velocity));
  }
  report(chunk, splat(sqrt<f32>(fastest)));
}

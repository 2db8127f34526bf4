import type { Vector3 } from 'three';

/**
 * Vector arithmetic that leaves no garbage. V8 boxes a number that crosses a call which it has not inlined, so
 * here numbers cross in a field. Three's own methods are safe in the loop where they neither take nor give one.
 */
class Scalar {
  value = 0.5;

  /** Short enough that it is always inlined. */
  set(value: number): this {
    this.value = value;
    return this;
  }

  dot(a: Vector3, b: Vector3): this {
    this.value = a.x * b.x + a.y * b.y + a.z * b.z;
    return this;
  }

  length({ x, y, z }: Vector3): this {
    this.value = Math.sqrt(x * x + y * y + z * z);
    return this;
  }

  distance(a: Vector3, b: Vector3): this {
    this.value = Math.sqrt((a.x - b.x) ** 2 + (a.y - b.y) ** 2 + (a.z - b.z) ** 2);
    return this;
  }

  scale(target: Vector3): void {
    target.x *= this.value;
    target.y *= this.value;
    target.z *= this.value;
  }

  /** Adds this multiple of `vector` to `target`. */
  addTo(target: Vector3, vector: Vector3): void {
    target.x += vector.x * this.value;
    target.y += vector.y * this.value;
    target.z += vector.z * this.value;
  }
}

export const scalar = new Scalar();

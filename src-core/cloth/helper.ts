import type { Port } from '../platform';
import { instantiateKernel, type HelperOrders } from './cpu/kernel';

/** Lends this thread to a cloth solver until it is dismissed. */
export function serve(port: Port): void {
  port.listen(async (message) => {
    const { module, memory, thread } = message as HelperOrders;
    (await instantiateKernel(module, memory)).help(thread);
  });
}

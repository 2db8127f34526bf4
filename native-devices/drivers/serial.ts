import type { DeviceEvents, DeviceOptions, Driver, DriverOption, OpenDevice } from '../driver';
import { SerialLink, type LineSettings } from '../transports/serial-link';

interface SerialProtocol {
  options?: DriverOption[];
  line(options: DeviceOptions): LineSettings;
  /** The handshake. It ends by giving the link a decoder. */
  start(link: SerialLink, options: DeviceOptions, events: DeviceEvents): Promise<Omit<OpenDevice, 'close'>>;
  /** Stops the stream. */
  farewell?(options: DeviceOptions): string | number[] | undefined;
}

export function serialDriver(protocol: SerialProtocol): Driver {
  return {
    options: protocol.options,
    async open(address, given, events) {
      const defaults = (protocol.options ?? []).map(({ name, choices }) => [name, choices[0].value]);
      const options: DeviceOptions = { ...Object.fromEntries(defaults), ...given };
      const link = await SerialLink.open(address, protocol.line(options), events);
      try {
        const device = await protocol.start(link, options, events);
        link.start();
        return { ...device, close: () => link.close(protocol.farewell?.(options)) };
      } catch (error) {
        await link.close();
        throw error;
      }
    },
  };
}

export const choices = (
  ...pairs: [value: string | number | boolean, label: string][]
): DriverOption['choices'] => pairs.map(([value, label]) => ({ value, label }));

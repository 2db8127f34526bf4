import type { DeviceEvents, Driver, OpenDevice } from '../driver';
import { hapticHub, type HapticHub } from './hub';
import type { LinkRequest } from './link';
import { findDhdDevices } from './links/dhd';
import { findInverseDevices } from './links/inverse-service';
import { zeroForce } from './links/inverse3';
import { findOpenHapticsDevices } from './links/openhaptics';
import { zeroTorque } from './links/pantograph';
import { pantographModels } from './links/pantograph-kinematics';
import { openHostPort } from './serial/host-port';

export type HapticProtocol = Exclude<LinkRequest['protocol'], 'on-screen'>;

/** The device manager's view of the haptic devices. Each runs in the hub's thread once it is open. */
export function createHapticDrivers(hub: HapticHub): Record<HapticProtocol, Driver> {
  async function open(
    request: LinkRequest,
    events: DeviceEvents,
    release = async () => {},
  ): Promise<OpenDevice> {
    let closing = false;
    const thread = await hub
      .connect(request, ({ sample }) => events.sample(sample))
      .catch(async (error) => {
        await release();
        throw error;
      });
    const released = thread.ended.then(async (error) => {
      await release();
      if (!closing) events.lost(error ?? new Error('The haptic thread has ended'));
    });
    return {
      name: thread.device.name,
      async close() {
        closing = true;
        await Promise.all([thread.stop(), released]);
      },
    };
  }

  const serial = (protocol: 'inverse3' | 'pantograph', zero: Uint8Array): Driver => ({
    async open(path, options, events) {
      const port = await openHostPort(path);
      const device = await open({ protocol, port: port.address, options }, events, port.close);
      port.leaveLastWord(zero);
      return device;
    },
  });

  const found = (protocol: 'inverse-service' | 'dhd' | 'openhaptics', find: Driver['find']): Driver => ({
    find,
    open: (address, _options, events) => open({ protocol, address }, events),
  });

  return {
    inverse3: serial('inverse3', zeroForce()),
    pantograph: {
      ...serial('pantograph', zeroTorque()),
      options: [
        {
          name: 'model',
          label: 'Model (park it first)',
          choices: ['v3', 'v3-narrow', 'v2', '2019'].map((value) => ({
            value,
            label: pantographModels[value].label,
          })),
        },
        {
          name: 'reversed',
          label: 'Motors',
          choices: [
            { value: false, label: 'Normal' },
            { value: true, label: 'Reversed' },
          ],
        },
      ],
    },
    'inverse-service': found('inverse-service', findInverseDevices),
    dhd: found('dhd', findDhdDevices),
    openhaptics: found('openhaptics', findOpenHapticsDevices),
  };
}

export const hapticDrivers = createHapticDrivers(hapticHub);

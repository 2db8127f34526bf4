import { deviceError, type Driver, type FoundDevice } from '../driver';
import { spaceMouseReader } from '../protocols/spacemouse';
import { hidFault, type HidHandle, type HidInterface, type HidLibrary } from '../transports/hid';
import { numberedKeys, TWO_BUTTONS, USB_SCALE } from './traits';

const [LOGITECH, CONNEXION] = [0x046d, 0x256f];

// prettier-ignore
const PRO = {
  0: 'Menu', 1: 'Fit', 2: 'Top', 4: 'Right', 5: 'Front', 8: 'Roll', ...numberedKeys(4, 12),
  22: 'Esc', 23: 'Alt', 24: 'Shift', 25: 'Ctrl', 26: 'Rotation lock',
};
const ENTERPRISE = { ...PRO, 10: 'ISO', ...numberedKeys(6, 16, 5) };

/** By vendor and product. Buttons without names are listed as they are pressed. */
const models: Record<string, [name: string, buttons?: Record<number, string>] | undefined> = {
  '046d:c603': ['SpaceMouse Plus XT'],
  '046d:c605': ['CadMan'],
  '046d:c606': ['SpaceMouse Classic'],
  '046d:c621': ['Spaceball 5000', numberedKeys(12)],
  '046d:c623': ['SpaceTraveler'],
  '046d:c625': ['SpacePilot'],
  '046d:c626': ['SpaceNavigator', TWO_BUTTONS],
  '046d:c627': ['SpaceExplorer'],
  '046d:c628': ['SpaceNavigator for Notebooks', TWO_BUTTONS],
  '046d:c629': ['SpacePilot Pro', PRO],
  '046d:c62b': ['SpaceMouse Pro', PRO],
  '256f:c62e': ['SpaceMouse Wireless', TWO_BUTTONS],
  '256f:c62f': ['SpaceMouse Wireless receiver', TWO_BUTTONS],
  '256f:c631': ['SpaceMouse Pro Wireless', PRO],
  '256f:c632': ['SpaceMouse Pro Wireless receiver', PRO],
  '256f:c633': ['SpaceMouse Enterprise', ENTERPRISE],
  '256f:c635': ['SpaceMouse Compact', TWO_BUTTONS],
  '256f:c636': ['SpaceMouse Module'],
  '256f:c638': ['SpaceMouse Pro Wireless BT', PRO],
  '256f:c63a': ['SpaceMouse Wireless BT', TWO_BUTTONS],
  // Its id does not name the paired model. A two-button one sends what the others call Menu and Fit.
  '256f:c652': ['Universal Receiver', PRO],
};

/** CadMice and keyboards. */
const NOT_SIX_AXIS = [0xc650, 0xc651, 0xc654, 0xc655, 0xc656, 0xc657, 0xc658, 0xc664, 0xc665, 0xc668];

const modelOf = ({ vendorId, productId }: HidInterface): string =>
  [vendorId, productId].map((id) => id.toString(16).padStart(4, '0')).join(':');

function isSixAxis(found: HidInterface): boolean {
  const { vendorId, productId, usagePage, usage } = found;
  // Some systems give no usage.
  if (!usagePage) return modelOf(found) in models;
  const ours =
    vendorId === LOGITECH
      ? productId >> 8 === 0xc6
      : vendorId === CONNEXION && !NOT_SIX_AXIS.includes(productId);
  return ours && usagePage === 1 && usage === 8;
}

interface Unit extends FoundDevice {
  model: string;
  library: HidLibrary;
  /** A receiver has several, and any of them may be the one that sends. */
  paths: Set<string>;
}

async function findUnits(libraries: HidLibrary[]): Promise<Unit[]> {
  const units = new Map<string, Unit>();
  let failure: unknown;
  for (const library of libraries) {
    for (const found of await library.devices().catch((error) => ((failure = error), []))) {
      if (!found.path || !isSixAxis(found)) continue;
      const model = modelOf(found);
      const address = [model, found.serialNumber].filter(Boolean).join(' ');
      const name = models[model]?.[0] ?? found.product ?? 'SpaceMouse';
      if (!units.has(address))
        units.set(address, {
          address,
          name,
          model,
          library,
          paths: new Set(),
          fault: await hidFault(found.path),
        });
      units.get(address)!.paths.add(found.path);
    }
  }
  if (failure && !units.size) throw failure;
  return [...units.values()];
}

export function spaceMouseDriver(libraries: HidLibrary[]): Driver {
  return {
    find: async () =>
      (await findUnits(libraries)).map(({ address, name, fault }) => ({ address, name, fault })),
    async open(address, _options, events) {
      const unit = (await findUnits(libraries)).find((each) => each.address === address);
      if (!unit) throw deviceError('ENOENT', 'It is not plugged in');
      const tries = await Promise.allSettled([...unit.paths].map((path) => unit.library.open(path)));
      const handles = tries.flatMap((each) => (each.status === 'fulfilled' ? [each.value] : []));
      if (!handles.length) throw (tries[0] as PromiseRejectedResult).reason;

      // Some models have no light, and a handle that has failed may refuse to close.
      const onEach = (act: (handle: HidHandle) => Promise<unknown>) =>
        Promise.allSettled(handles.map(async (handle) => act(handle)));
      let lit = false;
      const light = (on: boolean) => ((lit = on), onEach((handle) => handle.write([4, Number(on)])));
      let open = true;
      for (const handle of handles) {
        const read = spaceMouseReader();
        handle.on('error', async () => {
          if (!open) return;
          open = false;
          await onEach((each) => each.close());
          events.lost(deviceError('ENOENT', 'It was unplugged'));
        });
        handle.on('data', (report) => {
          const sample = read(report);
          if (sample && open) events.sample(sample);
        });
      }
      void light(true);
      return {
        name: unit.name,
        fullScale: USB_SCALE,
        buttonNames: models[unit.model]?.[1],
        commands: { Light: () => light(!lit) },
        async close() {
          if (!open) return;
          open = false;
          await light(false);
          await onEach((handle) => handle.close());
        },
      };
    },
  };
}

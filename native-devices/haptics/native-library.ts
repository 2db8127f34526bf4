import { deviceError, nativeModule } from '../driver';

export type Koffi = (typeof import('koffi'))['default'];
export type NativeLibrary = ReturnType<Koffi['load']>;

/** Loads the first of these that the system finds. `what` names it for the user. */
export async function loadLibrary(
  names: string[],
  what: string,
): Promise<{ koffi: Koffi; library: NativeLibrary }> {
  const { default: koffi } = await nativeModule('koffi', () => import('koffi'));
  for (const name of names) {
    try {
      return { koffi, library: koffi.load(name) };
    } catch {
      continue;
    }
  }
  throw deviceError('ENOLIBRARY', `${what} is not installed: ${names.join(', ')} could not be loaded`);
}

export const loadSystemLibrary = (): ReturnType<typeof loadLibrary> =>
  loadLibrary(
    [{ win32: 'kernel32.dll', darwin: 'libSystem.dylib' }[process.platform as string] ?? 'libc.so.6'],
    'the system’s C library',
  );

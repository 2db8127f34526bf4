import { createBirpc, type BirpcReturn } from 'birpc';
import { InputError } from './input-error';
import type { Port, WorkerHandle } from './platform';

/** The other side's functions, each now asynchronous. `remote.name.asEvent(...)` awaits no answer. */
export type Remote<Functions extends object> = BirpcReturn<Functions, object>;

interface Envelope {
  /** birpc's fields: a call's arguments, an answer's result, an answer's error. */
  a?: unknown[];
  r?: unknown;
  e?: unknown;
}

type WireError = { place: string; reason: string } | { name: string; message: string; stack?: string };

const transfers = new WeakMap<object, ArrayBuffer[]>();

/** Marks an argument or a result so that these buffers move across instead of being copied. */
export function transfer<Value extends object>(value: Value, buffers: ArrayBufferLike[]): Value {
  transfers.set(
    value,
    buffers.filter((buffer) => buffer instanceof ArrayBuffer),
  );
  return value;
}

function packError(error: unknown): WireError {
  if (error instanceof InputError) return { place: error.place, reason: error.reason };
  if (error instanceof Error) return { name: error.name, message: error.message, stack: error.stack };
  return { name: 'Error', message: String(error) };
}

function unpackError(error: WireError): Error {
  if ('place' in error) return new InputError(error.place, error.reason);
  return Object.assign(new Error(error.message), error);
}

/** Offers `local` to the other end of a port and gives that end's functions. An InputError stays one. */
export function connect<Functions extends object = object>(
  port: Port,
  local: object = {},
): Remote<Functions> {
  return createBirpc<Functions, object>(local, {
    timeout: -1,
    post: (message: Envelope) =>
      port.post(
        message.e ? { ...message, e: packError(message.e) } : message,
        (message.a ?? [message.r]).flatMap((value) => transfers.get(value as object) ?? []),
      ),
    on: (receive) =>
      port.listen((received) => {
        if (typeof received !== 'object' || !received) return;
        const message = received as Envelope;
        receive(message.e ? { ...message, e: unpackError(message.e as WireError) } : message);
      }),
  });
}

export interface WorkerConnection<Functions extends object> {
  remote: Remote<Functions>;
  /** Stops the worker, even in mid-calculation. Calls that still wait fail with `Cancelled`. */
  close(): void;
}

/** Work that the user called off. Nobody reports it. */
export class Cancelled extends Error {
  constructor() {
    super('Cancelled');
    this.name = 'Cancelled';
  }
}

/** As `connect`, but calls fail rather than hang if the worker dies or is closed. */
export function connectWorker<Functions extends object>(
  worker: WorkerHandle,
  local: object = {},
): WorkerConnection<Functions> {
  const remote = connect<Functions>(worker, local);
  worker.onError((error) => remote.$close(error));
  return {
    remote,
    close() {
      remote.$rejectPendingCalls(({ reject }) => reject(new Cancelled()));
      remote.$close();
      worker.terminate();
    },
  };
}

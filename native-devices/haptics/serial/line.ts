/** A serial port that blocks. A stream cannot be used here: in a worker, serialport's kills the process. */
export interface SerialLine {
  write(bytes: Uint8Array): void;
  /** Fills `bytes`; false if the line falls silent for that long first. Both throw once the port has gone. */
  read(bytes: Uint8Array, timeoutMs: number): boolean;
  close(): void;
}

export const BAUD_RATE = 115200;

/** Throws away what the device has sent, until it is quiet or has plainly no end. */
export function drain(line: SerialLine, quietMs = 20): void {
  const byte = new Uint8Array(1);
  for (let count = 0; count < 4096 && line.read(byte, quietMs); count++);
}

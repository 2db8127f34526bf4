import { AWAKE, FORCE, LENGTHS, STATE, WAKE, WORKING_CENTRE } from '../links/inverse3';
import { floats, framed, Handle, type Firmware } from './handle';

const EMULATED_ID = 0x1a2b;

export function inverse3Firmware(handle = new Handle()): Firmware {
  function answer(request: Buffer): Uint8Array | void {
    if (request[0] === WAKE) {
      const reply = Buffer.alloc(LENGTHS.awake);
      reply[0] = AWAKE;
      reply.writeUInt16LE(EMULATED_ID, 1);
      return reply;
    }
    if (request[0] !== FORCE) return;
    handle.command(request.readFloatLE(1), request.readFloatLE(9), 0 - request.readFloatLE(5));
    const { x, y, z } = handle.position;
    return Uint8Array.of(STATE, ...floats(x, WORKING_CENTRE.y - z, WORKING_CENTRE.z + y, 0, 0, 0));
  }
  return { handle, receive: framed((first) => (first === FORCE ? LENGTHS.force : 1), answer) };
}

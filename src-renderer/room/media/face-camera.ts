import { cutOutFace, faceAlone, type Cutout, type Frame } from '../../../src-core/room/face-cutout';
import { FACE_SIZE, MOST_FACE_BYTES } from '../../../src-core/room/protocol';
import { capture } from '../../augmented/capture';

/** The width at which frames are compared. */
const WIDTH = 320;
/** The share of the way that the head's box goes in a frame, which steadies it. */
const STEADYING = 0.6;

const contextOf = (width: number, height: number): OffscreenCanvasRenderingContext2D =>
  new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true })!;

/** A webcam, of whose picture only the head ever leaves this class. */
export class FaceCamera {
  private readonly whole: OffscreenCanvasRenderingContext2D;
  private readonly face = contextOf(FACE_SIZE, FACE_SIZE);
  private background?: Frame;
  private box?: Cutout['box'];

  static async open(): Promise<FaceCamera> {
    const srcObject = await capture('The camera', { video: { width: 640, height: 480, facingMode: 'user' } });
    const video = Object.assign(document.createElement('video'), {
      muted: true,
      playsInline: true,
      srcObject,
    });
    const [track] = srcObject.getVideoTracks();
    await video.play().catch((error: unknown) => {
      track.stop();
      throw error;
    });
    return new FaceCamera(video, track);
  }

  private constructor(
    readonly video: HTMLVideoElement,
    readonly track: MediaStreamTrack,
  ) {
    this.whole = contextOf(WIDTH, Math.round((WIDTH * video.videoHeight) / video.videoWidth));
  }

  storeBackground(): void {
    this.background = this.frame();
  }

  /** A JPEG of the face, if there is one in view. */
  async shoot(): Promise<Uint8Array | undefined> {
    const frame = this.frame();
    const cutout = this.background && cutOutFace(frame, this.background);
    const last = this.box;
    this.box = cutout?.box;
    if (!cutout) return undefined;
    for (const key of last ? (['left', 'top', 'width', 'height'] as const) : [])
      cutout.box[key] = last![key] + STEADYING * (cutout.box[key] - last![key]);
    const { left, top, width, height } = cutout.box;
    const { data, colour } = faceAlone(frame, cutout);
    this.whole.putImageData(new ImageData(data, frame.width), 0, 0);
    this.face.fillStyle = `rgb(${colour.join()})`;
    this.face.fillRect(0, 0, FACE_SIZE, FACE_SIZE);
    this.face.drawImage(this.whole.canvas, left, top, width, height, 0, 0, FACE_SIZE, FACE_SIZE);
    for (const quality of [0.7, 0.35]) {
      const picture = await this.face.canvas.convertToBlob({ type: 'image/jpeg', quality });
      if (picture.size <= MOST_FACE_BYTES) return new Uint8Array(await picture.arrayBuffer());
    }
    return undefined;
  }

  private frame(): Frame {
    const { width, height } = this.whole.canvas;
    this.whole.drawImage(this.video, 0, 0, width, height);
    return this.whole.getImageData(0, 0, width, height);
  }
}

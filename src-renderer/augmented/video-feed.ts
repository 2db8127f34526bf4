import type { VideoSample } from 'mediabunny';
import { InputError } from '../../src-core/input-error';
import { pause, seconds, type Feed } from './feed';

export const videoExtensions = ['mp4', 'mov', 'm4v', 'webm', 'mkv'];

/** A preview that falls further behind than this many seconds slows down instead. */
const MOST_SKIPPED = 0.5;

/** Decodes the file itself, a piece at a time, because a video element cannot be made to give every frame. */
export async function openVideo(file: File): Promise<Feed> {
  const { BlobSource, Input, MATROSKA, MP4, QTFF, VideoSampleSink, WEBM } = await import('mediabunny');
  const input = new Input({ source: new BlobSource(file), formats: [MP4, QTFF, WEBM, MATROSKA] });
  const fault = (reason: string): InputError => new InputError(file.name, reason);
  const unreadable = (): never => {
    throw fault('it cannot be read as an MP4, MOV, WebM or MKV video. It may be damaged, or cut short');
  };
  const track = await input.getPrimaryVideoTrack().catch(unreadable);
  if (!track) throw fault('it holds no pictures');
  if (!(await track.canDecode().catch(unreadable)))
    throw fault(`its codec (${track.codec ?? 'unknown'}) cannot be decoded here. Convert it to H.264 or VP9`);
  const duration = await track.computeDuration().catch(unreadable);

  const sink = new VideoSampleSink(track);
  let samples = sink.samples();
  let shown: VideoSample | undefined;
  /** What the clock read at the video's time 0. */
  let epoch: number | undefined;

  async function advance(): Promise<VideoSample | undefined> {
    shown?.close();
    const { value } = await samples.next().catch(unreadable);
    return (shown = value ?? undefined);
  }

  return {
    name: file.name,
    duration,
    async next(everyFrame) {
      let sample = await advance();
      if (!sample && epoch === undefined) unreadable();
      if (!sample) return undefined;
      if (epoch === undefined || everyFrame) epoch = seconds() - sample.timestamp;
      epoch = Math.max(epoch, seconds() - sample.timestamp - MOST_SKIPPED);
      const due = everyFrame ? -Infinity : seconds() - epoch;
      while (sample && sample.timestamp + sample.duration < due) sample = await advance();
      if (!sample) return undefined;
      await pause(Math.max(0, epoch + sample.timestamp - seconds()));
      return {
        width: sample.displayWidth,
        height: sample.displayHeight,
        time: sample.timestamp,
        draw: (context, width, height) => sample.draw(context, 0, 0, width, height),
      };
    },
    rewind() {
      void samples.return();
      [samples, epoch] = [sink.samples(), undefined];
    },
    close() {
      shown?.close();
      void samples.return();
      input.dispose();
    },
  };
}

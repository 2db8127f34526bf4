import { strToU8 } from 'fflate';
import { FRAME_RATE } from '../../../src-core/document/views';
import type { Replay } from '../../../src-core/life/recording';
import { soundtrackOf } from '../../../src-core/life/soundtrack';
import { traceOf } from '../../../src-core/life/trace';
import { MOVIE_SOUND_RATE, type MovieFormat } from '../../../src-core/movie/settings';
import { Cancelled } from '../../../src-core/rpc';
import { resampled, writeWav, type Sound } from '../../../src-core/speech/sound';
import { encodeMovie } from '../../pictures/movie-file';
import { saveExport } from '../../project/exporting';
import { useSettings } from '../../stores/settings';
import { useStatus } from '../../stores/status';
import { backdrops } from '../../viewport/backdrops';
import { usePlay } from './play';
import { useTheatre } from './theatre';
import { speak } from './voices';

const MOVIE_HEIGHT = 720;

const soundtrack = (replay: Replay): Promise<Sound> => soundtrackOf(replay, usePlay().listening()[0], speak);

/** As the view shows it, through the camera or an actor's eyes. */
async function film(replay: Replay, format: MovieFormat): Promise<Uint8Array> {
  const theatre = useTheatre();
  let cancelled = false;
  const task = useStatus().startTask(`Filming ${replay.take.name}`, () => (cancelled = true));
  const [width, height] = [2 * Math.round((MOVIE_HEIGHT * theatre.orbit.aspect) / 2), MOVIE_HEIGHT];
  const picture = Object.assign(document.createElement('canvas'), { width, height });
  const context = picture.getContext('2d')!;
  context.fillStyle = backdrops[useSettings().dark ? 'dark' : 'light'][0];
  usePlay().pause();
  try {
    const [sound, frames] = [
      resampled(await soundtrack(replay), MOVIE_SOUND_RATE),
      Math.round(replay.duration * FRAME_RATE),
    ];
    return await theatre.filming((shoot) =>
      encodeMovie({ format, width, height, frames, sound }, async (frame) => {
        if (cancelled) throw new Cancelled();
        task.update(frame / frames);
        context.fillRect(0, 0, width, height);
        await shoot(replay.stateAt(frame / FRAME_RATE), context);
        return picture;
      }),
    );
  } finally {
    task.finish();
  }
}

export const takeFormats = {
  mp4: 'Movie (.mp4)',
  webm: 'Movie (.webm)',
  wav: 'Soundtrack (.wav)',
  json: 'Trace (.json)',
};

export async function exportTake(format: keyof typeof takeFormats): Promise<void> {
  const { replay, take } = usePlay();
  if (!replay || !take) return;
  await saveExport(take.name, format, async () => {
    if (format === 'json') return strToU8(traceOf(replay));
    return format === 'wav' ? writeWav(await soundtrack(replay)) : film(replay, format);
  });
}

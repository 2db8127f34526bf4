import { setTimeout as pause } from 'node:timers/promises';
import { magellanDecoder } from '../protocols/magellan';
import { spaceballDecoder } from '../protocols/spaceball';
import { choices, serialDriver } from './serial';
import { numberedKeys, SPACEBALL_SCALE, TWO_BUTTONS } from './traits';

/** Both draw their power from the modem lines, and need this long to start. */
const POWER_UP_MS = 1000;

/** Binary data, sent unasked, and the state of the keys. */
const SPACEBALL_SETUP = '\rCB\rMSSV\rk\r';

const spaceballModels = {
  '2003': { versions: ['2.02', '2.13', '2.15', '2.42'], buttonNames: { ...numberedKeys(7), 7: 'Pick' } },
  '3003': { versions: ['2.35', '2.62', '2.63'], buttonNames: TWO_BUTTONS },
  '4000 FLX': { versions: ['2.43', '2.45'], buttonNames: numberedKeys(12) },
};
type SpaceballModel = keyof typeof spaceballModels;

const describe = (model?: SpaceballModel) => ({
  name: model ? `Spaceball ${model}` : 'Spaceball',
  buttonNames: spaceballModels[model ?? '4000 FLX'].buttonNames,
  fullScale: SPACEBALL_SCALE,
});

export const spaceballDriver = serialDriver({
  line: () => ({ baudRate: 9600, xon: true, xoff: true }),
  async start(link, _options, events) {
    let model: SpaceballModel | undefined;
    let greeted = false;
    const identify = (found?: SpaceballModel): void => events.changed?.(describe((model = found)));
    await link.setLines({ dtr: true, rts: true });
    await pause(POWER_UP_MS);
    link.listen(
      spaceballDecoder({
        banner(line) {
          // After a cut in its power the ball has forgotten its settings.
          if (greeted && line.startsWith('@1')) link.write(SPACEBALL_SETUP);
          const version = /^@2\D*(\d\.\d\d)/.exec(line)?.[1];
          const models = Object.keys(spaceballModels) as SpaceballModel[];
          if (version) identify(models.find((each) => spaceballModels[each].versions.includes(version)));
        },
        twelveKeys: () => identify('4000 FLX'),
      }),
    );
    await link.ask('\r@RESET\r', /@1[^\r]*\r/, 2000);
    await pause(100);
    greeted = true;
    // Any answer shows that the settings have been taken.
    await link.ask(SPACEBALL_SETUP, /[K.][^]{2}\r/, 500).catch(() => {});
    return { ...describe(model), commands: { Rezero: () => link.write('Z\r') } };
  },
});

export const magellanDriver = serialDriver({
  options: [
    { name: 'stopBits', label: 'Line', choices: choices([2, '8N2, RTS/CTS'], [1, '8N1, for a USB adapter']) },
  ],
  line: ({ stopBits }) => (stopBits === 2 ? { baudRate: 9600, stopBits, rtscts: true } : { baudRate: 9600 }),
  async start(link) {
    await link.setLines({ dtr: true, rts: true });
    await pause(POWER_UP_MS);
    const version = await link.ask('\rvQ\r', /v[^\r]*(MAGELLAN|SPACEBALL|CadMan)[^\r]*\r/, 2000);
    link.listen(magellanDecoder());
    // Moves and turns, uncompressed, as often as it can. Each command waits for its echo.
    for (const command of ['m3', 'c3B', 'pBB']) {
      await link.ask(`${command}\r`, new RegExp(`[${command[0]}e][^\r]*\r`), 300).catch(() => {});
    }
    return {
      name: /SPACEBALL/.test(version) ? 'Spaceball 5000' : /CadMan/.test(version) ? 'CadMan' : 'Magellan',
      fullScale: { translation: 360, rotation: 360 },
      buttonNames: { ...numberedKeys(8), 8: 'Key *', 9: 'Key +', 10: 'Key −' },
      commands: { Rezero: () => link.write('z\r') },
    };
  },
});

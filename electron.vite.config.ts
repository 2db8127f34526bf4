import { existsSync, readdirSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import vue from '@vitejs/plugin-vue';
import { defineConfig, type UserConfig } from 'electron-vite';
import type { BuildOptions } from 'vite';

/** Every file in a layer's `workers` folder is an entry, which that layer's Platform finds by name. */
function workerEntries(layer: string): Record<string, string> {
  const folder = resolve(layer, 'workers');
  const files = existsSync(folder) ? readdirSync(folder) : [];
  return Object.fromEntries(files.map((file) => [`worker-${basename(file, '.ts')}`, resolve(folder, file)]));
}

/** The notices of every library that is bundled. */
const license = { fileName: 'licences.md' };

function pages(input: Record<string, string>, options: BuildOptions): UserConfig['renderer'] {
  return {
    root: 'src-renderer',
    plugins: [vue()],
    build: {
      ...options,
      assetsDir: 'bundle',
      minify: !process.env.GALATEA_READABLE,
      assetsInlineLimit: 0,
      modulePreload: false,
      chunkSizeWarningLimit: 8000,
      rolldownOptions: {
        input,
        // glTF Transform imports these on demand, in a class that the window never uses.
        external: ['node:fs', 'node:path'],
        output: { entryFileNames: 'bundle/[name].js' },
      },
    },
  };
}

const rest: UserConfig = {
  main: {
    // fflate's Node entry declares a `require` of its own, which clashes with the one that this build adds.
    resolve: { alias: [{ find: /^fflate$/, replacement: 'fflate/browser' }] },
    build: {
      target: 'node20',
      license,
      rolldownOptions: {
        input: {
          cli: 'src-main/cli/main.ts',
          electron: 'src-main/electron/main.ts',
          'electron-render': 'src-main/electron/render.ts',
          ...workerEntries('src-main'),
        },
        // Native modules: the devices' own, Dawn, and optional accelerators of `ws` and `msgpackr`, which do without them.
        external: [
          'koffi',
          'node-hid',
          'serialport',
          'webgpu',
          'bufferutil',
          'utf-8-validate',
          'msgpackr-extract',
        ],
        output: { entryFileNames: '[name].js', chunkFileNames: 'chunk-[name]-[hash].js' },
      },
    },
  },
  preload: {
    build: {
      rolldownOptions: {
        input: { bridge: 'src-preload/bridge.ts' },
        output: { format: 'cjs', entryFileNames: '[name].cjs' },
      },
    },
  },
  renderer: pages(
    {
      render: resolve('src-renderer/render.html'),
      phone: resolve('src-renderer/phone.html'),
      shop: resolve('src-renderer/shop.html'),
      room: resolve('src-renderer/room.html'),
      ...workerEntries('src-renderer'),
    },
    // The manifest tells the host which files are the phone page's, the shop's and a room's.
    { license, manifest: 'manifest.json' },
  ),
};

/** A pass of its own: cut up to share with the other pages and the workers, it would be over a hundred files to fetch. */
const studio: UserConfig = {
  renderer: pages(
    { index: resolve('src-renderer/index.html') },
    { license: { fileName: 'licences-studio.md' }, emptyOutDir: false },
  ),
};

export default defineConfig(({ mode }) => (mode === 'studio' ? studio : rest));

import js from '@eslint/js';
import vue from 'eslint-plugin-vue';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';

export default defineConfig(
  globalIgnores(['out', 'dist', '.generated', 'test-results']),
  js.configs.recommended,
  typescript.configs.recommended,
  vue.configs['flat/essential'],
  {
    rules: {
      eqeqeq: 'error',
      '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_', ignoreRestSiblings: true }],
    },
  },
  { files: ['**/*.{js,mjs,cjs}'], languageOptions: { globals: globals.node } },
  {
    files: ['**/*.vue'],
    languageOptions: { globals: globals.browser, parserOptions: { parser: typescript.parser } },
    rules: { 'vue/no-v-html': 'error' },
  },
  {
    files: ['src-*/**/*.ts', 'native-devices/**/*.ts'],
    rules: { '@typescript-eslint/explicit-module-boundary-types': 'error' },
  },
  {
    // Core is typed with the worker library for WebAssembly, timers and text codecs. The rest comes through Platform.
    files: ['src-core/**/*.ts'],
    rules: {
      'no-restricted-globals': ['error', 'self', 'fetch', 'postMessage', 'navigator', 'location', 'Worker'],
    },
  },
);

const forbid = (name, from, to) => ({ name, severity: 'error', from: { path: from }, to });

module.exports = {
  forbidden: [
    forbid('no-cycles', '^(src-|native-)', {
      circular: true,
      viaOnly: { dependencyTypesNot: ['type-only'] },
    }),
    forbid('imports-resolve', '^(src-|native-)', { couldNotResolve: true }),
    forbid('core-imports-no-layer', '^src-core', { path: '^(src-(main|preload|renderer)|native-)' }),
    forbid('devices-import-only-core', '^native-devices', {
      path: '^(src-(main|preload|renderer)|node_modules/electron/)',
    }),
    forbid('core-has-no-framework', '^src-core', {
      path: 'node_modules/(vue|@vue|@vueuse|pinia|reka-ui|electron|three/build/three\\.(webgpu|tsl))',
    }),
    forbid('no-node-in-the-window', '^src-(core|renderer)', { dependencyTypes: ['core'] }),
    forbid('renderer-imports-only-core', '^src-renderer', {
      path: '^(src-(main|preload)|native-|node_modules/electron)',
    }),
    forbid('host-imports-no-window', '^src-(main|preload)', { path: '^src-renderer' }),
    forbid('electron-stays-in-its-entry', '^src-main/(?!electron/)', { path: '^node_modules/electron/' }),
    forbid('source-imports-no-tooling', '^(src-|native-)', { path: '^(tests|scripts)' }),
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    tsPreCompilationDeps: 'specify',
    enhancedResolveOptions: {
      exportsFields: ['exports'],
      conditionNames: ['import', 'require', 'node', 'default'],
      mainFields: ['module', 'main'],
    },
  },
};

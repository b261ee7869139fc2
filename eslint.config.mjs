import js from '@eslint/js';
import globals from 'globals';

export default [
  { ignores: ['build*/', 'out/', '**/dist/'] },
  js.configs.recommended,
  {
    // The same modules run in Node, Deno and browsers; the last two give the WebGPU globals.
    languageOptions: { globals: { ...globals.nodeBuiltin, ...globals.browser, Deno: 'readonly' } },
    rules: { eqeqeq: 'error', 'no-var': 'error', 'prefer-const': 'error' },
  },
  {
    // The tests run on Debian 12's Node 18.
    files: ['test/**'],
    rules: {
      'no-restricted-properties': [
        'error',
        ...['toReversed', 'toSorted', 'toSpliced', 'groupBy', 'fromAsync', 'withResolvers'].map((property) => ({
          property,
        })),
      ],
    },
  },
];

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
];

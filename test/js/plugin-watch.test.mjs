// The plugin in each bundler's watch mode.
import assert from 'node:assert/strict';
import { EventEmitter, on } from 'node:events';
import fs from 'node:fs';
import { test } from 'node:test';
import spirv2wgsl from '../../js/dist/plugin/index.js';
import { fragment, newApplication, VERTEX } from './lib/application.mjs';
import { readText } from './lib/files.mjs';

const follow = (watcher, report) => watcher.on('event', ({ code, error }) => (code === 'ERROR' || code === 'BUNDLE_END') && report(error?.message));

// Each reports the end of every build, with its error if any, and returns how to stop.
const WATCHERS = {
  async vite({ root, at }, report) {
    const watcher = await (await import('vite')).build({
      root, configFile: false, logLevel: 'silent', plugins: [spirv2wgsl.vite()],
      build: { watch: {}, outDir: 'out', emptyOutDir: false, lib: { entry: at('main.js'), formats: ['es'], fileName: 'main' } },
    });
    follow(watcher, report);
    return () => watcher.close();
  },
  async rollup({ at }, report) {
    const watcher = (await import('rollup')).watch({ input: at('main.js'), output: { file: at('out/main.js') }, plugins: [spirv2wgsl.rollup()] });
    follow(watcher, report);
    return () => watcher.close();
  },
  async webpack({ root, at }, report) {
    const watcher = (await import('webpack')).default({
      context: root, entry: './main.js', mode: 'development', plugins: [spirv2wgsl.webpack()], output: { path: at('out') },
    }).watch({}, (error, stats) => report((error ?? stats.compilation.errors[0])?.message));
    return () => new Promise((resolve) => watcher.close(resolve));
  },
  async esbuild({ root }, report) {
    const listener = { name: 'listener', setup: (build) => build.onEnd(({ errors }) => { report(errors[0]?.text); }) };
    const watcher = await (await import('esbuild')).context({
      absWorkingDir: root, entryPoints: ['main.js'], bundle: true, outdir: 'out', logLevel: 'silent', plugins: [spirv2wgsl.esbuild(), listener],
    });
    await watcher.watch();
    return () => watcher.dispose();
  },
};

for (const [name, watch] of Object.entries(WATCHERS)) {
  // Vite's bundler watches no file that does not exist.
  const fault = name === 'vite' ? 'broken' : 'missing';
  test(`${name} builds again when a ${fault} stage is saved, and when it changes`, { timeout: 60000 }, async (context) => {
    const application = newApplication({
      'a.vert.spv': VERTEX, 'a.json': { version: 1, pipelines: { a: { stages: ['a.vert.spv', 'a.frag.spv'] } } },
      'main.js': "import project from './a.json'; globalThis.project = project;",
      ...(fault === 'broken' && { 'a.frag.spv': new Uint8Array(8) }),
    });
    const emitter = new EventEmitter(), builds = on(emitter, 'build');
    const nextError = async () => (await builds.next()).value[0];
    context.after(await watch(application, (error) => emitter.emit('build', error)));
    assert.match(await nextError(), fault === 'broken' ? /a\.frag\.spv: .*SPIR-V/ : /a\.json:7:9: .*there is no file/);
    for (const value of ['0.25', '0.75']) {
      application.save('a.frag.spv', fragment(value));
      const bytes = fs.readFileSync(application.at('a.frag.spv'));
      // A bundler may report a build before it listens again.
      const saving = setInterval(() => application.save('a.frag.spv', bytes), 1000).unref();
      while (await nextError() || !readText(application.at('out/main.js')).includes(`vec4f(${value})`));
      clearInterval(saving);
    }
  });
}

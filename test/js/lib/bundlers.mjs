// Each bundles an application's main.js into out/main.js with the plugin, and returns the warnings or throws the errors.
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import spirv2wgsl from '../../../js/dist/plugin/index.js';

export const BUNDLERS = {
  async vite({ root, at }, options) {
    const { build } = await import('vite'), warnings = [];
    await build({
      root, configFile: false, logLevel: 'silent', plugins: [spirv2wgsl.vite(options)],
      build: {
        outDir: 'out', lib: { entry: at('main.js'), formats: ['es'], fileName: 'main' },
        rolldownOptions: { onwarn: ({ message }) => warnings.push(message) },
      },
    });
    return warnings;
  },

  async rollup({ root, at }, options, ...others) {
    const { rollup } = await import('rollup'), warnings = [], cwd = process.cwd();
    // Rollup has no other root.
    process.chdir(root);
    const plugins = [...others, spirv2wgsl.rollup(options)];
    process.chdir(cwd);
    const bundle = await rollup({ input: at('main.js'), plugins, onwarn: ({ message }) => warnings.push(message) });
    await bundle.write({ file: at('out/main.js') });
    return warnings;
  },

  async webpack({ root, at }, options) {
    const { default: webpack } = await import('webpack');
    const { compilation: { errors, warnings } } = await promisify(webpack)({
      context: root, entry: './main.js', mode: 'none', plugins: [spirv2wgsl.webpack(options)],
      experiments: { outputModule: true }, output: { path: at('out'), library: { type: 'module' }, filename: 'main.js' },
    });
    if (errors.length) throw errors[0];
    return warnings.map(({ message }) => message);
  },

  async esbuild({ root }, options) {
    const { build } = await import('esbuild');
    const { warnings } = await build({
      absWorkingDir: root, entryPoints: ['main.js'], bundle: true, format: 'esm', outdir: 'out', logLevel: 'silent',
      plugins: [spirv2wgsl.esbuild(options)],
    });
    return warnings.map(({ text }) => text);
  },
};

let imports = 0;
export const importBundle = ({ at }) => import(`${pathToFileURL(at('out/main.js'))}?${imports++}`);

// The default export of one file, by way of the quickest bundler.
export async function importThroughPlugin(application, name, options) {
  application.save('main.js', `export { default } from ${JSON.stringify(`./${name}`)};`);
  const warnings = await BUNDLERS.esbuild(application, options);
  return { value: (await importBundle(application)).default, warnings };
}

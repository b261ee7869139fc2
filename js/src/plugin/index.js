// The plugin's hooks, and what each bundler needs besides.
/** @import { UnpluginBuildContext, UnpluginContext, UnpluginFactory } from 'unplugin' */
/** @import { PluginOptions } from './index.js' */
import fs from 'node:fs';
import { createUnplugin } from 'unplugin';
import { DevServer } from './dev-server.js';
import { CANDIDATES, isJson, isProject } from './detect.js';
import { importFile } from './import-file.js';
import { toBundlerError, toBundlerMessage } from './messages.js';
import { writeModule } from './module-text.js';
import { checkSettings } from './settings.js';

const NAME = 'spirv2wgsl';
// Valid as JavaScript and as JSON.
const PLACEHOLDER = '{}';

/** @param {string} id */
const isOurs = (id) => CANDIDATES.test(id) && !/[?\0]/.test(id) && (!isJson(id) || isProject(id));

/**
 * @param {UnpluginBuildContext} context
 * @param {string} file It may not exist, and then matters once it does.
 */
function watch(context, file) {
  const native = context.getNativeBuildContext?.();
  if (native?.framework === 'webpack' && !fs.existsSync(file)) native.loaderContext?.addMissingDependency(file);
  else context.addWatchFile(file);
}

/** @type {UnpluginFactory<PluginOptions | undefined, false>} */
function createPlugin(options, meta) {
  const settings = checkSettings(options);
  let devServer = new DevServer();
  let root = meta.framework === 'webpack' ? meta.webpack.compiler.context : process.cwd();

  /**
   * @param {UnpluginBuildContext & UnpluginContext} context
   * @param {string} file
   */
  async function generate(context, file) {
    const { value, problems, dependencies } = await importFile(file, root, settings);
    if (devServer.isRunning) devServer.track(file, dependencies);
    else for (const dependency of dependencies) watch(context, dependency);

    const errors = problems.filter(({ severity }) => severity === 'error');
    for (const warning of problems.filter((problem) => !errors.includes(problem))) context.warn(toBundlerMessage(warning, root));
    // A bundler reads a .json file as JSON, whoever loaded it. Only Rollup and unplugin's rule for webpack do not.
    if (value) return isJson(file) && ['vite', 'esbuild'].includes(meta.framework) ? JSON.stringify(value) : writeModule(value);
    if (meta.framework !== 'esbuild') throw toBundlerError(errors, root);
    // esbuild would forget the files to watch after an exception.
    for (const error of errors) context.error(toBundlerMessage(error, root));
    return PLACEHOLDER;
  }

  /** @this {any} @param {string} _ @param {string} id */
  async function transform(_, id) {
    return { code: await generate(this, id), map: { mappings: /** @type {const} */ ('') } };
  }

  return {
    name: NAME,
    enforce: 'pre',
    // Vite's server gets `transform` in its place, since it applies `server.fs.allow` only to the files that it reads itself.
    loadInclude: (id) => !devServer.isRunning && isOurs(id),
    load(id) {
      return meta.framework === 'rollup' && isJson(id) ? PLACEHOLDER : generate(this, id);
    },

    vite: {
      // One plugin may serve a server and then a build.
      configResolved: (config) => { [root, devServer] = [config.root, new DevServer()]; },
      configureServer: (server) => devServer.start(server),
      transform(code, id) {
        return devServer.isRunning && isOurs(id) ? transform.call(this, code, id) : undefined;
      },
      hotUpdate(update) {
        return devServer.update(this.environment, update);
      },
    },
    // A JSON plugin may or may not be there, so a project comes last, and replaces whatever became of the placeholder.
    rollup: {
      shouldTransformCachedModule: ({ id }) => isOurs(id) || null,
      transform: {
        order: 'post',
        handler(code, id) {
          return isJson(id) && isOurs(id) ? transform.call(this, code, id) : undefined;
        },
      },
    },
    esbuild: {
      onLoadFilter: CANDIDATES,
      config: ({ absWorkingDir }) => { root = absWorkingDir ?? root; },
    },
  };
}

export default createUnplugin(createPlugin);

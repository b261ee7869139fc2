// Reloads shaders in Vite's server. Its own tracking knows neither the includes of a module that failed, nor missing files.
/** @import { DevEnvironment, HotUpdateOptions, ViteDevServer } from 'vite' */
import path from 'node:path';

export class DevServer {
  /** @type {ViteDevServer['watcher'] | undefined} */
  #watcher;
  /** @type {Map<string, Set<string>>} By module, the files that it was made from. */
  #dependencies = new Map();

  get isRunning() {
    return !!this.#watcher;
  }

  /** @param {ViteDevServer} server */
  start({ watcher }) {
    this.#watcher = watcher;
  }

  /** @param {string} id @param {Set<string>} files */
  track(id, files) {
    this.#dependencies.set(id, files);
    this.#watcher?.add([...files]);
  }

  /**
   * Returns the modules that a change of a file outdates.
   * @param {DevEnvironment} environment
   * @param {HotUpdateOptions} update
   */
  update({ moduleGraph, hot }, { file, modules }) {
    const outdated = [...this.#dependencies].filter(([, files]) => files.has(path.resolve(file)))
      .flatMap(([id]) => moduleGraph.getModuleById(id) ?? []);
    if (!outdated.length) return undefined;
    // Vite passes no update on from a module that has never loaded, and the page would keep its error.
    if (outdated.some(({ isSelfAccepting }) => isSelfAccepting === undefined)) {
      for (const module of outdated) moduleGraph.invalidateModule(module);
      hot.send({ type: 'full-reload' });
    }
    return [...new Set([...modules, ...outdated])];
  }
}

// Translates a project file, as docs/projects.md describes. The plugin's options stand for the command line's.
/** @import { Glsl } from '../glsl/index.js' */
/** @import { KeyPath } from './document.js' */
/** @import { Files } from './files.js' */
/** @import { Imported } from './import-file.js' */
/** @import { Settings } from './settings.js' */
import path from 'node:path';
import { Document } from './document.js';
import { FileError } from './files.js';
import { checkProject, isSourceOption } from './project-check.js';
import { isWorthTelling, shaderOf } from './results.js';
import { loadTranslator } from './settings.js';

/** @typedef {{ path: string, isBinary: boolean, input: any }} Stage */

/** @param {Record<string, any>} options */
const forLibrary = (options) => Object.fromEntries(Object.entries(options).filter(([key]) => !isSourceOption(key)));

class Loader {
  /** @type {Map<string, Glsl | Uint8Array>} The translator compiles one object once for each set of macros. */
  #shaders = new Map();

  /** @param {string} file @param {Files} files @param {Settings} settings */
  constructor(file, files, settings) {
    this.folder = path.dirname(file);
    this.files = files;
    this.settings = settings;
    this.document = new Document(file, files.read(file));
  }

  /** @param {string} file @param {KeyPath} pipeline */
  #readShader(file, pipeline) {
    const layers = [[...pipeline, 'options'], ['options']].map((keys) => this.document.membersAt(keys));
    const folders = [...this.settings.include, ...layers.flatMap(({ include = [] }) => include).map((name) => path.resolve(this.folder, name))];
    const language = layers.flatMap((options) => [options.language ?? []].flat().reverse())[0];
    const key = JSON.stringify([file, folders, language]);
    const shader = this.#shaders.get(key) ?? this.files.readShader(file, folders, language);
    this.#shaders.set(key, shader);
    return shader;
  }

  /** @param {KeyPath} keys @param {any} given @returns {Stage} */
  #loadStage(keys, given) {
    const { file: name, ...rest } = typeof given === 'string' ? { file: given } : given;
    const pipeline = keys.slice(0, 2), file = path.resolve(this.folder, name);
    const shader = this.#readShader(file, pipeline), isBinary = shader instanceof Uint8Array;
    for (const key of Object.keys(rest).filter((each) => isBinary || each === 'entry-point')) {
      this.document.report([...keys, key], `this has no effect: it is for ${key === 'entry-point' ? '' : 'GLSL or '}HLSL source`, 'warning');
    }
    if (isBinary) return { path: file, isBinary, input: { file: shader, name: this.files.nameOf(file) } };
    const layers = [['options'], [...pipeline, 'options'], pipeline, keys].map((owner) => this.document.membersAt([...owner, 'defines']));
    const defines = Object.fromEntries([...layers, this.settings.defines].flatMap(Object.entries).filter(([, value]) => value !== undefined));
    return { path: file, isBinary, input: { file: shader, stage: rest.stage, defines } };
  }

  /** @param {string} name */
  loadPipeline(name) {
    const keys = ['pipelines', name], { sets, stages } = this.document.value.pipelines[name];
    const loaded = /** @type {unknown[]} */ (stages).flatMap((stage, index) => {
      try {
        return this.#loadStage([...keys, 'stages', index], stage);
      } catch (error) {
        if (!(error instanceof FileError)) throw error;
        this.document.report([...keys, 'stages', index], error.message);
        return [];
      }
    });
    const options = forLibrary(this.document.membersAt([...keys, 'options']));
    return { name, stages: loaded, pipeline: { sets, stages: loaded.map(({ input }) => input), options } };
  }
}

/**
 * @param {string} file
 * @param {Files} files
 * @param {Settings} settings
 * @returns {Promise<Imported>}
 */
export async function importProject(file, files, settings) {
  const loader = new Loader(file, files, settings), { document } = loader;
  checkProject(document, await loadTranslator(false));
  const loaded = document.hasErrors ? [] : Object.keys(document.value.pipelines).map((name) => loader.loadPipeline(name));
  if (document.hasErrors) return { problems: document.problems };

  const { project } = await loadTranslator(loaded.some(({ stages }) => stages.some(({ isBinary }) => !isBinary)));
  const result = project({
    options: forLibrary(document.membersAt(['options'])),
    sets: document.value.sets,
    pipelines: Object.fromEntries(loaded.map(({ name, pipeline }) => [name, pipeline])),
  }, settings.options);

  const ofPipelines = loaded.flatMap(({ name, stages }) => result.pipelines[name].diagnostics.filter(isWorthTelling).map((diagnostic) => {
    const { path: input, isBinary } = stages[diagnostic.input];
    return files.locate({ ...diagnostic, message: `${diagnostic.message} (pipeline '${name}')` }, input, isBinary);
  }));
  return {
    value: result.ok ? { pipelines: Object.fromEntries(loaded.map(({ name }) => [name, shaderOf(result.pipelines[name])])) } : undefined,
    problems: [...document.problems, ...ofPipelines, ...result.diagnostics.map(({ severity, message }) => ({ severity, message, file }))],
  };
}

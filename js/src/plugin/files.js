// Reads the files of one import, as the command does, and notes every path that the result depends on.
/** @import { Diagnostic, Glsl, Include } from '../glsl/index.js' */
/** @import { Problem } from './messages.js' */
import fs from 'node:fs';
import path from 'node:path';
import { MAX_BYTES } from '../glsl/text.js';

const MAGIC_NUMBERS = ['03022307', '07230203'];
const WAYS_OUT = { hlsl: ['HLSL', "compile it with 'dxc -spirv'"], spvasm: ['SPIR-V assembly', 'assemble it with spirv-as'] };

/** A file that cannot be an input. */
export class FileError extends Error {}

export class Files {
  /** @type {Set<string>} Also those that were looked for in vain. */
  dependencies = new Set();
  #root;

  /** @param {string} root */
  constructor(root) {
    this.#root = root;
  }

  /** Source maps go into the bundle, so they must not hold this machine's paths. @param {string} file */
  nameOf(file) {
    return path.relative(this.#root, file).replaceAll(path.sep, '/');
  }

  /** @param {string} file */
  #isFile(file) {
    this.dependencies.add(file);
    return fs.existsSync(file) && fs.statSync(file).isFile();
  }

  /** @param {string} file */
  read(file) {
    if (!this.#isFile(file)) throw new FileError(`there is no file '${this.nameOf(file)}'`);
    if (fs.statSync(file).size > MAX_BYTES) throw new FileError(`'${this.nameOf(file)}' passes the limit of ${MAX_BYTES >> 20} MiB`);
    return fs.readFileSync(file);
  }

  /**
   * @param {string[]} folders
   * @returns {Include}
   */
  #includeFrom(folders) {
    return (request, includer, isAngled) => {
      const places = isAngled ? folders : [path.dirname(path.resolve(this.#root, includer)), ...folders];
      // Sources written on Windows part folders with backslashes.
      const file = (path.isAbsolute(request) ? [this.#root] : places)
        .flatMap((folder) => [request, request.replaceAll('\\', '/')].map((name) => path.resolve(folder, name)))
        .find((candidate) => this.#isFile(candidate));
      return file && { name: this.nameOf(file), source: this.read(file).toString() };
    };
  }

  /**
   * @param {string} file
   * @param {string[]} folders For its includes.
   * @param {string} [language] Of text. By default from the extension.
   * @returns {Glsl | Uint8Array}
   */
  readShader(file, folders, language = path.extname(file).slice(1)) {
    const bytes = this.read(file), name = this.nameOf(file);
    if (MAGIC_NUMBERS.includes(bytes.toString('hex', 0, 4)) || /\.(spv|spirv)$/i.test(file)) return bytes;
    const [what, wayOut] = Object.entries(WAYS_OUT).find(([key]) => key === language.toLowerCase())?.[1] ?? [];
    if (what) throw new FileError(`'${name}' is ${what}, which only the spirv2wgsl command reads; ${wayOut}, and name the .spv`);
    return { name, source: bytes.toString(), include: this.#includeFrom(folders) };
  }

  /**
   * Puts a diagnostic at its source line. A binary's source is looked for beside it, and under the root.
   * @param {Diagnostic} diagnostic
   * @param {string} input The path of the input at fault.
   * @param {boolean} isBinary
   * @returns {Problem}
   */
  locate({ severity, message, file, line, column }, input, isBinary) {
    if (!file) return { severity, message, file: input };
    const source = [...(isBinary ? [path.dirname(input)] : []), this.#root].map((folder) => path.resolve(folder, file))
      // Debug information can name any file, and Vite would show its lines.
      .find((candidate) => fs.existsSync(candidate) && (this.dependencies.has(candidate) || !this.nameOf(candidate).startsWith('../')));
    if (source) return { severity, message, file: source, line, column };
    return { severity, message: `${file}${line ? `:${line}` : ''}: ${message}`, file: input };
  }
}

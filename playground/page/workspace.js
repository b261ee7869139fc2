// The files in the page, and which of them are translated. Options belong to a shader, never to the page.
/** @import { ShaderFile } from './files.js' */
import { parseLine, withArguments } from './arguments.js';
import { haveSameContents, isShader } from './files.js';

export class Workspace {
  /** @type {ShaderFile[]} */
  files = [];
  /** The file in the editor. @type {ShaderFile | undefined} */
  shown;
  /** The shader that was shown last: it is still translated while an include is edited. @type {ShaderFile | undefined} */
  #picked;

  get shaders() {
    return this.files.filter(isShader);
  }

  /** @returns {ShaderFile | undefined} */
  get picked() {
    const { shaders } = this;
    return [this.shown, this.#picked].find((file) => file && shaders.includes(file)) ?? shaders[0];
  }

  /** The picked shader, with those that are linked to it. */
  get stages() {
    const { picked, shaders } = this;
    if (!picked) return [];
    const linked = shaders.filter(({ isLinked }) => isLinked);
    return picked.isLinked ? linked : [picked];
  }

  get options() {
    return this.picked?.options ?? '';
  }

  set options(line) {
    for (const stage of this.stages) stage.options = line;
  }

  /** @param {string} name */
  named(name) {
    return this.files.find((file) => file.name === name);
  }

  /** @param {ShaderFile | undefined} file */
  show(file) {
    this.#picked = this.picked;
    this.shown = file;
  }

  /** A number goes before the extension, which tells the stage. @param {string} name */
  freeName(name) {
    let free = name;
    for (let number = 2; this.named(free); number++) free = name.replace(/(?=\.[^/]*$)|$/, `-${number}`);
    return free;
  }

  /** Never replaces a file. Returns the one that is now in the list. @param {ShaderFile} file */
  add(file) {
    const namesake = this.named(file.name);
    if (namesake && haveSameContents(namesake, file)) return namesake;
    file.name = this.freeName(file.name);
    this.files.push(file);
    return file;
  }

  /** Adds files that bring their own options and links, and shows the first shader. @param {ShaderFile[]} files */
  merge(files) {
    if (files.some(({ isLinked }) => isLinked)) {
      for (const file of this.files) file.isLinked = false;
    }
    const added = files.map((file) => Object.assign(this.add(file), { isLinked: file.isLinked, options: file.options }));
    this.show(added.find(isShader) ?? added[0]);
  }

  /** @param {ShaderFile} file */
  remove(file) {
    const index = this.files.indexOf(file);
    this.files = this.files.filter((other) => other !== file);
    if (this.shown === file) this.shown = this.files[index] ?? this.files.at(-1);
  }

  /** Linked stages have one set of options: those of all. Returns whether a stage gained any. @param {ShaderFile} file */
  link(file) {
    file.isLinked = true;
    this.show(file);
    const lines = new Set(this.stages.map(({ options }) => options));
    if (lines.size > 1) this.options = [...lines].reduce((all, line) => withArguments(all, parseLine(line)), '');
    return lines.size > 1;
  }

  /** Does what `--link` asks, where it can mean only one thing. */
  followLinkOption() {
    if (this.shaders.length !== 2 || this.stages.length > 1 || !parseLine(this.options).some(({ name }) => name === '--link')) return;
    const { shown } = this;
    for (const shader of this.shaders) this.link(shader);
    this.show(shown);
  }
}

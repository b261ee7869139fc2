// What the user can do to the files. Whatever would lose work keeps it, or offers to undo.
/** @import { ShaderFile } from './files.js' */
/** @import { FileActions } from './file-list.js' */
import { counted, download } from './dom.js';
import { holdsWork, openExample, templateFor } from './examples.js';
import { isShader, newFile, readFile } from './files.js';
import { askName } from './name-dialog.js';
import { dismissFailure, dismissNotice, notify } from './notice.js';
import { Workspace } from './workspace.js';

/** @implements {FileActions} */
export class FileCommands {
  workspace;
  #onChange;
  /** Files are read in the order in which they were chosen. */
  #reading = Promise.resolve();

  /** @param {Workspace} workspace @param {() => void} onChange */
  constructor(workspace, onChange) {
    this.workspace = workspace;
    this.#onChange = onChange;
  }

  /** @param {ShaderFile} file */
  pick(file) {
    this.workspace.show(file);
    this.#onChange();
  }

  /** @param {ShaderFile} file */
  toggleLink(file) {
    if (file.isLinked) file.isLinked = false;
    else if (this.workspace.link(file)) notify('info', `Linked stages share their options, which are now: ${this.workspace.options}`);
    this.#onChange();
  }

  /** @param {ShaderFile} file */
  remove(file) {
    this.workspace.remove(file);
    notify('info', `Removed ${file.name}.`, {
      Undo: () => {
        const restored = this.workspace.add(file);
        if (file.isLinked) this.workspace.link(restored);
        this.pick(restored);
      },
    });
    this.#onChange();
  }

  removeAll() {
    const { files } = this.workspace;
    this.workspace = new Workspace();
    notify('info', `Removed ${counted(files.length, 'file')}.`, { Undo: () => this.#merge(files) });
    this.#onChange();
  }

  /** @param {Workspace} workspace From a link. */
  openLink(workspace) {
    const earlier = this.workspace;
    this.workspace = workspace;
    dismissNotice();
    if (holdsWork(earlier)) {
      notify('info', 'The link took the place of your files.', { 'Bring them back': () => this.#merge(earlier.files) });
    }
    this.#onChange();
  }

  /** @param {number} index */
  openExample(index) {
    if (!holdsWork(this.workspace)) this.workspace = new Workspace();
    this.#merge(openExample(index).files);
  }

  create() {
    askName('New file', this.workspace.freeName('shader.frag'), (name) => Boolean(this.workspace.named(name)),
      (name) => this.pick(this.workspace.add(newFile(name, templateFor(name)))));
  }

  rename() {
    const file = this.workspace.shown;
    if (!file) return;
    askName('Rename', file.name, (name) => name !== file.name && Boolean(this.workspace.named(name)),
      (name) => this.pick(Object.assign(file, { name })));
  }

  save() {
    const file = this.workspace.shown;
    if (file) download(file.contents, file.name);
  }

  /** @param {File[]} chosen */
  read(chosen) {
    if (!chosen.length) return;
    const reads = Promise.allSettled(chosen.map(readFile));
    this.#reading = this.#reading.then(() => reads).then((results) => this.#add(
      results.flatMap((result) => (result.status === 'fulfilled' ? [result.value] : [])),
      results.flatMap((result) => (result.status === 'rejected' ? [result.reason.message] : []))));
  }

  /** @param {ShaderFile[]} files @param {string[]} failures */
  #add(files, failures) {
    const arrivals = files.map((file) => ({ namesake: this.workspace.named(file.name), file: this.workspace.add(file) }));
    const clashes = arrivals.flatMap(({ namesake, file }) => (namesake && namesake !== file ? [{ namesake, file }] : []));
    const notes = clashes.map(({ namesake, file }) => `There is a ${namesake.name} already, so the new one is ${file.name}.`);
    if (failures.length || notes.length) {
      notify(failures.length ? 'bad' : 'info', [...failures, ...notes].join(' '),
        clashes.length ? { 'Replace instead': () => this.#replace(clashes) } : {});
    } else {
      dismissFailure();
    }
    const added = arrivals.map(({ file }) => file);
    if (added.length) this.pick(added.find(isShader) ?? added[0]);
  }

  /** The new file takes the old one's name, options and link. @param {{ namesake: ShaderFile, file: ShaderFile }[]} clashes */
  #replace(clashes) {
    for (const { namesake, file } of clashes.filter((clash) => Object.values(clash).every((each) => this.workspace.files.includes(each)))) {
      this.workspace.remove(namesake);
      Object.assign(file, namesake, { contents: file.contents });
    }
    this.#onChange();
  }

  /** @param {ShaderFile[]} files */
  #merge(files) {
    this.workspace.merge(files);
    this.#onChange();
  }
}

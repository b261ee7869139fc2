// The editor of GLSL. For a SPIR-V binary it shows the source that is embedded, to read only.
/** @import { Text } from '@codemirror/state' */
/** @import { ShaderFile } from './files.js' */
/** @import { Problem } from './worker.js' */
import { history, historyKeymap, indentWithTab } from '@codemirror/commands';
import { indentOnInput } from '@codemirror/language';
import { lintGutter, lintKeymap, setDiagnostics } from '@codemirror/lint';
import { EditorState } from '@codemirror/state';
import { EditorView, keymap } from '@codemirror/view';
import { find } from './dom.js';
import { basics, cursorOf, markSpans } from './editor.js';
import { embeddedSources } from './embedded-sources.js';
import { glsl } from './languages.js';

/** @typedef {{ name: string, text: string }} Embedded */
/** @typedef {{ file: ShaderFile, embedded?: Embedded }} Source A GLSL file, or one text inside a binary. */

/** @type {WeakMap<Uint8Array, Embedded[]>} */
const embeddedIn = new WeakMap();

/** @param {ShaderFile} file @returns {Source[]} */
export function sourcesOf(file) {
  const { contents } = file;
  if (typeof contents === 'string') return [{ file }];
  const texts = embeddedIn.get(contents) ?? embeddedSources(contents);
  embeddedIn.set(contents, texts);
  return texts.map((embedded) => ({ file, embedded }));
}

/** As diagnostics and source maps have it. @param {Source} source */
export const nameOf = ({ file, embedded }) => (embedded ?? file).name;

/** glslang gives no column, but quotes the token at fault. @param {Text} doc @param {Problem} problem */
function rangeOf(doc, { line = 1, message }) {
  const { from, to, text } = doc.line(Math.min(line, doc.lines));
  const token = message.match(/^'(\w+)'/)?.[1];
  const at = token ? text.search(new RegExp(`\\b${token}\\b`)) : -1;
  return token && at >= 0 ? { from: from + at, to: from + at + token.length } : { from: to - text.trimStart().length, to };
}

export class SourcePane {
  /** @type {Source | undefined} */
  source;
  #view = new EditorView({ parent: find('#source') });
  /** Each text keeps its own undo history and scroll position. */
  #saved = new WeakMap();
  #onEdit;
  #onMove;

  /** @param {() => void} onEdit @param {() => void} onMove */
  constructor(onEdit, onMove) {
    this.#onEdit = onEdit;
    this.#onMove = onMove;
  }

  get line() {
    return cursorOf(this.#view).line;
  }

  get hasFocus() {
    return this.#view.hasFocus;
  }

  /** @param {ShaderFile | undefined} file @param {Source | undefined} source One of the file's. */
  show(file, source = file && sourcesOf(file)[0]) {
    const isBinary = typeof file?.contents === 'object';
    find('#source-title').textContent = file?.name ?? 'No file';
    find('#source-note').textContent = source?.embedded ? `holds ${source.embedded.name} · read only` : '';
    find('#source').hidden = !source;
    find('#no-source').hidden = !isBinary || Boolean(source);
    find('#no-file').hidden = Boolean(file);
    find('#rename').hidden = find('#save-source').hidden = !file;

    const [oldKey, key] = [this.source, source].map((each) => each?.embedded ?? each?.file);
    this.source = source;
    if (key === oldKey) return;
    if (oldKey) this.#saved.set(oldKey, { state: this.#view.state, scroll: this.#view.scrollSnapshot() });
    const { state = this.#stateOf(source), scroll = [] } = (key && this.#saved.get(key)) ?? {};
    this.#view.setState(state);
    this.#view.scrollDOM.scrollTo(0, 0);
    this.mark([]);
    this.#view.dispatch({ effects: scroll });
  }

  /** @param {Problem[]} problems Those of the text that is shown. */
  underline(problems) {
    const { state } = this.#view;
    this.#view.dispatch(setDiagnostics(state, problems.map((problem) =>
      ({ ...rangeOf(state.doc, problem), severity: problem.severity, message: problem.message }))));
  }

  /** @param {number[]} lines @param {{ scrolls: boolean }} [how] */
  mark(lines, how) {
    markSpans(this.#view, lines.map((line) => ({ line })), how);
  }

  /** @param {number} line */
  goTo(line) {
    const { doc } = this.#view.state;
    this.#view.dispatch({ selection: { anchor: doc.line(Math.min(line, doc.lines)).from }, scrollIntoView: true });
    this.#view.focus();
  }

  /** @param {Source | undefined} source */
  #stateOf(source) {
    if (!source) return EditorState.create();
    const { file, embedded } = source;
    const editing = [
      history(), indentOnInput(), keymap.of([...historyKeymap, indentWithTab]),
      EditorView.contentAttributes.of({ 'aria-describedby': 'editor-keys' }),
      EditorView.updateListener.of(({ docChanged, state }) => {
        if (!docChanged) return;
        file.contents = state.doc.toString();
        this.#onEdit();
      }),
    ];
    return EditorState.create({
      doc: embedded?.text ?? String(file.contents),
      extensions: [lintGutter(), basics('Source', this.#onMove), glsl, keymap.of(lintKeymap), embedded ? EditorState.readOnly.of(true) : editing],
    });
  }
}

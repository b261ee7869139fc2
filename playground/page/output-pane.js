// The WGSL, bindings, reflection or AST of a translation, to read, copy or download.
/** @import { Span } from './counterparts.js' */
/** @import { Outcome } from './worker.js' */
import { EditorState } from '@codemirror/state';
import { EditorView } from '@codemirror/view';
import { showBindings } from './bindings-table.js';
import { copy, download, find } from './dom.js';
import { basics, cursorOf, markSpans } from './editor.js';
import { reflection, wgsl } from './languages.js';

const VIEWS = /** @type {const} */ ({
  wgsl: { key: 'wgsl', label: 'WGSL', language: wgsl, extension: 'wgsl' },
  bindings: { key: 'reflectionJson', label: 'Reflection', language: reflection, extension: 'json' },
  reflection: { key: 'reflectionJson', label: 'Reflection', language: reflection, extension: 'json' },
  ast: { key: 'ast', label: 'AST', language: wgsl, extension: 'ast' },
});

/** Only what differs is replaced, so that the view stays put during typing. @param {string} old @param {string} text */
function difference(old, text) {
  const shorter = Math.min(old.length, text.length);
  let [start, end] = [0, 0];
  while (start < shorter && old[start] === text[start]) start++;
  while (start + end < shorter && old.at(-1 - end) === text.at(-1 - end)) end++;
  return { from: start, to: old.length - end, insert: text.slice(start, text.length - end) };
}

export class OutputPane {
  #view = new EditorView({ parent: find('#output') });
  /** @type {Outcome['modules'][0] | undefined} */
  #module;
  #name = '';
  #drawnView = '';
  #onMove;

  /** @param {() => void} onMove */
  constructor(onMove) {
    this.#onMove = onMove;
    find('#views').addEventListener('change', () => this.#draw());
    find('#copy').addEventListener('click', () => copy(find('#copy'), this.#text));
    find('#download').addEventListener('click', () => download(this.#text, `${this.#name}.${VIEWS[this.#viewName].extension}`));
    this.#draw();
  }

  get #viewName() {
    return /** @type {keyof typeof VIEWS} */ (find('#views :checked', HTMLInputElement).value);
  }

  get #text() {
    return this.#module?.[VIEWS[this.#viewName].key] ?? '';
  }

  get showsWgsl() {
    return this.#viewName === 'wgsl';
  }

  get cursor() {
    return cursorOf(this.#view);
  }

  /** @param {Outcome['modules'][0]} module @param {string} name Of a download, without its extension. */
  show(module, name) {
    [this.#module, this.#name] = [module, name];
    if (module.wgsl === undefined) find('#views [value=ast]', HTMLInputElement).checked = true;
    this.#setCurrent(true);
    this.#draw();
  }

  /** For another shader. */
  clear() {
    this.#module = undefined;
    this.#drawnView = '';
    this.#setCurrent(false);
    this.#draw();
  }

  /** The same shader's last translation stays, dimmed, while it has errors. */
  outdate() {
    this.#setCurrent(false);
    this.mark([]);
  }

  /** @param {Span[]} spans @param {{ scrolls: boolean }} [how] */
  mark(spans, how) {
    markSpans(this.#view, spans, how);
  }

  /** @param {boolean} isCurrent */
  #setCurrent(isCurrent) {
    find('#outdated').hidden = isCurrent || !this.#module;
    for (const id of ['#copy', '#download']) find(id, HTMLButtonElement).disabled = !isCurrent;
  }

  #draw() {
    const isTable = this.#viewName === 'bindings';
    find('#output').hidden = isTable || !this.#module;
    find('#bindings').hidden = !isTable || !this.#module?.reflection;
    if (isTable && this.#module?.reflection) showBindings(find('#bindings'), this.#module.reflection);

    if (this.#viewName === this.#drawnView) {
      this.#view.dispatch({ changes: difference(this.#view.state.doc.toString(), this.#text) });
      return;
    }
    // A hidden editor cannot be scrolled, so the next module starts afresh.
    this.#drawnView = this.#module && !isTable ? this.#viewName : '';
    const { label, language } = VIEWS[this.#viewName];
    this.#view.setState(EditorState.create({
      doc: this.#text,
      extensions: [
        basics(label, this.#onMove), language, EditorState.readOnly.of(true),
        // A cursor for the keyboard, but no keyboard on a phone's screen.
        EditorView.contentAttributes.of({ inputmode: 'none' }),
      ],
    }));
    this.#view.scrollDOM.scrollTo(0, 0);
  }
}

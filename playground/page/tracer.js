// Leads from a message to its source line, and from a line in one editor to its counterpart in the other.
/** @import { FileCommands } from './file-commands.js' */
/** @import { ShaderFile } from './files.js' */
/** @import { OutputPane } from './output-pane.js' */
/** @import { Source, SourcePane } from './source-pane.js' */
/** @import { Outcome, Problem } from './worker.js' */
import { Counterparts } from './counterparts.js';
import { find, setText } from './dom.js';
import { nameOf, sourcesOf } from './source-pane.js';

/** @param {string} text */
const showHint = (text) => setText(find('#hint'), text);

export class Tracer {
  #commands;
  #source;
  #output;
  /** @type {Counterparts | undefined} */
  #counterparts;

  /** @param {FileCommands} commands @param {SourcePane} source @param {OutputPane} output */
  constructor(commands, source, output) {
    this.#commands = commands;
    this.#source = source;
    this.#output = output;
  }

  get #stages() {
    return this.#commands.workspace.stages;
  }

  /** @param {Outcome['modules'][0]} [module] None while the output does not fit the source. */
  use({ sourceMap, wgsl = '' } = {}) {
    this.#counterparts = sourceMap && new Counterparts(sourceMap, wgsl);
    showHint('');
  }

  /** Finds the text with a name from debug information. @param {string | undefined} name @param {ShaderFile[]} stages */
  #sourceNamed(name, stages = this.#stages) {
    const hasGlsl = stages.some(({ contents }) => typeof contents === 'string');
    const includes = this.#commands.workspace.files.filter(({ contents }) => hasGlsl && typeof contents === 'string');
    return [...stages, ...includes].flatMap(sourcesOf).find((source) => nameOf(source) === name);
  }

  /** @param {Problem} problem */
  sourceOf({ file, line, input = 0 }) {
    return line ? this.#sourceNamed(file, this.#stages.slice(input, input + 1)) : undefined;
  }

  /** @param {Problem} problem */
  placeOf(problem) {
    const { file, line, input = -1, function: holder, variable } = problem;
    const source = this.sourceOf(problem);
    const text = file && line ? `${file}:${line}`
      : [this.#stages[input]?.name, holder && `function ${holder}`, variable && `variable ${variable}`].filter(Boolean).join(' · ');
    const go = source && (() => {
      this.#open(source);
      this.#source.goTo(line ?? 1);
    });
    return { text, go };
  }

  /** @param {Source} source */
  #open(source) {
    this.#source.show(source.file, source);
    this.#commands.pick(source.file);
  }

  followSource() {
    const { source, line } = this.#source;
    if (!source || !this.#counterparts || !this.#output.showsWgsl) return;
    const spans = this.#counterparts.inOutput(nameOf(source), line);
    const lines = [...new Set(spans.map((span) => span.line))];
    this.#output.mark(spans);
    this.#source.mark(spans.length ? [line] : [], { scrolls: false });
    showHint(spans.length ? `Line ${line} → WGSL ${lines.slice(0, 6).join(', ')}${lines.length > 6 ? '…' : ''}` : `Line ${line} has no statement in the WGSL`);
  }

  followOutput() {
    if (!this.#counterparts || !this.#output.showsWgsl) return;
    const { line, column } = this.#output.cursor;
    const origin = this.#counterparts.inSource(line, column);
    const source = origin && this.#sourceNamed(origin.file);
    const spans = origin ? this.#counterparts.inOutput(origin.file, origin.line) : [];
    if (source) this.#open(source);
    this.#source.mark(source ? [origin.line] : []);
    this.#output.mark(spans, { scrolls: false });
    if (origin) showHint(`WGSL ${line} → ${origin.file}:${origin.line}`);
    else showHint(this.#counterparts.isEmpty ? 'The SPIR-V has no lines: compile it with -g' : `WGSL ${line} comes from no one statement`);
  }
}

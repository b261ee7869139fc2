// Keeps the two editors and the report in step with a workspace.
/** @import { Outputs } from 'spirv2wgsl' */
/** @import { FileCommands } from './file-commands.js' */
/** @import { ShaderFile } from './files.js' */
/** @import { Source } from './source-pane.js' */
/** @import { Job, Outcome, Problem } from './worker.js' */
import { groupWords, parseLine, withArguments } from './arguments.js';
import { Counterparts } from './counterparts.js';
import { checkOnDevice } from './device-check.js';
import { find, setText } from './dom.js';
import { showFiles } from './file-list.js';
import { OptionsForm } from './options-form.js';
import { OutputPane } from './output-pane.js';
import { clearMessages, showOutcome, showStatus, showVerdict } from './report.js';
import { Runner } from './runner.js';
import { nameOf, SourcePane, sourcesOf } from './source-pane.js';

// Milliseconds without a key. An option gets longer, since half of one is always an error.
const SOURCE_PAUSE = 150;
const OPTION_PAUSE = 600;

/** @param {unknown[]} first @param {unknown[]} second */
const areSame = (first, second) => first.length === second.length && first.every((item, index) => item === second[index]);

/** @param {string} text */
const showHint = (text) => setText(find('#hint'), text);

export class Session {
  #commands;
  #onChange;
  #runner = new Runner();
  #form = new OptionsForm((line, isTyping) => this.#setOptions(line, isTyping));
  #source = new SourcePane(() => this.update(SOURCE_PAUSE), () => this.#followSource());
  #output = new OutputPane(() => this.#followOutput());
  #timer = 0;
  /** @type {ShaderFile[]} */
  #stages = [];
  /** All that the newest job depends on. Its identity tells whether an answer is still wanted. @type {unknown[]} */
  #inputs = [];
  /** Undefined while one is awaited. @type {Outcome | undefined} */
  #outcome;
  /** @type {Outcome['modules'][0] | undefined} */
  #module;
  /** @type {Counterparts | undefined} */
  #counterparts;
  /** @type {ShaderFile[]} */
  #faulty = [];

  /** @param {FileCommands} commands @param {() => void} onChange */
  constructor(commands, onChange) {
    this.#commands = commands;
    this.#onChange = onChange;
  }

  get #workspace() {
    return this.#commands.workspace;
  }

  /** Call after any change. It translates only if the result could differ. */
  update(pause = 0) {
    const { shown, stages, files, options } = this.#workspace;
    const [source, isOtherShader] = [this.#source.source, !areSame(stages, this.#stages)];
    this.#source.show(shown, source?.file === shown ? source : undefined);
    this.#form.show(options, stages.map(({ name }) => name));
    if (isOtherShader) this.#forget();
    this.#stages = stages;

    const texts = files.filter(({ contents }) => typeof contents === 'string');
    const inputs = [options, stages.length, ...[...stages, ...texts].flatMap(({ name, contents }) => [name, contents])];
    if (isOtherShader || !areSame(inputs, this.#inputs) || (!pause && this.#timer)) this.#translateAfter(pause, inputs, texts);
    else if (this.#outcome) this.#showModule(this.#outcome);
    showFiles(this.#workspace, this.#faulty, this.#commands);
    this.#onChange();
  }

  /** Nothing of one shader may stay under the name of the next. */
  #forget() {
    this.#faulty = [];
    this.#output.clear();
    this.#source.underline([]);
    this.#source.mark([]);
    this.#form.markFaults([], []);
    clearMessages();
  }

  /** @param {number} pause @param {unknown[]} inputs @param {ShaderFile[]} texts */
  #translateAfter(pause, inputs, texts) {
    this.#inputs = inputs;
    this.#outcome = this.#module = this.#counterparts = undefined;
    clearTimeout(this.#timer);
    showHint('');
    if (!this.#stages.length) {
      showStatus(texts.length ? 'No shader yet: a GLSL shader has a #version line' : 'No shader yet', 'quiet');
      return;
    }
    showStatus('Translating…', 'busy');
    /** @type {Job} */
    const job = {
      stages: this.#stages.map(({ name, contents }) => ({ name, contents })),
      includes: texts.map(({ name, contents }) => ({ name, source: String(contents) })),
      options: this.#workspace.options,
    };
    this.#timer = window.setTimeout(() => {
      this.#timer = 0;
      this.#runner.run(job, (outcome) => inputs === this.#inputs && this.#receive(outcome));
    }, pause);
  }

  /** @param {string} line @param {boolean} isTyping */
  #setOptions(line, isTyping) {
    this.#workspace.options = line;
    this.#workspace.followLinkOption();
    this.update(isTyping ? OPTION_PAUSE : 0);
  }

  /** @param {Outcome} outcome */
  async #receive(outcome) {
    this.#outcome = outcome;
    const errors = outcome.problems.filter(({ severity }) => severity === 'error');
    this.#faulty = errors.flatMap((error) => this.#sourceOf(error)?.file ?? this.#stages[error.input ?? -1] ?? []);
    showFiles(this.#workspace, this.#faulty, this.#commands);
    this.#markOptions(outcome.problems);
    showOutcome(outcome, {
      place: (problem) => this.#placeOf(problem),
      apply: (fix) => this.#setOptions(withArguments(this.#workspace.options, fix), false),
      retry: () => {
        this.#inputs = [];
        this.update();
      },
    });
    this.#showModule(outcome);
    if (this.#source.hasFocus) this.#followSource();

    if (outcome.modules[0]?.wgsl === undefined) return;
    const isWanted = () => outcome === this.#outcome;
    const verdict = await checkOnDevice(/** @type {Outputs[]} */ (outcome.modules), this.#stages.length > 1, isWanted);
    if (verdict && isWanted()) showVerdict(verdict);
  }

  /** @param {Problem[]} problems */
  #markOptions(problems) {
    const wrong = problems.flatMap(({ code, option = '', message }) => {
      if (code === 'usage') return [{ name: option }];
      // The library starts with an option's name when it is that option's fault.
      return parseLine(this.#workspace.options).filter(({ name }) => message.replace(/^the value of /, '').startsWith(`${name} `));
    });
    this.#form.markFaults(wrong, problems.flatMap(({ severity, fix = [] }) => (severity === 'error' ? groupWords(fix) : [])));
  }

  /** What depends on the file that is shown. @param {Outcome} outcome */
  #showModule({ modules, problems }) {
    const { source } = this.#source;
    this.#source.underline(problems.filter((problem) => {
      const at = this.#sourceOf(problem);
      return at && at.file === source?.file && at.embedded === source.embedded;
    }));
    const index = modules.length > 1 ? this.#stages.findIndex((stage) => stage === this.#workspace.picked) : 0;
    const module = modules.at(index);
    if (!module) this.#output.outdate();
    if (!module || module === this.#module) return;
    if (this.#module) this.#output.clear(); // Another stage's.
    this.#module = module;
    this.#counterparts = module.sourceMap && new Counterparts(module.sourceMap, module.wgsl ?? '');
    this.#output.show(module, modules.length < this.#stages.length ? 'linked' : this.#stages[index].name.replace(/\.(spv|glsl)$/i, ''));
  }

  /** Finds the text with a name from debug information. @param {string | undefined} name @param {ShaderFile[]} stages */
  #sourceNamed(name, stages = this.#stages) {
    const hasGlsl = stages.some(({ contents }) => typeof contents === 'string');
    const includes = this.#workspace.files.filter(({ contents }) => hasGlsl && typeof contents === 'string');
    return [...stages, ...includes].flatMap(sourcesOf).find((source) => nameOf(source) === name);
  }

  /** @param {Problem} problem */
  #sourceOf({ file, line, input = 0 }) {
    return line ? this.#sourceNamed(file, this.#stages.slice(input, input + 1)) : undefined;
  }

  /** @param {Problem} problem */
  #placeOf(problem) {
    const { file, line, input = -1, function: holder, variable } = problem;
    const source = this.#sourceOf(problem);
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

  #followSource() {
    const { source, line } = this.#source;
    if (!source || !this.#counterparts || !this.#output.showsWgsl) return;
    const spans = this.#counterparts.inOutput(nameOf(source), line);
    const lines = [...new Set(spans.map((span) => span.line))];
    this.#output.mark(spans);
    this.#source.mark(spans.length ? [line] : [], { scrolls: false });
    showHint(spans.length ? `Line ${line} → WGSL ${lines.slice(0, 6).join(', ')}${lines.length > 6 ? '…' : ''}` : `Line ${line} has no statement in the WGSL`);
  }

  #followOutput() {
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

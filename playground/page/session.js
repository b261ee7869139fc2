// Keeps the two editors and the report in step with a workspace.
/** @import { Outputs } from 'spirv2wgsl' */
/** @import { FileCommands } from './file-commands.js' */
/** @import { ShaderFile } from './files.js' */
/** @import { Job, Outcome, Problem } from './worker.js' */
import { groupWords, parseLine, withArguments } from './arguments.js';
import { checkOnDevice } from './device-check.js';
import { showFiles } from './file-list.js';
import { OptionsForm } from './options-form.js';
import { OutputPane } from './output-pane.js';
import { clearMessages, showOutcome, showStatus, showVerdict } from './report.js';
import { Runner } from './runner.js';
import { SourcePane } from './source-pane.js';
import { Tracer } from './tracer.js';

// Milliseconds without a key. An option gets longer, since half of one is always an error.
const SOURCE_PAUSE = 150;
const OPTION_PAUSE = 600;

/** @param {unknown[]} first @param {unknown[]} second */
const areSame = (first, second) => first.length === second.length && first.every((item, index) => item === second[index]);

export class Session {
  #commands;
  #onChange;
  /** @type {Tracer} */
  #tracer;
  #runner = new Runner();
  #form = new OptionsForm((line, isTyping) => this.#setOptions(line, isTyping));
  #source = new SourcePane(() => this.update(SOURCE_PAUSE), () => this.#tracer.followSource());
  #output = new OutputPane(() => this.#tracer.followOutput());
  #timer = 0;
  /** @type {ShaderFile[]} */
  #stages = [];
  /** All that the newest job depends on. Its identity tells whether an answer is still wanted. @type {unknown[]} */
  #inputs = [];
  /** Undefined while one is awaited. @type {Outcome | undefined} */
  #outcome;
  /** @type {Outcome['modules'][0] | undefined} */
  #module;
  /** @type {ShaderFile[]} */
  #faulty = [];

  /** @param {FileCommands} commands @param {() => void} onChange */
  constructor(commands, onChange) {
    this.#commands = commands;
    this.#onChange = onChange;
    this.#tracer = new Tracer(commands, this.#source, this.#output);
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
    this.#outcome = this.#module = undefined;
    clearTimeout(this.#timer);
    this.#tracer.use();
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
    this.#faulty = errors.flatMap((error) => this.#tracer.sourceOf(error)?.file ?? this.#stages[error.input ?? -1] ?? []);
    showFiles(this.#workspace, this.#faulty, this.#commands);
    this.#markOptions(outcome.problems);
    showOutcome(outcome, {
      place: (problem) => this.#tracer.placeOf(problem),
      apply: (fix) => this.#setOptions(withArguments(this.#workspace.options, fix), false),
      retry: () => {
        this.#inputs = [];
        this.update();
      },
    });
    this.#showModule(outcome);
    if (this.#source.hasFocus) this.#tracer.followSource();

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
      const at = this.#tracer.sourceOf(problem);
      return at && at.file === source?.file && at.embedded === source.embedded;
    }));
    const index = modules.length > 1 ? this.#stages.findIndex((stage) => stage === this.#workspace.picked) : 0;
    const module = modules.at(index);
    if (!module) this.#output.outdate();
    if (!module || module === this.#module) return;
    if (this.#module) this.#output.clear(); // Another stage's.
    this.#module = module;
    this.#tracer.use(module);
    this.#output.show(module, modules.length < this.#stages.length ? 'linked' : this.#stages[index].name.replace(/\.(spv|glsl)$/i, ''));
  }
}

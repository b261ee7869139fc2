// Compiles and translates, away from the page: glslang can take any time.
/** @import { Diagnostic, OutputKind, Outputs, Translator } from 'spirv2wgsl' */
/** @import { Argument } from './arguments.js' */
import { mistakesIn, parseLine, spell, toSettings } from './arguments.js';
import { built } from './built.js';
import { findInclude } from './files.js';

/** @typedef {{ name: string, contents: string | Uint8Array }} Input */
/** @typedef {{ stages: Input[], includes: { name: string, source: string }[], options: string }} Job */
/** @typedef {Omit<Diagnostic, 'code' | 'input'> & { code: string, input?: number, option?: string }} Problem */
/** @typedef {{ modules: Partial<Outputs<OutputKind>>[], problems: Problem[] }} Outcome No module means a refusal. */
/** @typedef {{ started: true } | { outcome: Outcome } | { failure: string }} Reply */

/** @type {OutputKind[]} */
const emit = ['wgsl', 'reflection', 'ast', 'source-map'];
/** @type {Promise<Translator> | undefined} */
let spirvTranslator;
/** @type {Promise<Translator> | undefined} */
let glslTranslator;

/** glslang is loaded only for GLSL. @param {Job} job */
function translatorFor({ stages }) {
  if (built.hasGlsl && stages.some(({ contents }) => typeof contents === 'string')) {
    glslTranslator ??= import('spirv2wgsl/glsl').then(({ createTranslator }) => createTranslator());
  }
  return glslTranslator ?? (spirvTranslator ??= import('spirv2wgsl').then(({ createTranslator }) => createTranslator()));
}

/** Tries one argument alone, so that the fault has a field. @param {Translator} translator @param {Argument} argument */
function judge(translator, argument) {
  const mistakes = mistakesIn(argument);
  if (mistakes.length) return mistakes;
  if (argument.name === '-D' && !/^[A-Za-z_]\w*(\([\w,]*\))?(=.*)?(?<!\\)$/.test(String(argument.value))) {
    return [{ option: '-D', message: `${spell(argument)}: expected NAME or NAME=VALUE` }];
  }
  try {
    translator.translate(new Uint8Array(), toSettings([argument]).options);
    return [];
  } catch (error) {
    if (!(error instanceof TypeError)) throw error;
    // The package names the option by its JavaScript key.
    return [{ option: argument.name, message: `${spell(argument)}: ${error.message.replace(/^option \w+: (".*": )?/s, '')}` }];
  }
}

/** @param {Translator} translator @param {Job} job @param {Argument[]} list @returns {Problem[]} */
function usageErrors(translator, { stages }, list) {
  const mistakes = list.flatMap((argument) => judge(translator, argument));
  if (stages.length < 2 && list.some(({ name }) => name === '--link')) {
    mistakes.push({ option: '--link', message: '--link needs two stages: add both, and tick Link beside each' });
  }
  if (!built.hasGlsl && stages.some(({ contents }) => typeof contents === 'string')) {
    mistakes.push({ message: 'this playground was built without glslang, so it reads only SPIR-V: add a .spv file' });
  }
  return mistakes.map((mistake) => ({ severity: 'error', code: 'usage', ...mistake }));
}

/** The package's advice about a stage is for a program. @param {Diagnostic} diagnostic */
const inPageTerms = (diagnostic) =>
  ({ ...diagnostic, message: diagnostic.message.replace(/set 'stage' to .*/, 'rename it to end in .vert, .frag or .comp') });

/** @param {Translator} translator @param {Job} job @returns {Outcome} */
function translate(translator, job) {
  const list = parseLine(job.options);
  const problems = usageErrors(translator, job, list);
  if (problems.length) return { modules: [], problems };

  const { options, defines } = toSettings(list);
  const include = (/** @type {string} */ request, /** @type {string} */ includer) => findInclude(job.includes, request, includer);
  /** @type {any[]} */
  const inputs = job.stages.map(({ name, contents }) =>
    (typeof contents === 'string' ? { name, source: contents, defines, include } : contents));
  const result = inputs.length > 1 ? translator.link(inputs, { ...options, emit }) : translator.translate(inputs[0], { ...options, emit });
  const { diagnostics, ok, ...outputs } = result;
  return {
    modules: ok ? /** @type {Outcome['modules']} */ ('stages' in outputs ? outputs.stages : [outputs]) : [],
    // The page asked for the source map, and says itself when there is none.
    problems: diagnostics.filter(({ code }) => code !== 'no-lines' || options.lineComments).map(inPageTerms),
  };
}

/** @param {Reply} message */
const reply = (message) => postMessage(message);

addEventListener('message', async (/** @type {MessageEvent<Job>} */ { data: job }) => {
  try {
    const translator = await translatorFor(job);
    reply({ started: true });
    reply({ outcome: translate(translator, job) });
  } catch (error) {
    reply({ failure: error instanceof Error ? error.message : String(error) });
  }
});

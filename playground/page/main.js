// Translates again whenever an input or an option changes.
/** @import { Options, OutputKind, Translator } from 'spirv2wgsl' */
import { createTranslator } from 'spirv2wgsl';
import { find } from './dom.js';
import { Inputs } from './inputs.js';
import { createOptionsForm } from './options-form.js';
import { showError, showRefusal, showSource, showTranslation, stemOf } from './results.js';

/** @type {OutputKind[]} */
const emit = ['wgsl', 'reflection', 'ast'];

/** @param {Translator} translator @param {Inputs} inputs @param {Options} options */
async function translate(translator, { all, selectedIndex, isLinked }, options) {
  const selected = all[selectedIndex];
  const stages = isLinked ? all : [selected];
  showSource(selected);
  const result = isLinked
    ? translator.link(all.map(({ bytes }) => bytes), { ...options, emit, splitStages: Boolean(options.splitStages) })
    : translator.translate(selected.bytes, { ...options, emit });
  if (!result.ok) {
    showSource(selected, result.diagnostics[0]);
    showRefusal(result.diagnostics, stages);
  } else if ('stages' in result) {
    await showTranslation(result.stages[selectedIndex], stemOf(selected), result.diagnostics, stages);
  } else {
    await showTranslation(result, isLinked ? 'linked' : stemOf(selected), result.diagnostics, stages);
  }
}

async function main() {
  const translator = await createTranslator();
  find('#version').textContent = translator.version;
  const form = find('#options', HTMLFormElement);
  const readOptions = createOptionsForm(form, translator.optionTable);
  const inputs = new Inputs(update, showError);
  function update() {
    if (inputs.all.length) translate(translator, inputs, readOptions()).catch(showError);
  }
  // Not on `input`: a half-typed value would flash an error.
  form.addEventListener('change', update);
  await inputs.start();
}

main().catch(showError);

// Puts a translation, or the reasons that there is none, in the page.
/** @import { Diagnostic, OutputKind, Outputs } from 'spirv2wgsl' */
/** @import { Input } from './inputs.js' */
import { showBindings } from './bindings-table.js';
import { checkInBrowser } from './browser-check.js';
import { showCode } from './code-view.js';
import { element, find } from './dom.js';
import { showOutputs } from './output-pane.js';

// A verdict that arrives after the page has moved on is dropped.
let shown = 0;

/** @param {string} state @param {string} text */
function showVerdict(state, text) {
  Object.assign(find('#verdict'), { className: state, textContent: text });
}

/** @param {string} id @param {HTMLElement[]} boxes */
function showBoxes(id, boxes) {
  find(id).replaceChildren(...boxes);
  find(id).hidden = !boxes.length;
}

/** @param {HTMLElement[]} errors @param {HTMLElement[]} warnings @param {string} summary */
function reset(errors, warnings, summary) {
  showBoxes('#errors', errors);
  showBoxes('#warnings', warnings);
  find('#output-pane').hidden = find('#bindings').hidden = errors.length > 0;
  find('#summary').textContent = summary;
  showVerdict(errors.length ? 'rejected' : 'pending', errors.length ? 'Not translated' : 'Asking this browser…');
  return ++shown;
}

/** @param {string} code @param {string} message @param {string} place */
const messageBox = (code, message, place) =>
  element('div', {}, element('b', {}, code), element('p', {}, message), element('small', {}, place));

/** @param {Diagnostic['severity']} severity @param {Diagnostic[]} diagnostics @param {Input[]} inputs */
function boxesOf(severity, diagnostics, inputs) {
  return diagnostics.filter((diagnostic) => diagnostic.severity === severity)
    .map(({ code, message, input, file, line, word, function: holder, variable }) => messageBox(code, message, [
      file && line ? `${file}:${line}` : inputs[input].name,
      holder && `function ${holder}`,
      variable && `variable ${variable}`,
      word && `word ${word}`,
    ].filter(Boolean).join(' · ')));
}

/** @param {Input} input */
export const stemOf = ({ name }) => name.replace(/\.spv$/i, '');

/** @param {Input} input @param {Diagnostic} [fault] */
export function showSource(input, fault) {
  find('#source-pane').hidden = input.source === undefined;
  find('#source-title').textContent = stemOf(input);
  showCode(find('#source'), input.source ?? '', 'shader', fault?.file === stemOf(input) ? fault.line : undefined);
}

/** @param {Error} error */
export function showError(error) {
  reset([messageBox('error', error.message, '')], [], '');
}

/** @param {Diagnostic[]} diagnostics @param {Input[]} inputs */
export function showRefusal(diagnostics, inputs) {
  reset(boxesOf('error', diagnostics, inputs), boxesOf('warning', diagnostics, inputs), '');
}

/** @param {Outputs<OutputKind>} outputs @param {string} name @param {Diagnostic[]} warnings @param {Input[]} inputs */
export async function showTranslation(outputs, name, warnings, inputs) {
  const { approximations, requiredFeatures } = outputs.reflection;
  const request = reset([], boxesOf('warning', warnings, inputs), [
    requiredFeatures.length && `needs ${requiredFeatures.join(', ')}`,
    approximations.length ? `approximates ${approximations.join(', ')}` : 'exact',
    `${outputs.wgsl.length.toLocaleString('en')} characters`,
  ].filter(Boolean).join(' · '));
  showOutputs(outputs, name);
  showBindings(find('#bindings'), outputs.reflection);
  const { state, text } = await checkInBrowser(outputs);
  if (request === shown) showVerdict(state, text);
}

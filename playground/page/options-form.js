// A form with a control for each row of the library's option table.
/** @import { OptionInfo, Options } from 'spirv2wgsl' */
import { element } from './dom.js';

// The page shows every output, and there is only one format.
const HIDDEN = ['emit', 'format'];

/** @param {string} label @param {Partial<HTMLInputElement>} properties */
const checkbox = (label, properties) =>
  element('label', { className: 'check', title: properties.title ?? '' }, element('input', { type: 'checkbox', ...properties }), label);

/** @param {OptionInfo} option */
function control({ key, name, argument, help, choices }) {
  if (!argument) return checkbox(`--${name}`, { name: key, title: help });
  if (choices) {
    return element('details', {}, element('summary', { title: help }, `--${name}`),
      ...choices.map((value) => checkbox(value, { name: key, value })));
  }
  return element('label', { className: 'field', title: help }, `--${name}`,
    element('input', { type: 'text', name: key, placeholder: argument, spellcheck: false }));
}

/** @param {OptionInfo} option */
function rank({ argument, choices }) {
  if (!argument) return 0;
  return choices ? 1 : 2;
}

/** @param {OptionInfo} option @param {FormData} data */
function valueOf({ key, argument }, data) {
  if (!argument) return data.has(key);
  const texts = data.getAll(key).map((value) => String(value).trim()).filter(Boolean);
  // Spaces separate the values of an option that is given more than once, but a name may hold them.
  return argument === 'NAME' ? texts : texts.flatMap((text) => text.split(/\s+/));
}

/**
 * Fills the form with switches first, then choices, then text. Returns a function that reads it.
 * @param {HTMLFormElement} form
 * @param {readonly OptionInfo[]} table
 * @returns {() => Options}
 */
export function createOptionsForm(form, table) {
  const options = table.filter(({ key }) => !HIDDEN.includes(key)).sort((first, second) => rank(first) - rank(second));
  form.replaceChildren(...options.map(control));
  form.addEventListener('submit', (event) => event.preventDefault());
  return () => Object.fromEntries(options.map((option) => [option.key, valueOf(option, new FormData(form))]));
}

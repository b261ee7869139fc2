// The options, twice: as a command line, and as a form that explains each one. The form edits the line.
/** @import { OptionInfo } from 'spirv2wgsl' */
/** @import { Argument } from './arguments.js' */
import { formatLine, groupWords, optionNamed, optionNames, parseLine, quote, splitWords } from './arguments.js';
import { built } from './built.js';
import { element, find } from './dom.js';

const GROUPS = {
  'Output': ['--flip-y', '--minify', '--line-comments', '--split-stages', '--entry-point', '--constant', '-D'],
  'Facts that the shader lacks': ['--texture', '--array-size', '--storage-format', '--samples', '--device-addresses', '--points', '--padded-buffers'],
  'Approximations': ['--allow'],
  'Target device': ['--target', '--feature', '--limit', '--subgroup-size'],
  'Bindings': ['--bind', '--sampler-bindings', '--push-constants', '--draw-parameters', '--storage-access'],
};
// The page shows every output, has only one format, and links by ticks.
const WITHOUT_FIELD = ['--emit', '--format', '--link'];

/** @typedef {HTMLInputElement | HTMLSelectElement} Control */

/** @param {Control} control @param {string} title @param {string} help */
function field(control, title, help) {
  const id = `option${control.name}${control.name === '--allow' ? control.value : ''}`;
  control.id = id;
  control.setAttribute('aria-describedby', `${id}-help`);
  const label = element('label', { htmlFor: id }, title);
  return element('div', { className: control.type === 'checkbox' ? 'field check' : 'field' },
    ...(control.type === 'checkbox' ? [control, label] : [label, control]), element('small', { id: `${id}-help` }, help));
}

/** @param {OptionInfo} option */
function fieldsOf({ name, argument, help, choices }) {
  if (!argument) return [field(element('input', { type: 'checkbox', name }), name, help)];
  if (name === '--allow') {
    return [element('p', {}, 'What WGSL cannot do exactly is refused, unless you allow it by name.'),
      ...Object.entries(built.approximations).map(([value, change]) =>
        field(element('input', { type: 'checkbox', name, value }), `${name} ${value}`, change))];
  }
  const control = choices
    ? element('select', { name }, element('option', { value: '' }, 'default'), ...choices.map((value) => element('option', {}, value)))
    : element('input', { type: 'text', name, placeholder: argument, spellcheck: false, autocapitalize: 'off' });
  return [field(control, name, help)];
}

/** @param {string} title @param {string[]} names @param {number} index */
const group = (title, names, index) => element('details', { open: index === 0 },
  element('summary', {}, title), ...names.flatMap((name) => optionNamed(name) ?? []).flatMap(fieldsOf));

/** @param {Control} control @returns {control is HTMLInputElement & { type: 'checkbox' }} */
const isCheckbox = (control) => control.type === 'checkbox';

/** @param {Control} control @returns {Argument[]} */
function read(control) {
  const { name, value } = control;
  if (isCheckbox(control)) return control.checked ? [{ name, value: name === '--allow' ? value : undefined }] : [];
  // Advice is pasted with the option's name in front.
  return groupWords(splitWords(value)).map((word) => (word.name.startsWith('-') ? word : { name, value: word.name }));
}

/** @param {Control} control @param {Argument[]} given Those with its name. */
function write(control, given) {
  const values = given.flatMap(({ value }) => value ?? []);
  if (!isCheckbox(control)) control.value = control.type === 'text' ? values.map(quote).join(' ') : values.at(-1) ?? '';
  else control.checked = control.name === '--allow' ? values.join().split(',').includes(control.value) : given.length > 0;
}

export class OptionsForm {
  #form = find('#options', HTMLFormElement);
  #line = find('#option-line', HTMLInputElement);
  #controls;
  /** The line before the field that has the focus was typed in: its half-typed words must not pile up. @type {string | undefined} */
  #lineBefore;

  /** @param {(line: string, isTyping: boolean) => void} onChange */
  constructor(onChange) {
    const grouped = [...Object.values(GROUPS).flat(), ...WITHOUT_FIELD];
    const groups = { ...GROUPS, Advanced: optionNames.filter((name) => !grouped.includes(name)) };
    this.#form.append(...Object.entries(groups).map(([title, names], index) => group(title, names, index)));
    this.#controls = /** @type {Control[]} */ ([...this.#form.elements]);

    this.#form.addEventListener('input', ({ target }) => {
      const control = /** @type {Control} */ (target);
      onChange(this.#lineWith(control), control.type === 'text');
    });
    this.#form.addEventListener('focusout', () => {
      this.#lineBefore = undefined;
      this.#fill();
    });
    this.#line.addEventListener('input', () => onChange(this.#line.value, true));
    for (const holder of [this.#form, this.#line]) {
      holder.addEventListener('keydown', (event) => {
        if (event instanceof KeyboardEvent && event.key === 'Enter') onChange(this.#line.value, false);
      });
    }
    find('#reset').addEventListener('click', () => {
      onChange('', false);
      this.#line.focus(); // The button is disabled now.
    });
  }

  /** @param {string} line @param {string[]} owners The names of the shaders that it is for. */
  show(line, owners) {
    if (this.#line.value !== line) this.#line.value = line;
    this.#line.disabled = !owners.length;
    this.#form.inert = !owners.length;
    find('#reset', HTMLButtonElement).disabled = !line;
    find('#option-owners').textContent = owners.length ? `for ${owners.join(' + ')}` : '';
    this.#fill();
  }

  #fill() {
    const list = parseLine(this.#line.value);
    for (const control of this.#controls) {
      const given = list.filter(({ name }) => name === control.name);
      if (control !== document.activeElement || this.#lineBefore === undefined) write(control, given);
      control.parentElement?.classList.toggle('set', isCheckbox(control) ? control.checked : given.length > 0);
    }
  }

  /**
   * @param {Argument[]} wrong Given, and at fault.
   * @param {Argument[]} wanted Not given, and asked for by a refusal.
   */
  markFaults(wrong, wanted) {
    this.#line.ariaInvalid = wrong.length ? 'true' : null;
    for (const control of this.#controls) {
      const isAtFault = [...wrong, ...wanted].some(({ name, value }) => name === control.name && (name !== '--allow' || value === control.value));
      if (isAtFault && !control.ariaInvalid) this.#reveal(control);
      control.ariaInvalid = isAtFault ? 'true' : null;
    }
  }

  /** @param {Control} control */
  #reveal(control) {
    control.closest('details')?.setAttribute('open', '');
    if (!this.#form.contains(document.activeElement)) control.parentElement?.scrollIntoView({ block: 'nearest' });
  }

  /** @param {Control} changed */
  #lineWith(changed) {
    const line = changed.type === 'text' ? (this.#lineBefore ??= this.#line.value) : this.#line.value;
    const others = parseLine(line).filter(({ name }) => name !== changed.name);
    return formatLine([...others, ...this.#controls.filter(({ name }) => name === changed.name).flatMap(read)]);
  }
}

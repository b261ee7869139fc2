// The shaders in the page: dropped, chosen, or an example's.
import { element, find } from './dom.js';

/** @typedef {{ title: string, files: { name: string, source: string }[] }} Example */
/** @typedef {{ name: string, bytes: ArrayBuffer, source?: string }} Input */

/** @param {string} name */
async function fetchExample(name) {
  const response = await fetch(`examples/${name}`);
  if (!response.ok) throw new Error(`cannot load the example ${name}: HTTP status ${response.status}`);
  return response;
}

/** @param {Example} example */
const readExample = ({ files }) =>
  Promise.all(files.map(async (file) => ({ ...file, bytes: await (await fetchExample(file.name)).arrayBuffer() })));

/** @param {File} file */
async function readFile(file) {
  const bytes = await file.arrayBuffer().catch(() => { throw new Error(`cannot read ${file.name}; is it a folder?`); });
  return { name: file.name, bytes };
}

/** @param {(files: File[]) => void} onFiles */
function listenForFiles(onFiles) {
  const picker = find('#picker', HTMLInputElement);
  picker.addEventListener('change', () => {
    onFiles([...picker.files ?? []]);
    picker.value = ''; // So that the same file can be chosen again once it has changed.
  });
  for (const type of /** @type {const} */ (['dragover', 'dragleave', 'drop'])) {
    document.addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      document.body.classList.toggle('dragging', type === 'dragover');
      if (type === 'drop') onFiles([...event.dataTransfer.files]);
    });
  }
}

export class Inputs {
  /** @type {Input[]} */
  all = [];
  #requests = 0;
  #link = find('#link', HTMLInputElement);
  #onChange;
  #onError;

  /** @param {() => void} onChange @param {(error: Error) => void} onError */
  constructor(onChange, onError) {
    this.#onChange = onChange;
    this.#onError = onError;
  }

  get selectedIndex() {
    return Number(find('#files :checked', HTMLInputElement).value);
  }

  get isLinked() {
    return this.#link.checked;
  }

  /** Connects the controls, and loads the first example. */
  async start() {
    /** @type {Example[]} */
    const examples = await (await fetchExample('index.json')).json();
    const menu = find('#examples', HTMLSelectElement);
    const loadExample = () => {
      const example = examples[Number(menu.value)];
      this.#replace(readExample(example), example.files.length > 1);
    };
    menu.append(...examples.map(({ title }, index) => element('option', { value: `${index}`, selected: index === 0 }, title)));
    menu.addEventListener('change', loadExample);
    find('#files').addEventListener('change', this.#onChange);
    this.#link.addEventListener('change', this.#onChange);
    listenForFiles((files) => {
      if (!files.length) return;
      menu.value = '';
      this.#replace(Promise.all(files.map(readFile)), false);
    });
    loadExample();
  }

  /** @param {Promise<Input[]>} reading @param {boolean} isLinked */
  #replace(reading, isLinked) {
    const request = ++this.#requests;
    reading.then((inputs) => {
      if (request !== this.#requests) return;
      this.all = inputs;
      this.#link.checked = isLinked;
      find('#link-row').hidden = inputs.length < 2;
      find('#files').replaceChildren(...inputs.map(({ name, bytes }, index) => element('label', { title: name },
        element('input', { type: 'radio', name: 'file', value: `${index}`, checked: index === 0 }),
        element('span', {}, name), element('small', {}, `${bytes.byteLength.toLocaleString('en')} B`))));
      this.#onChange();
    }).catch(this.#onError);
  }
}

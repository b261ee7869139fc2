// The list of files, each with what picks, links and removes it.
/** @import { ShaderFile } from './files.js' */
/** @import { Workspace } from './workspace.js' */
import { button, element, find } from './dom.js';
import { isShader } from './files.js';

/** @typedef {Record<'pick' | 'toggleLink' | 'remove', (file: ShaderFile) => void>} FileActions */

/** @param {ShaderFile} file @param {FileActions} actions */
function linkBox(file, actions) {
  return element('label', {}, element('input', {
    type: 'checkbox', checked: file.isLinked, ariaLabel: `Link ${file.name}`, onchange: () => actions.toggleLink(file),
  }), 'Link');
}

let drawn = '';
/** @type {ShaderFile[]} */
let drawnFiles = [];

/** @param {Workspace} workspace @param {ShaderFile[]} faulty @param {FileActions} actions */
export function showFiles({ files, shown, shaders }, faulty, actions) {
  // A list that is drawn again under the pointer loses the click.
  const state = JSON.stringify(files.map((file) => [file.name, file.isLinked, file === shown, isShader(file), faulty.includes(file)]));
  if (state === drawn && files.every((file, index) => file === drawnFiles[index])) return;
  [drawn, drawnFiles] = [state, [...files]];

  const list = find('#files');
  const controls = () => /** @type {HTMLElement[]} */ ([...list.querySelectorAll('button, input')]);
  const focused = controls().findIndex((control) => control === document.activeElement);
  list.replaceChildren(...files.map((file) => element('li', {},
    button(file.name, () => actions.pick(file), { className: 'name', title: file.name, ariaCurrent: file === shown ? 'true' : null }),
    faulty.includes(file) ? element('span', { className: 'fault', role: 'img', ariaLabel: 'has errors' }) : '',
    isShader(file) ? (shaders.length > 1 ? linkBox(file, actions) : '') : element('small', {}, 'include'),
    button('×', () => actions.remove(file), { className: 'icon', ariaLabel: `Remove ${file.name}` }))));
  if (focused >= 0) (controls()[focused] ?? controls().at(-1) ?? find('#new-file')).focus();
  list.querySelector('[aria-current]')?.scrollIntoView({ block: 'nearest' });
  find('#link-help').hidden = shaders.length < 2;
  find('#remove-all').hidden = files.length < 2;
}

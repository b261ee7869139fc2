// Asks for a file's name.
import { find } from './dom.js';

/** @param {string} title @param {string} suggestion @param {(name: string) => boolean} isTaken @param {(name: string) => void} onName */
export function askName(title, suggestion, isTaken, onName) {
  const dialog = find('#name-dialog', HTMLDialogElement);
  const input = find('#name', HTMLInputElement);
  find('#name-title').textContent = title;
  input.value = suggestion;
  input.setCustomValidity('');
  input.oninput = () => input.setCustomValidity(isTaken(input.value.trim()) ? 'A file has this name already.' : '');
  find('#name-cancel').onclick = () => dialog.close();
  find('#name-dialog form').onsubmit = (event) => {
    event.preventDefault();
    dialog.close();
    onName(input.value.trim());
  };
  dialog.showModal();
  input.select();
}

// One line under the header, about something that happened to the files.
import { button, element, find } from './dom.js';

export function dismissNotice() {
  find('#notice').replaceChildren();
}

/** Leaves an offer to undo. */
export function dismissFailure() {
  document.querySelector('#notice .bad')?.remove();
}

/** @param {'info' | 'bad'} tone @param {string} text @param {Record<string, () => void>} [actions] By their labels. */
export function notify(tone, text, actions = {}) {
  const buttons = Object.entries(actions).map(([label, act]) => button(label, () => {
    dismissNotice();
    act();
  }));
  find('#notice').replaceChildren(element('div', { className: tone }, element('p', {}, text), ...buttons,
    button('×', dismissNotice, { className: 'icon', ariaLabel: 'Dismiss' })));
}

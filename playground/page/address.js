// Keeps the workspace in the address's fragment, which a browser never sends. The tab's own storage has a copy, for the
// last keystrokes before a reload, for what no link can hold, and for when another link is opened over the user's work.
/** @import { Workspace } from './workspace.js' */
import { restore, store, toFragment } from './workspace-format.js';

const KEY = `spirv2wgsl ${location.pathname}`;
// Browsers limit how often an address may change.
const DELAY = 400;

/** What this tab last held, and the fragment that it had then. */
export function recall() {
  try {
    const { fragment, stored } = JSON.parse(sessionStorage.getItem(KEY) ?? '');
    return { fragment: String(fragment), workspace: restore(stored) };
  } catch {
    return undefined; // Nothing is stored, or storage is switched off.
  }
}

export class Address {
  /** The one that the workspace was last opened from or saved to. */
  fragment;
  #current;
  #onTooLarge;
  #timer = 0;
  #saves = 0;
  #wasTooLarge = false;

  /** @param {() => Workspace} current @param {string} fragment @param {() => void} onTooLarge */
  constructor(current, fragment, onTooLarge) {
    this.fragment = fragment;
    this.#current = current;
    this.#onTooLarge = onTooLarge;
    addEventListener('pagehide', () => this.#keepCopy());
    addEventListener('beforeunload', (event) => {
      if (!this.#keepCopy() && (this.#timer || this.#wasTooLarge)) event.preventDefault();
    });
  }

  saveSoon() {
    this.cancel();
    this.#timer = window.setTimeout(() => this.save(), DELAY);
  }

  cancel() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    this.#saves++;
  }

  /** Returns the link, unless the files are too large for one. */
  async save() {
    this.cancel();
    const save = this.#saves;
    const fragment = await toFragment(JSON.stringify(store(this.#current())));
    const link = location.href.split('#')[0] + fragment;
    if (save === this.#saves) {
      history.replaceState(null, '', link);
      this.fragment = fragment;
      this.#keepCopy();
      if (!fragment && !this.#wasTooLarge) this.#onTooLarge();
      this.#wasTooLarge = !fragment;
    }
    return fragment ? link : undefined;
  }

  #keepCopy() {
    try {
      sessionStorage.setItem(KEY, JSON.stringify({ fragment: this.fragment, stored: store(this.#current()) }));
      return true;
    } catch {
      return false; // Storage is full, or switched off.
    }
  }
}

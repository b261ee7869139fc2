// All of the page's content is made here, from text nodes: nothing is ever parsed as HTML.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<Omit<HTMLElementTagNameMap[Tag], 'innerHTML' | 'outerHTML'>>} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, properties, ...children) {
  const created = Object.assign(document.createElement(tag), properties);
  created.append(...children);
  return created;
}

/**
 * @template {HTMLElement} [Type=HTMLElement]
 * @param {string} selector
 * @param {new () => Type} [type]
 * @returns {Type}
 */
export function find(selector, type) {
  const found = document.querySelector(selector);
  if (!(found instanceof (type ?? HTMLElement))) throw new Error(`the page lacks ${selector}`);
  return /** @type {Type} */ (found);
}

/** @param {string} text @param {() => void} onclick @param {Partial<HTMLButtonElement>} [properties] */
export const button = (text, onclick, properties) => element('button', { type: 'button', onclick, ...properties }, text);

/** A live region is read out again when its text is set, even to the same. @param {HTMLElement} target @param {string} text */
export function setText(target, text) {
  if (target.textContent !== text) target.textContent = text;
}

/** @param {HTMLElement} trigger Shows how it went. @param {string} text */
export async function copy(trigger, text) {
  const label = (trigger.dataset.label ??= trigger.textContent);
  try {
    await navigator.clipboard.writeText(text);
    trigger.textContent = 'Copied';
  } catch {
    trigger.textContent = 'Not allowed';
  }
  setTimeout(() => { trigger.textContent = label; }, 1500);
}

/** @param {string | Uint8Array} contents @param {string} name */
export function download(contents, name) {
  // Without a type, a browser would add .txt to the name.
  const href = URL.createObjectURL(new Blob([contents.slice()], { type: 'application/octet-stream' }));
  element('a', { href, download: name }).click();
  URL.revokeObjectURL(href);
}

/** @param {number} count @param {string} noun */
export const counted = (count, noun) => `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;

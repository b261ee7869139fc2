// The WGSL, reflection or AST of a translation, to read, copy or download.
/** @import { OutputKind, Outputs } from 'spirv2wgsl' */
import { showCode } from './code-view.js';
import { element, find } from './dom.js';

const VIEWS = /** @type {const} */ ({
  wgsl: { language: 'shader', extension: 'wgsl' },
  reflectionJson: { language: 'json', extension: 'json' },
  ast: { language: 'ast', extension: 'ast' },
});

/** @param {string} text */
async function copy(text) {
  const button = find('#copy');
  try {
    await navigator.clipboard.writeText(text);
    button.textContent = 'Copied';
  } catch {
    button.textContent = 'Not allowed';
  }
  setTimeout(() => { button.textContent = 'Copy'; }, 1500);
}

/** @param {string} text @param {string} name */
function download(text, name) {
  const href = URL.createObjectURL(new Blob([text]));
  element('a', { href, download: name }).click();
  URL.revokeObjectURL(href);
}

/**
 * @param {Outputs<OutputKind>} outputs
 * @param {string} name Of a download, without its extension.
 */
export function showOutputs(outputs, name) {
  const view = /** @type {keyof typeof VIEWS} */ (find('#views :checked', HTMLInputElement).value);
  const { language, extension } = VIEWS[view];
  showCode(find('#output'), outputs[view], language);
  // Assigned, so that each translation replaces the last one's handlers.
  find('#views').onchange = () => {
    showOutputs(outputs, name);
    find('#output').scrollTo(0, 0);
  };
  find('#copy').onclick = () => copy(outputs[view]);
  find('#download').onclick = () => download(outputs[view], `${name}.${extension}`);
}

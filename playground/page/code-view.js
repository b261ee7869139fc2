// Shows text with line numbers and highlighting.
import { element } from './dom.js';

// Past this many characters, an element for each token would stall the page.
const HIGHLIGHT_LIMIT = 200_000;

const NUMBER = /\b(?:0x[\da-f.]+(?:p[+-]?\d+)?|\d+\.?\d*(?:e[+-]?\d+)?)[fhiu]?/;
const TYPE = /\b(?:[fiu](?:16|32)|bool|int|uint|float|void|[iu]?vec[234][fhiu]?|mat[234](?:x[234][fh]?)?|array|atomic|ptr|texture_\w+|sampler\w*|[A-Z][a-z]\w*)\b/;
const SHADER = {
  comment: /\/\/.*/,
  attribute: /[@#]\w+/,
  keyword: /\b(?:alias|break|buffer|case|const|continue|continuing|default|diagnostic|discard|else|enable|false|fn|for|if|in|layout|let|loop|out|override|requires|return|struct|switch|true|uniform|var|while)\b/,
  type: TYPE,
  call: /\b[A-Za-z_]\w*(?=\()/,
  number: NUMBER,
};

// The first rule that matches names the token's class.
const LANGUAGES = {
  shader: SHADER,
  json: { call: /"(?:[^"\\]|\\.)*"(?=:)/, string: /"(?:[^"\\]|\\.)*"/, keyword: /\b(?:true|false|null)\b/, number: NUMBER },
  ast: { keyword: /^ *[a-z_]+/, attribute: /@\w+|\b\w+(?==)/, type: TYPE, number: NUMBER },
};

/** @param {string} text @param {Record<string, RegExp>} rules */
function highlight(text, rules) {
  const classNames = Object.keys(rules);
  const pattern = new RegExp(Object.values(rules).map(({ source }) => `(${source})`).join('|'), 'gm');
  const fragment = document.createDocumentFragment();
  let end = 0;
  for (const match of text.matchAll(pattern)) {
    const className = classNames[match.slice(1).findIndex(Boolean)];
    fragment.append(text.slice(end, match.index), element('span', { className }, match[0]));
    end = match.index + match[0].length;
  }
  fragment.append(text.slice(end));
  return fragment;
}

/**
 * @param {HTMLElement} container
 * @param {string} text
 * @param {keyof typeof LANGUAGES} language
 * @param {number} [markedLine]
 */
export function showCode(container, text, language, markedLine) {
  const numbers = text.trimEnd().split('\n').map((_, index) => `${index + 1}\n`);
  const gutter = markedLine
    ? numbers.map((number, index) => (index + 1 === markedLine ? element('mark', {}, number) : number))
    : [numbers.join('')];
  container.replaceChildren(
    element('pre', { className: 'gutter', ariaHidden: 'true' }, ...gutter),
    element('pre', { className: 'text' }, text.length > HIGHLIGHT_LIMIT ? text : highlight(text, LANGUAGES[language])));
}

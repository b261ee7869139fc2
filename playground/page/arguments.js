// Options as a command line spells them: the one form in which the page keeps them.
/** @import { OptionInfo } from 'spirv2wgsl' */
import { built } from './built.js';

/** @typedef {{ name: string, value?: string }} Argument `name` has its dashes: `--flip-y`, `-D`. */
/** @typedef {{ message: string, option?: string }} Mistake */

/** The library's options, and the two of the command that make sense in a page. @type {OptionInfo[]} */
const OPTIONS = [
  ...built.optionTable.map((option) => ({ ...option, name: `--${option.name}` })),
  { key: 'defines', name: '-D', argument: 'NAME[=VALUE]', help: 'define a GLSL macro' },
  { key: 'link', name: '--link', help: 'translate the stages as one pipeline' },
];

// Of the others, the last value counts.
const REPEATABLE = new Set(['--allow', '--array-size', '--bind', '--constant', '--entry-point', '--feature', '--limit',
  '--push-constants', '--sampler-mapping', '--skip-pass', '--storage-format', '--texture', '-D']);

export const optionNames = OPTIONS.map(({ name }) => name);

/** @param {string} name */
export const optionNamed = (name) => OPTIONS.find((option) => option.name === name);

/** Splits at spaces outside quotes. A quote that is still open ends with the text. @param {string} text */
export function splitWords(text) {
  return (text.match(/(?:[^\s'"]|'[^']*'?|"[^"]*"?)+/g) ?? []).map((word) => word.replace(/'([^']*)'?|"([^"]*)"?/g, '$1$2'));
}

/** @param {string} word */
export const quote = (word) => (/^[^\s'"]+$/.test(word) ? word : `'${word.replaceAll("'", `'"'"'`)}'`);

/** Keeps what it does not know, so that the form never drops what was typed. @param {string[]} words */
export function groupWords(words) {
  /** @type {Argument[]} */
  const list = [];
  for (let index = 0; index < words.length; index++) {
    const [, name = words[index], joined] = words[index].match(/^(--[^=]+(?==)|-D(?=.))=?(.*)$/s) ?? [];
    const takesNext = joined === undefined && optionNamed(name)?.argument && !words[index + 1]?.startsWith('--');
    list.push({ name, value: takesNext ? words[++index] : joined });
  }
  return list;
}

/** @param {string} line */
export const parseLine = (line) => groupWords(splitWords(line));

/** @param {Argument} argument */
export function spell({ name, value }) {
  if (value === undefined) return quote(name);
  return `${quote(name)}${optionNamed(name)?.argument ? ' ' : '='}${quote(value)}`;
}

/** @param {Argument[]} list */
export const formatLine = (list) => list.map(spell).join(' ');

/** Appends arguments, and drops the earlier ones that they repeat or overrule. @param {string} line @param {Argument[]} added */
export function withArguments(line, added) {
  const isOverruled = (/** @type {Argument} */ old) =>
    added.some(({ name, value }) => name === old.name && (value === old.value || !REPEATABLE.has(name)));
  return formatLine([...parseLine(line).filter((old) => !isOverruled(old)), ...added]);
}

/** What is wrong with an argument's form. The library judges its value. @param {Argument} argument @returns {Mistake[]} */
export function mistakesIn({ name, value }) {
  const option = optionNamed(name);
  if (!option) {
    const meant = OPTIONS.find(({ key }) => key.toLowerCase() === name.replaceAll('-', '').toLowerCase());
    return [{ message: `there is no option ${name}${meant ? `; write ${meant.name}` : ''}` }];
  }
  if (option.argument && !value) return [{ option: name, message: `${name} needs a value: ${option.argument}` }];
  if (!option.argument && value !== undefined) return [{ option: name, message: `${name} takes no value` }];
  return [];
}

/** The options as the package takes them, and the macros. @param {Argument[]} list Free of mistakes. */
export function toSettings(list) {
  /** @type {Record<string, any>} */
  const options = {};
  /** @type {Record<string, string>} */
  const defines = {};
  for (const { name, value } of list) {
    const key = optionNamed(name)?.key ?? name;
    if (name === '-D') {
      const [macro, ...text] = String(value).split('=');
      defines[macro] = text.join('=');
    } else if (name !== '--link') {
      options[key] = REPEATABLE.has(name) ? [...options[key] ?? [], value] : value ?? true;
    }
  }
  return { options, defines };
}

// Finds the cases, and reads the settings in their comments.
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

export const CASES = fileURLToPath(new URL('../cases', import.meta.url));
const DEFAULTS = {
  options: '',
  also: '',
  topology: 'triangle-list',
  stages: 'linked',
  validation: 'on',
  target: 'vulkan1.1',
  driver: '',
  naga: '',
  inputs: 'real',
  samples: '1',
  instructions: '',
  constants: '',
};
const TEXTS = ['has', 'lacks', 'reads'];
const CHOICES = {
  driver: ['', 'lavapipe'],
  naga: ['', 'swiftShader'],
  inputs: ['real', 'whole'],
  samples: ['1', '4'],
  instructions: ['', 'new'],
  stages: ['linked', 'apart'],
  validation: ['on', 'off'],
  topology: ['point-list', 'line-list', 'line-strip', 'triangle-list', 'triangle-strip'],
};

function readCase(file) {
  const name = path.basename(file),
    source = fs.readFileSync(file, 'utf8');
  const settings = { ...DEFAULTS, ...Object.fromEntries(TEXTS.map((key) => [key, []])) };
  for (const [, key, value] of source.matchAll(/^(?:\/\/|;) ([a-z]+): (.*)$/gm)) {
    if (TEXTS.includes(key)) settings[key].push(value);
    else if (!(key in DEFAULTS) || CHOICES[key]?.includes(value) === false)
      throw new Error(`${name}: unknown setting "${key}: ${value}"`);
    else settings[key] = key === 'options' ? `${settings.options} ${value}` : value;
  }
  const words = (text) => text.split(' ').filter(Boolean);
  const lists = Object.fromEntries(['options', 'also', 'constants'].map((key) => [key, words(settings[key])]));
  return { ...settings, ...lists, name, file, source };
}

/** @param {RegExp} pattern For the names. @param {string[]} [folders] */
export function findCases(pattern, folders = [CASES]) {
  const files = folders.flatMap((folder) =>
    fs
      .readdirSync(folder)
      .filter((name) => pattern.test(name))
      .sort()
      .map((name) => path.join(folder, name)),
  );
  if (!files.length) throw new Error(`no case matches ${pattern}`);
  return files.map(readCase);
}

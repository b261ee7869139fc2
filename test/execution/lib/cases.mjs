// Finds the cases, and reads the settings in their comments.
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

const FOLDER = fileURLToPath(new URL('../cases', import.meta.url));
const DEFAULTS = {
  options: '',
  target: 'vulkan1.1',
  driver: '',
  naga: '',
  inputs: 'real',
  samples: '1',
  constants: '',
  has: '',
  lacks: '',
};
const CHOICES = { driver: ['', 'lavapipe'], naga: ['', 'swiftShader'], inputs: ['real', 'whole'], samples: ['1', '4'] };

function readCase(name) {
  const file = path.join(FOLDER, name),
    source = fs.readFileSync(file, 'utf8');
  const settings = { ...DEFAULTS };
  for (const [, key, value] of source.matchAll(/^(?:\/\/|;) ([a-z]+): (.*)$/gm)) {
    if (!(key in DEFAULTS) || CHOICES[key]?.includes(value) === false)
      throw new Error(`${name}: unknown setting "${key}: ${value}"`);
    settings[key] = key === 'options' ? `${settings.options} ${value}` : value;
  }
  const words = (text) => text.split(' ').filter(Boolean);
  return { ...settings, name, file, source, options: words(settings.options), constants: words(settings.constants) };
}

export function findCases(pattern) {
  const names = fs
    .readdirSync(FOLDER)
    .filter((name) => pattern.test(name))
    .sort();
  if (!names.length) throw new Error(`no case matches ${pattern}`);
  return names.map(readCase);
}

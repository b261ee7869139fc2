// The examples, and the text that a new file starts with.
/** @import { ShaderFile } from './files.js' */
/** @import { Workspace } from './workspace.js' */
import { built } from './built.js';
import { haveSameContents } from './files.js';
import { restore } from './workspace-format.js';

const TEMPLATES = {
  vert: 'layout(location = 0) in vec3 position;\n\nvoid main() {\n  gl_Position = vec4(position, 1.0);\n}\n',
  frag: 'layout(location = 0) out vec4 color;\n\nvoid main() {\n  color = vec4(1.0, 0.5, 0.0, 1.0);\n}\n',
  comp: 'layout(local_size_x = 64) in;\nlayout(binding = 0) buffer Data {\n  float values[];\n};\n\nvoid main() {\n  values[gl_GlobalInvocationID.x] *= 2.0;\n}\n',
};

/** @param {string} name */
export function templateFor(name) {
  const body = Object.entries(TEMPLATES).find(([stage]) => name.toLowerCase().endsWith(`.${stage}`))?.[1];
  return body ? `#version 450\n\n${body}` : '';
}

/** @param {number} index */
export const openExample = (index) => restore(built.examples[index].workspace);

const originals = built.examples.map((_, index) => openExample(index).files);

/** The index of the example that has these contents, or -1. @param {ShaderFile} file */
export const exampleOf = (file) => originals.findIndex((files) => files.some((original) => haveSameContents(original, file)));

/** Whether it has anything but the examples' files, untouched. @param {Workspace} workspace */
export const holdsWork = ({ files }) =>
  files.some((file) => !originals[exampleOf(file)]?.some(({ name }) => name === file.name));

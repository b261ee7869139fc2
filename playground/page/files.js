// What the page knows of one file, and how it reads one from the disk.

/**
 * @typedef {object} ShaderFile
 * @property {string} name Unique in its workspace.
 * @property {string | Uint8Array} contents GLSL, or SPIR-V.
 * @property {string} options As on a command line.
 * @property {boolean} isLinked
 */

// The library's own limit for an input.
const MOST_BYTES = 16 << 20;
const MAGIC_NUMBERS = ['3,2,35,7', '7,35,2,3'];

/** @param {string} name @param {ShaderFile['contents']} contents @returns {ShaderFile} */
export const newFile = (name, contents) => ({ name, contents, options: '', isLinked: false });

/** Any other file is there to be included. @param {Pick<ShaderFile, 'name' | 'contents'>} file */
export const isShader = ({ name, contents }) =>
  typeof contents !== 'string' || /\.(vert|frag|comp)(\.glsl)?$/i.test(name) || /^[ \t]*#[ \t]*version\b/m.test(contents);

/** @param {ShaderFile} first @param {ShaderFile} second */
export function haveSameContents({ contents: first }, { contents: second }) {
  if (typeof first === 'string' || typeof second === 'string') return first === second;
  return first.length === second.length && first.every((byte, index) => byte === second[index]);
}

/** @param {string} path */
const partsOf = (path) => path.split(/[\\/]/).filter((part) => part && part !== '.');

/**
 * Looks beside the includer, then from the top. A browser gives a file without its folder, so the bare name comes last.
 * @template {{ name: string }} Named
 * @param {Named[]} files @param {string} request @param {string} includer
 */
export function findInclude(files, request, includer) {
  const beside = partsOf(includer).slice(0, -1);
  for (const part of partsOf(request)) {
    if (part === '..') beside.pop();
    else beside.push(part);
  }
  return [beside.join('/'), partsOf(request).join('/'), beside.at(-1)]
    .map((path) => files.find(({ name }) => name === path)).find(Boolean);
}

/** @param {File} file */
export async function readFile(file) {
  const { name, size } = file;
  if (size > MOST_BYTES) throw new Error(`${name} was not added: it is larger than 16 MiB.`);
  const bytes = new Uint8Array(await file.arrayBuffer().catch(() => {
    throw new Error(`${name} was not added: it cannot be read. Is it a folder?`);
  }));
  if (MAGIC_NUMBERS.includes(bytes.subarray(0, 4).join()) || /\.(spv|spirv)$/i.test(name)) return newFile(name, bytes);
  if (/\.(hlsl|slang|spvasm|wgsl)$/i.test(name)) {
    throw new Error(`${name} was not added: the playground reads GLSL and SPIR-V binaries. Compile it, and add the .spv file.`);
  }
  if (bytes.includes(0)) throw new Error(`${name} was not added: it is neither SPIR-V nor UTF-8 text. If it is UTF-16, save it as UTF-8.`);
  return newFile(name, new TextDecoder().decode(bytes).replace(/\r\n?/g, '\n'));
}

// A workspace as JSON, and as the fragment of a link. People keep links, so version 1 must always open.
import { Workspace } from './workspace.js';

/** @typedef {{ name: string, source?: string, spirv?: string, options?: string, link?: boolean }} StoredFile */
/** @typedef {{ files: StoredFile[], picked?: string, shown?: string }} StoredWorkspace */

const PREFIX = '#v1.';
// A short link could otherwise unpack to gigabytes.
const MOST_UNPACKED_BYTES = 32 << 20;

/** @param {Uint8Array} bytes */
const toBase64 = (bytes) => btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));
/** @param {string} text */
const fromBase64 = (text) => Uint8Array.from(atob(text), (character) => character.charCodeAt(0));

/** A workspace is stored after every edit, and its binaries do not change. @type {WeakMap<Uint8Array, string>} */
const encoded = new WeakMap();

/** @param {string | Uint8Array} contents */
function storeContents(contents) {
  if (typeof contents === 'string') return { source: contents };
  if (!encoded.has(contents)) encoded.set(contents, toBase64(contents));
  return { spirv: encoded.get(contents) };
}

/** @param {Workspace} workspace @returns {StoredWorkspace} */
export const store = ({ files, picked, shown }) => ({
  files: files.map(({ name, contents, options, isLinked }) => ({ name, ...storeContents(contents), options, link: isLinked })),
  picked: picked?.name,
  shown: shown?.name,
});

/** Throws unless it is given a stored workspace. @param {StoredWorkspace} stored */
export function restore({ files, picked = '', shown = '' }) {
  const workspace = new Workspace();
  for (const { name, source, spirv, options = '', link } of files) {
    if (![name, source ?? spirv, options].every((text) => typeof text === 'string')) throw new TypeError('not a stored file');
    workspace.add({ name, contents: source ?? fromBase64(String(spirv)), options, isLinked: link === true });
  }
  workspace.show(workspace.named(picked));
  workspace.show(workspace.named(shown) ?? workspace.picked ?? workspace.files[0]);
  return workspace;
}

/** Gzip's checksum is what tells a damaged link. Gives nothing if no link could hold it. @param {string} json */
export async function toFragment(json) {
  // Browsers stop at 1 to 2 MB of address.
  const MOST_PACKED_BYTES = 700_000;
  const unpacked = new Blob([json]);
  if (unpacked.size > MOST_UNPACKED_BYTES) return '';
  const packed = new Uint8Array(await new Response(unpacked.stream().pipeThrough(new CompressionStream('gzip'))).arrayBuffer());
  if (packed.length > MOST_PACKED_BYTES) return '';
  return PREFIX + toBase64(packed).replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
}

function sizeGuard() {
  let size = 0;
  return new TransformStream({
    transform(chunk, controller) {
      size += chunk.length;
      if (size > MOST_UNPACKED_BYTES) throw new RangeError('too large');
      controller.enqueue(chunk);
    },
  });
}

/** @param {string} fragment */
export async function fromFragment(fragment) {
  if (/^#v(?!1\.)\d+\./.test(fragment)) throw new Error('This link was made by a newer playground, and cannot be opened here.');
  try {
    const packed = fromBase64(fragment.slice(PREFIX.length).replaceAll('-', '+').replaceAll('_', '/'));
    const unpacked = new Blob([packed]).stream().pipeThrough(new DecompressionStream('gzip')).pipeThrough(sizeGuard());
    return restore(await new Response(unpacked).json());
  } catch {
    throw new Error('This link is damaged, and was not opened. It may have been cut short when it was copied.');
  }
}

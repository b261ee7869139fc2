// Makes the value of one import, whatever the bundler.
/** @import { Shader } from './index.js' */
/** @import { Problem } from './messages.js' */
/** @import { Settings } from './settings.js' */
import path from 'node:path';
import { saveDeclarations } from './declarations.js';
import { isJson } from './detect.js';
import { FileError, Files } from './files.js';
import { importProject } from './project.js';
import { loadTranslator } from './settings.js';
import { isWorthTelling, shaderOf } from './results.js';

/** @typedef {{ value?: Shader | { pipelines: Record<string, Shader> }, problems: Problem[] }} Imported Without a value after an error. */

/**
 * @param {string} file
 * @param {Files} files
 * @param {Settings} settings
 * @returns {Promise<Imported>}
 */
async function importShader(file, files, { defines, include, options }) {
  const input = files.readShader(file, include);
  const isBinary = input instanceof Uint8Array;
  const { translate } = await loadTranslator(!isBinary);
  const result = translate(isBinary ? input : { ...input, defines }, options);
  return {
    value: result.ok ? shaderOf(result) : undefined,
    problems: result.diagnostics.filter(isWorthTelling).map((diagnostic) => files.locate(diagnostic, file, isBinary)),
  };
}

/**
 * @param {string} id
 * @param {string} root
 * @param {Settings} settings
 * @returns {Promise<Imported & { dependencies: Set<string> }>}
 */
export async function importFile(id, root, settings) {
  const file = path.resolve(id), files = new Files(root);
  const include = settings.include.map((folder) => path.resolve(root, folder));
  try {
    const { value, problems } = await (isJson(file) ? importProject : importShader)(file, files, { ...settings, include });
    const unsaved = value && settings.types ? saveDeclarations(file, value) : [];
    return { value, problems: [...problems, ...unsaved], dependencies: files.dependencies };
  } catch (error) {
    if (!(error instanceof FileError)) throw error;
    return { problems: [{ severity: 'error', message: error.message, file }], dependencies: files.dependencies };
  }
}

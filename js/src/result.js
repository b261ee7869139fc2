// Copies a spirv2wgsl_result into plain objects.
/** @import { Library } from './spirv2wgsl.js' */
import { enumerate, readString, readStruct } from './memory.js';

const DIAGNOSTIC_FIELDS = /** @type {const} */ ({
  status: 'number', code: 'string', message: 'string', input: 'number', word: 'number',
  function: 'string', variable: 'string', file: 'string', line: 'number', column: 'number',
  fix: 'number', fixCount: 'number', guess: 'number',
});

// A C bool is the first byte of its word, and the rest is padding.
const BOOL_MASK = 0xff;

/** @param {Library} library @param {number} pointer */
function readDiagnostic(library, pointer) {
  const { status, fix, fixCount, guess, ...rest } = readStruct(library, pointer, DIAGNOSTIC_FIELDS);
  return {
    severity: status ? 'error' : 'warning',
    ...rest,
    input: rest.input ?? 0,
    ...(fixCount && { fix: Array.from(library.HEAPU32.subarray(fix / 4, fix / 4 + fixCount), (word) => readString(library, word)) }),
    ...((guess & BOOL_MASK) && { guess: true }),
  };
}

/** @param {Library} library @param {number} result */
function readOutputs(library, result) {
  const [wgsl, reflectionJson, ast, sourceMap] =
    [library._spirv2wgsl_result_wgsl, library._spirv2wgsl_result_reflection_json, library._spirv2wgsl_result_ast,
      library._spirv2wgsl_result_source_map]
      .map((output) => output(result))
      .map((pointer) => (pointer ? readString(library, pointer) : undefined));
  return {
    ...(wgsl !== undefined && { wgsl }),
    ...(reflectionJson !== undefined && { reflection: JSON.parse(reflectionJson), reflectionJson }),
    ...(ast !== undefined && { ast }),
    ...(sourceMap !== undefined && { sourceMap: JSON.parse(sourceMap) }),
  };
}

/** @param {Library} library @param {number} result */
export function readResult(library, result) {
  const diagnostics = enumerate((index) => library._spirv2wgsl_result_diagnostic(result, index))
    .map((pointer) => readDiagnostic(library, pointer));
  if (library._spirv2wgsl_result_status(result) !== 0) return { ok: false, diagnostics };
  const stages = enumerate((index) => library._spirv2wgsl_result_stage(result, index)).map((stage) => readOutputs(library, stage));
  return { ok: true, diagnostics, ...(stages.length ? { stages } : readOutputs(library, result)) };
}

/**
 * The diagnostics that are about an option that matched nothing.
 * @param {Library} library
 * @param {number} result
 * @returns {{ index: number, option: string, distance: number }[]}
 */
export function readUnmatched(library, result) {
  return enumerate((index) => library._spirv2wgsl_result_diagnostic(result, index)).flatMap((pointer, index) => {
    const { option, distance = 0 } = readStruct(library, pointer, { ...DIAGNOSTIC_FIELDS, option: 'string', distance: 'number' });
    return option ? [{ index, option, distance }] : [];
  });
}

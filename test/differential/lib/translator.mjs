// Runs the translator under test, through its command line only.
import path from 'node:path';
import { execute, root } from './tools.mjs';
import { Different, NotJudged } from './verdicts.mjs';

export const REFUSED = 'the translator refuses it';

export const defaultTranslator = () => process.env.SPIRV2WGSL || path.join(root, 'build/spirv2wgsl');

async function output(translator, parameters) {
  const { status, output, errors } = await execute(translator, parameters);
  const firstLine = errors.split('\n')[0];
  if (status === 1) throw new NotJudged(REFUSED, firstLine.replace(/^.*?error: /, ''));
  if (status !== 0) throw new Different(`the translator ended with ${status} ${firstLine}`);
  return output.toString();
}

// Two runs that print, since a wrapper that alters the WGSL need then know nothing of output files.
export async function translate(translator, parameters) {
  const code = await output(translator, parameters);
  const json = await output(translator, ['--emit', 'reflection', ...parameters]);
  try {
    return { code, reflection: JSON.parse(json) };
  } catch (error) {
    throw new Different(`the reflection is not JSON: ${error.message}`);
  }
}

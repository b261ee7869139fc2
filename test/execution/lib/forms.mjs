// Builds the SPIR-V of a case: the forms that are translated, and the module that Vulkan runs.
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { execute } from '../../differential/lib/tools.mjs';
import { NotJudged } from '../../differential/lib/verdicts.mjs';
import { hasUntypedPointers, withRawWords } from './untyped.mjs';

const INCLUDES = fileURLToPath(new URL('../include', import.meta.url));
const LAYOUT = '--scalar-block-layout';

async function tool(command, parameters, input) {
  const { status, output, errors } = await execute(command, parameters, input);
  if (status !== 0) throw new NotJudged(`${command} fails`, `${output}${errors}`.trim());
}

// The assembler has no preprocessor of its own.
const preprocess = (source, macros) =>
  source
    .replace(/^; #if(n?)def (\w+)$(.*?)(?:^; #else$(.*?))?^; #endif$/gms, (_, not, name, then, otherwise = '') =>
      macros.includes(`-D${name}`) === !not ? then : otherwise,
    )
    .replace(/^; #include "(.*)"$/gm, (_, name) => fs.readFileSync(path.join(INCLUDES, name), 'utf8'));

async function compile({ file, source, target }, output, macros = []) {
  const common = ['--target-env', target, '-o', output];
  if (file.endsWith('.spvasm')) await tool('spirv-as', [...common, '-'], withRawWords(preprocess(source, macros)));
  else await tool('glslangValidator', [...common, '--quiet', `-I${INCLUDES}`, ...macros, file]);
  return output;
}

// The optimizer validates its input, so a case cannot be invalid unnoticed.
async function buildStage(each, stem, flags) {
  const compiled = await compile(each, `${stem}.spv`, flags);
  const derive = async (label, passes, options = []) => {
    if (each.instructions === 'new' || hasUntypedPointers(each.source))
      return { label, file: compiled, options: [...each.options, ...options] };
    const file = `${stem}.${label}.spv`;
    const checks = each.validation === 'off' ? '--skip-validation' : LAYOUT;
    await tool('spirv-opt', [`--target-env=${each.target}`, checks, ...passes, compiled, '-o', file]);
    return { label, file, options: [...each.options, ...options] };
  };
  return {
    original: /^(; )?#ifn?def REFERENCE$/m.test(each.source)
      ? await compile(each, `${stem}.reference`, [...flags, '-DREFERENCE'])
      : compiled,
    forms: [
      { label: 'compiled', file: compiled, options: each.options },
      await derive('optimized', ['-O', '--preserve-bindings', '--preserve-spec-constants']),
      await derive('minified', ['--strip-debug'], ['--minify']),
      await derive('literal', [], ['--no-optimize']),
      ...(each.also.length ? [await derive('also', [], each.also)] : []),
    ],
  };
}

// Resolves to { original, forms }. For linked stages, those are the fragment stage's, and `vertex` has the other's.
export async function buildForms(each, folder) {
  const stem = path.join(folder, each.name);
  if (!each.name.endsWith('.glsl')) return buildStage(each, stem, []);
  return {
    ...(await buildStage(each, `${stem}.frag`, ['-S', 'frag'])),
    vertex: await buildStage(each, `${stem}.vert`, ['-S', 'vert', '-DVERTEX']),
  };
}

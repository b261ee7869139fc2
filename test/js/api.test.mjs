// The package's interface, as a caller sees it.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { test } from 'node:test';
import vm from 'node:vm';
import { gzipSync } from 'node:zlib';
import { createTranslator } from '../../js/dist/node.js';
import { compile, exampleFile, inRepository, writeFile } from './lib/files.mjs';

const { translate, link, optionTable } = await createTranslator();
const [lighting, vertex, fragment, stars] =
  ['lighting.frag', 'sprite.vert', 'sprite.frag', 'stars.vert'].map((name) => fs.readFileSync(exampleFile(name)));
const wasm = fs.readFileSync(inRepository('js/dist/spirv2wgsl.wasm'));

async function translatorWithMemory(context) {
  const instantiate = context.mock.method(WebAssembly, 'instantiate');
  const translator = await createTranslator();
  const { exports } = await instantiate.mock.calls[0].result;
  return { translator, memory: Object.values(exports).find((value) => value instanceof WebAssembly.Memory) };
}

test('the .wasm is at most 170 KiB gzipped', (context) => {
  const size = gzipSync(wasm).length;
  context.diagnostic(`${wasm.length} bytes, ${size} gzipped`);
  assert.ok(size <= 170 * 1024, `${size} bytes`);
});

test('WGSL and reflection come by default, and otherwise what `emit` names', () => {
  const result = translate(lighting);
  assert.deepEqual(Object.keys(result), ['ok', 'diagnostics', 'wgsl', 'reflection', 'reflectionJson']);
  assert.match(result.wgsl, /fn attenuation\(/);
  assert.deepEqual(result.reflection.bindGroups[0].entries.map(({ binding }) => binding), [0, 1, 501]);
  assert.deepEqual(Object.keys(translate(lighting, { emit: 'ast' })), ['ok', 'diagnostics', 'ast']);
  assert.deepEqual(Object.keys(translate(lighting, { emit: ['ast', 'wgsl'] })), ['ok', 'diagnostics', 'wgsl', 'ast']);
});

test('any buffer or view will do', () => {
  const padded = Uint8Array.of(9, ...lighting, 9);
  const { buffer } = Uint8Array.from(lighting);
  const foreign = vm.runInNewContext('Uint8Array.from(bytes).buffer', { bytes: lighting });
  const swapped = Buffer.from(lighting).swap32();
  for (const spirv of [buffer, foreign, swapped, new Uint32Array(buffer), padded.subarray(1, -1), new DataView(padded.buffer, 1, lighting.length)]) {
    assert.equal(translate(spirv).wgsl, translate(lighting).wgsl);
  }
});

test('an array repeats an option, and false or undefined leaves it off', () => {
  const { reflection } = translate(lighting, { bind: ['scene=2:7', '0:1.sampler=3:1'] });
  assert.deepEqual(reflection.entryPoints[0].bindings, [{ group: 0, binding: 1 }, { group: 2, binding: 7 }, { group: 3, binding: 1 }]);
  assert.deepEqual(translate(vertex, { flipY: false, minify: undefined, emit: undefined, allow: [] }), translate(vertex));
  assert.notEqual(translate(vertex, { flipY: true }).wgsl, translate(vertex).wgsl);
});

test('the option table is there to list', () => {
  assert.deepEqual(Object.keys(optionTable.find(({ name }) => name === 'flip-y')), ['key', 'name', 'help']);
  assert.deepEqual(optionTable.find(({ key }) => key === 'emit').choices, ['wgsl', 'reflection', 'ast', 'source-map']);
});

test('a refusal has its code and source line, and no outputs', () => {
  const { diagnostics: [{ code, message, file, line, input }], ...rest } = translate(stars);
  assert.deepEqual({ ...rest, code, file, line, input }, { ok: false, code: 'needs-option', file: 'stars.vert', line: 13, input: 0 });
  assert.match(message, /point-size/);
  assert.deepEqual(translate(stars, { allow: 'point-size' }).reflection.approximations, ['point-size']);
});

test('a refusal has the arguments that mend it', () => {
  const [{ severity, fix, guess }] = translate(stars).diagnostics;
  assert.deepEqual({ severity, fix, guess }, { severity: 'error', fix: ['--points', 'quads'], guess: undefined });
  const image = fs.readFileSync(compile(writeFile('a.comp', `#version 450
    layout(binding = 2) writeonly uniform image2D picture;
    void main() { imageStore(picture, ivec2(0), vec4(1)); }`)));
  const [format] = translate(image).diagnostics;
  assert.deepEqual([format.fix[0], format.guess], ['--storage-format', true]);
  assert.ok(translate(image, { storageFormat: format.fix[1] }).ok);
});

test('a translation may have warnings', () => {
  const { ok, wgsl, diagnostics } = translate(lighting, { bind: 'scena=2:7' });
  assert.deepEqual([ok, wgsl], [true, translate(lighting).wgsl]);
  assert.deepEqual(diagnostics.map(({ severity, code }) => [severity, code]), [['warning', 'unmatched-option']]);
  assert.match(diagnostics[0].message, /scene/);
  assert.deepEqual(translate(lighting).diagnostics, []);
});

test('the translator survives overflows of the JavaScript stack', async (context) => {
  const { translator, memory } = await translatorWithMemory(context);
  const expected = translator.translate(lighting);
  const size = memory.buffer.byteLength;
  let overflows = 0;
  // On the way back up each level has a little more room, so the overflow visits every depth of the library.
  function descend() {
    try {
      return descend();
    } catch {
      overflows++;
      return translator.translate(lighting);
    }
  }
  for (let round = 0; round < 20; round++) assert.deepEqual(descend(), expected);
  assert.ok(overflows > 100, `${overflows} overflows`);
  assert.deepEqual(translator.translate(lighting), expected);
  assert.equal(memory.buffer.byteLength, size);
});

test('bytes that are not a module are refused', () => {
  for (const bytes of [new ArrayBuffer(0), Buffer.from('#version 450\n'), lighting.subarray(0, 400)]) {
    assert.equal(translate(bytes).diagnostics[0].code, 'invalid-input');
  }
  assert.equal(translate(Buffer.concat([lighting], 17 << 20)).diagnostics[0].code, 'over-limit');
  assert.ok(translate(lighting).ok, 'it still works once its memory has grown');
});

test('wrong arguments throw', () => {
  for (const [call, message] of [
    [() => translate('shader.spv'), /expected a SPIR-V binary/],
    [() => link(vertex), /expected an array/],
    [() => link([vertex, null]), /expected a SPIR-V binary/],
    [() => translate(vertex, 'flipY'), /options in an object/],
    [() => translate(vertex, { 'flip-y': true }), /no option flip-y; .*flipY/],
    [() => translate(vertex, { flipY: 'yes' }), /flipY: expected true or false/],
    [() => translate(vertex, { constant: { 0: 1 } }), /constant: expected a string/],
    [() => translate(vertex, { entryPoint: 'main\0other' }), /NUL/],
    [() => translate(vertex, { samplerBindings: '3n' }), /samplerBindings: "3n": expected \+N/],
  ]) assert.throws(call, { name: 'TypeError', message });
});

test('linking gives one module or one a stage, and names the input at fault', () => {
  const stagesOf = ({ reflection }) => reflection.entryPoints.map(({ stage }) => stage);
  const linked = link([vertex, fragment]);
  assert.deepEqual(stagesOf(linked), ['vertex', 'fragment']);
  assert.equal(linked.reflection.bindGroups[0].entries.at(-1).visibility, 3);
  assert.deepEqual(link([vertex, fragment], { splitStages: true }).stages.map(stagesOf), [['vertex'], ['fragment']]);
  assert.equal(link([fragment, stars]).diagnostics[0].input, 1);
  assert.equal(link([]).diagnostics[0].code, 'invalid-input');
});

test('the caller may bring the .wasm', async () => {
  for (const source of [wasm, await WebAssembly.compile(wasm)]) assert.ok((await createTranslator(source)).translate(lighting).ok);
  await assert.rejects(createTranslator(lighting), WebAssembly.CompileError);
});

test('calls leak no memory, however they end', async (context) => {
  const { translator, memory } = await translatorWithMemory(context);
  const size = memory.buffer.byteLength;
  const bind = `${'long_name'.repeat(1000)}=0:0`;
  for (let round = 0; round < 1000; round++) {
    translator.link([vertex, fragment], { splitStages: true });
    translator.translate(stars, { bind });
  }
  // Apart from the others, whose leaks the recovery from an exception would hide.
  for (let round = 0; round < 1000; round++) assert.throws(() => translator.translate(lighting, { bind: [bind, '?'] }));
  assert.equal(memory.buffer.byteLength, size);
});

// spirv2wgsl/glsl: its inputs, its errors, and its download.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { createTranslator } from '../../js/dist/glsl/node.js';
import { asOnWindows, fragment, newApplication, VERTEX } from './lib/application.mjs';
import { startSite } from './lib/browser.mjs';
import { inRepository } from './lib/files.mjs';

const { translate, link, project, compile } = await createTranslator();
const frag = (value, declarations, rest) => ({ name: 'a.frag', source: fragment(value, declarations), ...rest });
const vert = { name: 'a.vert', source: VERTEX };
const places = ({ diagnostics }) => diagnostics.map(({ severity, code, input, file, line }) => [severity, code, input, file, line].join(' '));
// glslang's walks of the tree recurse once for each term.
const TOO_DEEP = fragment(`x${' + x'.repeat(100000)}`, 'layout(location = 0) in float x;');

test('all that the import adds to the download is at most 450 KiB gzipped', (context) => {
  const sizeOf = (...parts) => gzipSync(fs.readFileSync(inRepository('js/dist', ...parts))).length / 1024;
  const files = fs.readdirSync(inRepository('js/dist/glsl')).filter((name) => /\.(js|wasm)$/.test(name));
  const size = files.reduce((sum, name) => sum + sizeOf('glsl', name), 0);
  context.diagnostic(`${size.toFixed(0)} KiB gzipped, beside the ${sizeOf('spirv2wgsl.wasm').toFixed(0)} of spirv2wgsl.wasm`);
  assert.ok(files.includes('glslang.wasm') && size <= 450);
});

test('macros', () => {
  const defines = { A: 2, B: '0.5', C: true, 'TWICE(x)': '(2 * x)', OFF: false, UNSET: undefined };
  const { wgsl } = translate(frag('A, B, C, TWICE(4)', '#if defined(OFF) || defined(UNSET)\n#error\n#endif', { defines }));
  assert.match(wgsl, /vec4f\(2\.0, 0\.5, 1\.0, 8\.0\)/);
});

test('each include is asked for once, and is named in errors', () => {
  const questions = [];
  const files = { 'a.h': { name: 'lib/a.h', source: '#include <b.h>' }, 'b.h': '\nconst float b = c;' };
  const include = (...question) => questions.push(question) && files[question[0]];
  const result = compile(frag('b', '#include "a.h"', { include }));
  assert.deepEqual(questions, [['a.h', 'a.frag', false], ['b.h', 'lib/a.h', true]]);
  assert.deepEqual([result.ok, result.includes, places(result)[0]], [false, ['lib/a.h', 'b.h'], 'error invalid-input 0 b.h 2']);

  assert.match(compile(frag('1', '#include "c.h"', { include })).diagnostics[0].message, /no such file.*c\.h/);
  assert.equal(questions.length, 3);
  assert.match(compile(frag('1', '#include "c.h"')).diagnostics[0].message, /no 'include' function/);
});

test('any name survives, with a byte-order mark and CRLF', () => {
  const [name, header] = ['C:\\mes `41 données\\😀.FRAG', 'é: 1: "x".h'];
  const input = (source) => ({
    name, source: asOnWindows(fragment('f(gl_FragCoord.x)', '#include "é.h" // 😀')),
    include: (request) => request === 'é.h' && { name: header, source: asOnWindows(source) },
  });
  const { sourceMap, wgsl } = translate(input('float f(float x) {\n  return sin(x) * cos(x); }'), { emit: ['wgsl', 'source-map'], lineComments: true });
  assert.deepEqual(sourceMap.sources.sort(), [name, header]);
  assert.ok(wgsl.includes(`${header}:2`), wgsl);
  assert.equal(places(translate(input('\n\nwrong;')))[0], `error invalid-input 0 ${header} 3`);
});

test('compile gives the binary that translate uses', () => {
  const { ok, spirv, diagnostics, includes } = compile(vert);
  assert.deepEqual([ok, diagnostics, includes], [true, [], []]);
  assert.deepEqual(translate(spirv), translate(vert));
});

test('link mixes sources and binaries, and tells whose diagnostics are whose', () => {
  const warned = frag('1', '#extension GL_unknown : warn');
  const linked = link([compile(vert).spirv, warned], { splitStages: true });
  assert.deepEqual([linked.stages.length, places(linked)], [2, ['warning source 1 a.frag 2']]);
  assert.deepEqual(places(link([{ ...warned, stage: 'vertex', name: 'w' }, frag('x')])), ['error invalid-input 1 a.frag 5', 'warning source 0 w 2']);
});

test('a project layers its macros, compiles a source once for each set, and outlives a broken pipeline', () => {
  let compilations = 0;
  const shared = frag('A, B, C, D', '#include "x"', { defines: { C: 3, D: 3 }, include: () => `// ${compilations++}` });
  const pipeline = (D) => ({ sets: ['frame'], defines: { B: 2, C: 2 }, stages: [vert, { file: shared, defines: { D } }] });
  const { ok, pipelines: { first, second, third, broken } } = project({
    options: { defines: { A: 1, B: 1 } },
    pipelines: { first: pipeline(4), broken: { stages: [vert, frag('x')] }, second: pipeline(4), third: pipeline(5) },
  });
  assert.deepEqual([ok, compilations, places(broken)], [false, 2, ['error invalid-input 1 a.frag 5']]);
  assert.match(first.wgsl, /vec4f\(1\.0, 2\.0, 3\.0, 4\.0\)/);
  assert.match(third.wgsl, /vec4f\(1\.0, 2\.0, 3\.0, 5\.0\)/);
  assert.equal(second.reflection.bindGroups[0].layout, 'frame');
});

test('wrong arguments throw, and later calls work', () => {
  const including = (include) => frag('1', '#include "x"', { include });
  for (const [input, message] of [
    ['#version 450', /expected GLSL as/], [{ source: '' }, /name: expected/], [{ name: 'a.frag', source: new Uint8Array(1) }, /source: expected/],
    [{ ...vert, stage: 'last' }, /stage: expected/], [{ ...vert, define: {} }, /no key define/],
    [{ ...vert, defines: { A: '1\n#error' } }, /must be one line/], [{ ...vert, defines: { 'A B': 1 } }, /not a macro's name/],
    [{ ...vert, defines: { A: NaN } }, /finite number/], [including(async () => ''), /not a promise/],
    [including(() => compile(vert)), /cannot compile GLSL with the translator that called it/],
  ]) assert.throws(() => translate(input), { name: 'TypeError', message });
  assert.throws(() => translate(frag('x'), { flipX: true }), /no option flipX/);
  const error = new RangeError('from the callback');
  assert.throws(() => translate(including(() => { throw error; })), (thrown) => thrown === error);
  assert.ok(translate(vert).ok);
});

test('text that is too long, or not text, is refused', () => {
  assert.match(translate({ ...vert, source: ' '.repeat(2 ** 24 + 1) }).diagnostics[0].message, /limit of 16 MiB/);
  assert.match(translate({ ...vert, source: Buffer.from(VERTEX, 'utf16le').toString() }).diagnostics[0].message, /UTF-16/);
  assert.match(translate({ name: 'a.glsl', source: VERTEX }).diagnostics[0].message, /set 'stage'/);
});

test('after glslang overflows its stack, runs out of memory or aborts, it gives the same results', () => {
  const before = compile(vert);
  // The last array fills the memory, or is longer than a C++ vector can be.
  const arrays = (length) => fragment('1', `const mat4 m0 = mat4(1);${[1, 2, 3, 4].map((level) =>
    `const mat4 m${level}${`[${length}]`.repeat(level)} = { ${`m${level - 1}, `.repeat(length)} };`).join('\n')}`);
  for (const [source, code] of [[TOO_DEEP, 'over-limit'], [arrays(48), 'out-of-memory'], [arrays(64), 'internal-error']]) {
    assert.deepEqual(places(translate({ name: 'a.frag', source })), [`error ${code} 0 a.frag `]);
    assert.deepEqual(compile(vert), before);
  }
});

test('in Chromium, only this import loads glslang, which outlives an overflow there too', async (context) => {
  const site = await startSite(newApplication({ 'index.html': '' }).root);
  context.after(site.close);
  const { page, problems } = await site.open(), requests = [];
  page.on('request', (request) => requests.push(request.url()));
  const run = (path, inputs) => page.evaluate(async ([url, all]) => {
    const translator = await (await import(url)).createTranslator();
    return all.map((input) => translator.translate(input));
  }, [`/node_modules/spirv2wgsl/dist/${path}`, inputs]);

  await run('web.js', []);
  assert.deepEqual(requests.filter((url) => /glsl|\.wasm/.test(new URL(url).pathname)).map((url) => url.split('/').at(-1)), ['spirv2wgsl.wasm']);
  const inputs = [{ name: 'a.frag', source: TOO_DEEP }, vert];
  assert.deepEqual(await run('glsl/web.js', inputs), inputs.map((input) => translate(input)));
  assert.deepEqual(problems.filter((problem) => !problem.includes('404')), []);
});

// What maps to which line.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import test from 'node:test';
import { BOTH, FRAGMENT_MARKERS, Folder, SHARED_MARKERS, VERTEX_MARKERS, assembly, checkout } from './maps.mjs';

const FRAGMENT = 'shaders/flow.frag', VERTEX = 'shaders/flow.vert';

for (const options of [[], ['--minify'], ['--no-optimize'], ['--line-comments'], ['--minify', '--line-comments']]) {
  test(`statements and calls map to their lines, through includes [${options}]`, (t) => {
    const folder = new Folder(t), output = folder.translate(FRAGMENT, ...options);
    output.checkMarkers(FRAGMENT_MARKERS);
    assert.deepEqual(output.unmapped(), []);
    assert.equal(output.text, folder.run(FRAGMENT, ...options).stdout, 'a map does not change the WGSL');
  });

  test(`linked stages keep their own lines [${options}]`, (t) => {
    const output = new Folder(t).translate('--link', VERTEX, FRAGMENT, ...options);
    output.checkMarkers(FRAGMENT_MARKERS + VERTEX_MARKERS - SHARED_MARKERS);
    assert.deepEqual(output.unmapped(), []);
    assert.equal(output.json.sources.length, 4, 'a shared include is listed once');
  });
}

test('statements without a number of their own map too', (t) => {
  const output = new Folder(t).translate(FRAGMENT);
  for (const [wgsl, glsl] of [
    ['fn twice', 'float twice(float x) {'], ['@fragment', 'void main() {'], ['continue;', 'continue;'], ['break;', 'break;'],
    ['discard;', 'discard;'], ['loop {', '} while (total < 116.0);'], ['switch ', 'switch (mode + 117) {'], ['default {', 'switch (mode + 117) {'],
    ['== 1 {', 'switch (mode + 117) {'], ['} else {', 'if (uv.x > 121.0) {'],
  ]) {
    assert.equal(output.of(wgsl).text, glsl, wgsl);
  }
  assert.equal(output.of('struct Scene'), undefined);
});

test('the calls of a wrapped statement map from their first letter', (t) => {
  const output = new Folder(t).translate(FRAGMENT);
  assert.ok(output.lines.some((line) => /^ +\+ (shade|smoothstep)\(/.test(line)), 'the statement is wrapped');
  for (const call of ['max(uv.x', 'twice(uv.y', 'shade(uv', 'smoothstep(low', 'pow(base']) {
    assert.ok(output.of(call).text.includes(call), call);
  }
});

test('HLSL maps through includes and inlining', (t) => {
  const output = new Folder(t).translate('shaders/tone.frag.hlsl');
  output.checkMarkers(3);
  assert.equal(path.basename(output.of('pow(').file), 'curve.hlsl');
});

test('a #line directive is followed', (t) => {
  const folder = new Folder(t);
  folder.write('a.frag', '#version 450\nlayout(location = 0) out float o;\nvoid main() {\n#line 70 "gén.txt"\no = 1.5;\n}\n');
  const { file, line } = folder.translate('a.frag').of('1.5');
  assert.deepEqual([path.basename(file), line], ['gén.txt', 70]);
});

for (const [flag, instruction] of [['-g', 'OpLine'], ['-gVS', 'DebugLine']]) {
  test(`a binary maps by ${instruction}`, (t) => {
    const folder = new Folder(t);
    folder.spawn('glslangValidator', ['-V', flag, FRAGMENT, '-o', 'a.spv']);
    assert.match(folder.spawn('spirv-dis', ['a.spv']).stdout, new RegExp(instruction));
    const output = folder.translate('a.spv');
    output.checkMarkers(FRAGMENT_MARKERS);
    assert.deepEqual(output.unmapped(), []);
  });
}

test('OpLine gives its column, and OpNoLine ends it', (t) => {
  const folder = new Folder(t);
  folder.write('a.spvasm', assembly('a.glsl', '7 5', null, '2000000 0', '3 900'));
  for (const options of [[], ['--minify']]) {
    const output = folder.translate('a.spvasm', '--no-optimize', ...options);
    const found = ['101', '102', '103', '104'].map((marker) => output.of(marker)).map((at) => at && [at.line, at.column]);
    assert.deepEqual(found, [[7, 4], undefined, [2000000, 0], [3, 899]]);
  }
});

test('columns count UTF-16 units', (t) => {
  const folder = new Folder(t);
  folder.write('a.spvasm', assembly('größe😀😀.glsl', '1 1', '2 1', '3 1'));
  const output = folder.translate('a.spvasm', '--no-optimize', '--minify', '--line-comments');
  const starts = [...output.text.matchAll(/😀\.glsl:(\d) \*\//g)];
  assert.equal(starts.length, 3);
  for (const { 0: comment, 1: line, index } of starts) {
    assert.equal(output.at(0, index + comment.length).line, Number(line));
    assert.notEqual(output.at(0, index + comment.length - 1)?.line, Number(line));
  }
});

test('--line-comments says what the map says, and changes no code', (t) => {
  const folder = new Folder(t), output = folder.translate(FRAGMENT, '--line-comments');
  const comment = / \/\/ (shaders\S+):(\d+)$/gm;
  assert.equal(output.text.replace(comment, ''), folder.run(FRAGMENT).stdout);
  assert.ok(output.text.match(comment).length > 30);
  output.lines.forEach((text, index) => {
    for (const [, file, line] of text.matchAll(comment)) {
      const at = output.at(index, text.search(/[^ }]/) + (/^ *} else if/.test(text) ? 'else '.length : 0));
      assert.deepEqual([at.file, at.line], [folder.path(file), Number(line)], text);
    }
  });
  assert.equal(folder.run(FRAGMENT, '--line-comments', '--minify').stdout.replace(/\/\* \S+ \*\//g, ''),
    folder.run(FRAGMENT, '--minify').stdout);
});

// These go through every pass that makes statements of its own.
test('no statement of the execution cases lacks a position', (t) => {
  const folder = new Folder(t), cases = path.join(checkout, 'test/execution/cases'), groups = new Map();
  for (const name of fs.readdirSync(cases).filter((each) => /\.(comp|frag|vert)$/.test(each))) {
    const text = fs.readFileSync(path.join(cases, name), 'utf8'), options = [...text.matchAll(/^\/\/ options: (.*)/gm)].map((match) => match[1]).join(' ');
    // Some are for a newer Vulkan than the command compiles for.
    if (!/^\/\/ target:/m.test(text)) groups.set(options, [...(groups.get(options) ?? []), path.join(cases, name)]);
  }
  for (const [options, files] of groups) {
    folder.run(...files, ...options.split(' ').filter(Boolean), `-I${cases}/../include`, ...BOTH, '--out-dir', 'out');
  }
  const names = fs.readdirSync(folder.path('out')).filter((name) => name.endsWith('.wgsl'));
  assert.ok(names.length > 100);
  assert.deepEqual(names.flatMap((name) => folder.open(`out/${name}`).unmapped().map((line) => `${name}: ${line}`)), []);
});

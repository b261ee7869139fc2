// The tools that build the package.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { cached } from '../../js/tools/cache.js';
import { findSource } from '../../js/tools/glslang-source.js';
import { newApplication } from './lib/application.mjs';
import { inRepository, newFolder, readText } from './lib/files.mjs';

test('the cache keeps a finished result for each key, and nothing of a failure', () => {
  const home = newFolder();
  process.env.XDG_CACHE_HOME = home;
  const get = (key, text) => readText(cached('thing', key, (folder) => fs.writeFileSync(path.join(folder, 'file'), text)), 'file');
  assert.throws(() => cached('thing', ['ab', 'c'], () => { throw new Error('failed'); }), /failed/);
  assert.deepEqual([get(['ab', 'c'], 'first'), get(['ab', 'c'], 'second'), get(['a', 'bc'], 'third')], ['first', 'first', 'third']);
  assert.equal(fs.readdirSync(path.join(home, 'spirv2wgsl')).length, 2);
});

test('a named source folder is known by its contents', () => {
  const { root, save } = newApplication({ 'glslang/Public/ShaderLang.h': '', 'SPIRV/a.cpp': 'one' });
  const { identity, obtain } = findSource(root);
  assert.deepEqual([findSource(root).identity, obtain()], [identity, root]);
  save('SPIRV/a.cpp', 'two');
  assert.notEqual(findSource(root).identity, identity);
  assert.throws(() => findSource(newFolder()), /has no glslang: set GLSLANG_SOURCE/);
});

test('without Emscripten, the development tools install, and an install from git says what is missing', () => {
  const prepare = (project) => spawnSync(process.execPath, ['js/prepare.js'],
    { cwd: inRepository(), encoding: 'utf8', env: { PATH: newFolder(), npm_command: 'install', npm_config_local_prefix: project } });
  assert.equal(prepare(inRepository()).status, 0);
  assert.match(prepare(newFolder()).stderr, /emcc is missing: install emscripten/);
});

// A folder for one test, in which the Windows command and the native one run. test/windows/run sets the environment.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

export const checkout = fileURLToPath(new URL('../..', import.meta.url));
export const { SPIRV2WGSL: NATIVE, SPIRV2WGSL_EXE: EXE, SPIRV2WGSL_FULL_EXE: FULL_EXE, WINEPREFIX } = process.env;
assert.ok(NATIVE && EXE && FULL_EXE && WINEPREFIX, 'run this through test/windows/run');

/** A compute shader. Widths 10, 13 and 26 put a line feed, a return and Ctrl+Z in it, which text streams change. */
export function binary(width) {
  const input = `OpCapability Shader
    OpMemoryModel Logical GLSL450
    OpEntryPoint GLCompute %main "main"
    OpExecutionMode %main LocalSize ${width} 1 1
    %void = OpTypeVoid
    %function = OpTypeFunction %void
    %main = OpFunction %void None %function
    %entry = OpLabel
    OpReturn
    OpFunctionEnd`;
  return spawnSync('spirv-as', ['--target-env', 'vulkan1.1', '-', '-o', '-'], { input }).stdout;
}

/** Every file below a folder, as text of one character a byte. */
export function tree(folder, below = '') {
  return Object.fromEntries(fs.readdirSync(path.join(folder, below), { withFileTypes: true }).flatMap((entry) => {
    const name = path.join(below, entry.name);
    return entry.isDirectory() ? Object.entries(tree(folder, name)) : [[name, fs.readFileSync(path.join(folder, name), 'latin1')]];
  }));
}

export class Folder {
  constructor(test, files = {}) {
    this.root = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'spirv2wgsl-windows-')));
    test.after(() => fs.rmSync(this.root, { recursive: true }));
    for (const [name, contents] of Object.entries(files)) this.write(name, contents);
  }

  path(name) {
    return path.join(this.root, name);
  }

  /** Wine's drive Z: is the root. */
  windowsPath(name) {
    return `Z:${this.path(name).replaceAll('/', '\\')}`;
  }

  read(name) {
    return fs.readFileSync(this.path(name), 'utf8');
  }

  write(name, contents) {
    fs.mkdirSync(path.dirname(this.path(name)), { recursive: true });
    fs.writeFileSync(this.path(name), contents);
  }

  files(name = '.') {
    return Object.keys(tree(this.path(name))).sort();
  }

  spawn(program, words, input) {
    const { status, stdout, stderr, error } = spawnSync(program, words, { cwd: this.root, input, encoding: 'utf8', maxBuffer: 1 << 28 });
    assert.ifError(error);
    return { status, stdout, stderr };
  }

  /** Expects the exit status, and returns the outcome. */
  run(words, { status = 0, exe = EXE } = {}) {
    const outcome = this.spawn('wine', [exe, ...words]);
    assert.equal(outcome.status, status, `${words.join(' ')}\n${outcome.stderr}`);
    return outcome;
  }

  /** Both commands must give the same status, streams and files below out/. Returns the outcome. */
  compare(words, { exe = EXE, input } = {}) {
    const [native, windows] = [[NATIVE, words], ['wine', [exe, ...words]]].map(([program, all]) => {
      fs.rmSync(this.path('out'), { recursive: true, force: true });
      fs.mkdirSync(this.path('out'));
      return { ...this.spawn(program, all, input), files: tree(this.path('out')) };
    });
    assert.deepEqual(windows, native);
    return windows;
  }
}

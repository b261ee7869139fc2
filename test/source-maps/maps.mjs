// Runs the command on a copy of shaders/, and reads its maps as a debugger would.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { TraceMap, originalPositionFor } from '@jridgewell/trace-mapping';

export const checkout = fileURLToPath(new URL('../..', import.meta.url));
export const command = process.env.SPIRV2WGSL || path.join(checkout, 'build/spirv2wgsl');
export const BOTH = ['--emit', 'wgsl,source-map'];

// Each number of three digits stands on one line of shaders/, so it shows where a piece of WGSL came from.
const MARKER = /(?<![\w.]|binding\()[1-6]\d\d(?!\d)/g;

export class Output {
  constructor(file, mapFile = `${file}.map`) {
    this.text = fs.readFileSync(file, 'utf8');
    this.lines = this.text.split('\n');
    this.json = JSON.parse(fs.readFileSync(mapFile, 'utf8'));
    this.map = new TraceMap(this.json, pathToFileURL(mapFile).href);
  }

  /** Lines count from 0 here. The result has the consumer's `line` and `column`, and the source's `text` there. */
  at(line, column) {
    const found = originalPositionFor(this.map, { line: line + 1, column });
    if (found.source === null) return undefined;
    const file = fileURLToPath(found.source);
    const text = fs.existsSync(file) ? fs.readFileSync(file, 'utf8').split('\n')[found.line - 1].trim() : undefined;
    return { file, line: found.line, column: found.column, text };
  }

  /** Where the first occurrence of a text came from. */
  of(text) {
    const line = this.lines.findIndex((each) => each.includes(text));
    assert.ok(line >= 0, `no '${text}' in:\n${this.text}`);
    return this.at(line, this.lines[line].indexOf(text));
  }

  /** Asserts that there are so many different markers, and that each maps to the line that has it. */
  checkMarkers(count) {
    const seen = new Set();
    this.lines.forEach((text, line) => {
      const code = text.replace(/\/\*.*?\*\/|\/\/.*/g, (comment) => ' '.repeat(comment.length));
      for (const { 0: marker, index } of code.matchAll(MARKER)) {
        assert.match(this.at(line, index)?.text ?? 'nothing', new RegExp(marker), `${marker} in: ${text}`);
        seen.add(marker);
      }
    });
    assert.equal(seen.size, count);
  }

  /** The lines in the bodies of mapped functions that have no position. Our own helpers are not mapped. */
  unmapped() {
    let isMapped = false;
    return this.lines.filter((text, line) => {
      if (/^\S/.test(text) && !text.startsWith(')')) isMapped = text.startsWith('fn ') && Boolean(this.at(line, 0));
      return isMapped && /^ +[^@ ]/.test(text) && !text.endsWith(',') && !this.at(line, text.search(/\S/));
    });
  }
}

export class Folder {
  constructor(test) {
    this.root = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'spirv2wgsl-maps-')));
    test.after(() => fs.rmSync(this.root, { recursive: true }));
    fs.cpSync(path.join(checkout, 'test/source-maps/shaders'), this.path('shaders'), { recursive: true });
  }

  path(name) {
    return path.resolve(this.root, name);
  }

  read(name) {
    return fs.readFileSync(this.path(name), 'utf8');
  }

  write(name, contents) {
    fs.mkdirSync(path.dirname(this.path(name)), { recursive: true });
    fs.writeFileSync(this.path(name), contents);
  }

  spawn(program, words, { status = 0, cwd = '.', input } = {}) {
    const result = spawnSync(program, words, { cwd: this.path(cwd), encoding: 'utf8', input });
    assert.equal(result.status, status, `${program} ${words.join(' ')}\n${result.error ?? result.stderr + result.stdout}`);
    return result;
  }

  run(...words) {
    return this.spawn(command, words);
  }

  open(name) {
    return new Output(this.path(name));
  }

  translate(...words) {
    fs.mkdirSync(this.path('out'), { recursive: true });
    this.run(...words, ...BOTH, '-o', 'out/a.wgsl');
    return this.open('out/a.wgsl');
  }

  /** The command's messages, as objects. */
  messages(...words) {
    const lines = this.run(...words, '--quiet', '--diagnostics-format=json').stderr.split('\n');
    return lines.filter(Boolean).map((line) => JSON.parse(line));
  }
}

/** Of shaders/flow.frag and shaders/flow.vert, with their includes. */
export const FRAGMENT_MARKERS = 38, VERTEX_MARKERS = 5, SHARED_MARKERS = 2;

/** Assembly that stores a marker under each of these OpLine operands, with `%file` named so. */
export function assembly(name, ...positions) {
  return `OpCapability Shader
OpMemoryModel Logical GLSL450
OpEntryPoint Fragment %main "main" %out
OpExecutionMode %main OriginUpperLeft
%file = OpString "${name.replace(/["\\]/g, '\\$&')}"
OpName %out "größe𐐀"
OpDecorate %out Location 0
%void = OpTypeVoid
%type = OpTypeFunction %void
%float = OpTypeFloat 32
%pointer = OpTypePointer Output %float
%out = OpVariable %pointer Output
${positions.map((_, i) => `%c${i} = OpConstant %float ${101 + i}`).join('\n')}
%main = OpFunction %void None %type
%entry = OpLabel
${positions.map((at, i) => `${at ? `OpLine %file ${at}` : 'OpNoLine'}\nOpStore %out %c${i}`).join('\n')}
OpReturn
OpFunctionEnd
`;
}

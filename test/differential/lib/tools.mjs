// Finds, builds or installs what the execution tests need, and runs their batches.
import { execFile, execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('../../..', import.meta.url));
export const cache = path.resolve(process.env.XDG_CACHE_HOME || path.join(os.homedir(), '.cache'), 'spirv2wgsl-tests');
const NATIVE = path.join(root, 'test/differential/native');
const LAVAPIPE_26 = 'mesa-lavapipe=26.2.3';
export const WORKERS = Math.min(8, os.availableParallelism());

// Their messages go to standard error, where they cannot be taken for results.
export const runOrThrow = (command, parameters, options) =>
  execFileSync(command, parameters, { stdio: ['ignore', 2, 2], ...options });

function installedFile(variable, folder, pattern, debianPackage) {
  if (process.env[variable]) return process.env[variable];
  const name = fs.existsSync(folder) && fs.readdirSync(folder).find((file) => pattern.test(file));
  if (!name) throw new Error(`install the Debian package ${debianPackage}, or set ${variable}`);
  return path.join(folder, name);
}

export const spirvGrammarFile = () =>
  installedFile('SPIRV_GRAMMAR', '/usr/include/spirv/unified1', /^spirv\.core\.grammar\.json$/, 'spirv-headers');

const MANIFESTS = {
  lavapipe: ['LAVAPIPE_ICD', '/usr/share/vulkan/icd.d', /^lvp_icd/, 'mesa-vulkan-drivers'],
  swiftShader: ['SWIFTSHADER_ICD', '/usr/lib/chromium', /^vk_swiftshader_icd\.json$/, 'chromium-common'],
};

// The environment in which `driver` is the only Vulkan driver. Lavapipe gets no threads, so that its runs repeat.
// Four lanes and no optimization halve its compile time, and give it SwiftShader's subgroup size.
export function driverEnvironment(driver) {
  if (driver !== 'lavapipe26' && !(driver in MANIFESTS)) throw new Error(`there is no driver named ${driver}`);
  const manifest = driver === 'lavapipe26' ? installLavapipe26() : installedFile(...MANIFESTS[driver]);
  return {
    XDG_RUNTIME_DIR: os.tmpdir(),
    ...process.env,
    VK_ICD_FILENAMES: manifest,
    VK_DRIVER_FILES: manifest,
    LP_NUM_THREADS: '0',
    LP_NATIVE_VECTOR_WIDTH: '128',
    GALLIVM_PERF: 'nopt',
    NODEVICE_SELECT: '1',
    MESA_SHADER_CACHE_DISABLE: 'true',
  };
}

/** @param {string} file Within node_modules. @returns {string} Its path. */
function npmFile(file) {
  const whole = path.join(root, 'node_modules', file);
  if (!fs.existsSync(whole)) {
    console.error('installing the npm packages, with Dawn and Deno');
    runOrThrow('npm', ['ci', '--include=dev', '--ignore-scripts', '--no-audit', '--no-fund'], { cwd: root });
  }
  return whole;
}

export const installDawn = () => npmFile('webgpu/index.js');

/** @returns {string} The program. Its package's launcher would stand between a test and the process that it ends. */
export const installDeno = () =>
  process.env.DENO ||
  npmFile(`@deno/${process.platform}-${process.arch}${process.platform === 'linux' ? '-glibc' : ''}/deno`);

function findLavapipe26() {
  const prefix = path.join(cache, LAVAPIPE_26.replace('=', '-'));
  const manifest = path.join(prefix, `share/vulkan/icd.d/lvp_icd.${os.machine()}.json`);
  if (fs.existsSync(manifest)) return manifest;
  console.error('installing lavapipe 26 with micromamba, for halves on Dawn');
  try {
    runOrThrow('micromamba', [
      'create',
      '--yes',
      '--quiet',
      '--prefix',
      prefix,
      '--channel',
      'conda-forge',
      LAVAPIPE_26,
    ]);
    return manifest;
  } catch (error) {
    const cause = `lavapipe 26 cannot be had: micromamba ${error.code === 'ENOENT' ? 'is not installed' : 'failed'}`;
    if (process.env.REQUIRE_HALVES) throw new Error(cause);
    console.error(`${cause}, and LAVAPIPE_26_ICD is not set. Halves will not run on Dawn.`);
    return '';
  }
}

let lavapipe26 = process.env.LAVAPIPE_26_ICD || undefined;

/** @returns {string} The manifest of the lavapipe that Dawn accepts; empty, with a message, if it cannot be had. */
export const installLavapipe26 = () => (lavapipe26 ??= findLavapipe26());

// Builds a program from files of native/, unless the cache has one from the same sources.
export function nativeProgram(name, sources, libraries) {
  const hash = createHash('sha256');
  for (const file of fs.readdirSync(NATIVE)) hash.update(fs.readFileSync(path.join(NATIVE, file)));
  const program = path.join(cache, `${name}-${hash.digest('hex').slice(0, 12)}`);
  if (!fs.existsSync(program)) {
    console.error(`building the test helper "${name}"`);
    fs.mkdirSync(cache, { recursive: true });
    const temporary = `${program}.${process.pid}`;
    const flags = ['-std=c11', '-O1', '-Wall', '-Wextra', '-o', temporary];
    runOrThrow(
      process.env.CC || 'cc',
      [...flags, ...sources, 'channel.c', ...libraries.map((library) => `-l${library}`)],
      { cwd: NATIVE },
    );
    fs.renameSync(temporary, program);
  }
  return program;
}

/** @type {Map<string, Uint8Array>} */
const nativeShaders = new Map();

/** Compiles a shader of native/. @param {string} name @param {string[]} flags @returns {Uint8Array} */
export function nativeShader(name, flags) {
  const key = [name, ...flags].join(' ');
  if (!nativeShaders.has(key)) {
    const file = path.join(cache, `shader.${process.pid}.spv`);
    runOrThrow('glslangValidator', ['-V', '--quiet', ...flags, '-o', file, name], { cwd: NATIVE });
    nativeShaders.set(key, fs.readFileSync(file));
    fs.rmSync(file);
  }
  return nativeShaders.get(key);
}

// Resolves to { status, output, errors }; the status is a signal's name if one ended the program.
export function execute(command, parameters, input) {
  return new Promise((resolve, reject) => {
    const options = { encoding: 'buffer', timeout: 60_000, killSignal: 'SIGKILL', maxBuffer: 1 << 28 };
    const child = execFile(command, parameters, options, (error, output, errors) => {
      if (error?.syscall) reject(new Error(`cannot start ${command}: ${error.code}`));
      else resolve({ status: error?.signal ?? error?.code ?? 0, output, errors: errors.toString().trim() });
    });
    // A program that ends without reading its input reports that through its status.
    child.stdin.on('error', () => {}).end(input);
  });
}

export function findModules(places) {
  const modules = places.flatMap((place) =>
    fs.statSync(place).isDirectory()
      ? fs
          .readdirSync(place, { recursive: true })
          .filter((name) => name.endsWith('.spv'))
          .sort()
          .map((name) => path.join(place, name))
      : [place],
  );
  if (!modules.length) throw new Error('no SPIR-V module was given');
  return modules;
}

// Calls work(item, worker) for each item, one at a time on each of `workers`, and report(item, result) in order.
export async function inParallel(items, workers, work, report) {
  const finished = new Map();
  let started = 0,
    reported = 0;
  await Promise.all(
    workers.map(async (worker) => {
      while (started < items.length) {
        const index = started++;
        finished.set(index, await work(items[index], worker));
        for (; finished.has(reported); finished.delete(reported++)) report(items[reported], finished.get(reported));
      }
    }),
  );
}

// Exits with 0 if `body` resolves to true, 1 if to false, and 2 if the test itself could not work.
export async function main(body) {
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.exit(2));
  const status = await body().then(
    (passed) => Number(!passed),
    (error) => {
      console.error(`error: ${error instanceof TypeError && !error.code ? error.stack : error.message}`);
      return 2;
    },
  );
  process.stdout.write('', () => process.exit(status));
}

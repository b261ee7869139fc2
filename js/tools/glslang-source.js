// Finds glslang's source: in the folder that GLSLANG_SOURCE names, or else in Debian's source package.
import fs from 'node:fs';
import path from 'node:path';
import { digest } from './cache.js';
import { outputOf, run } from './run.js';

const DEBIAN_VERSION = '12.0.0';
const ADVICE = 'set GLSLANG_SOURCE to a folder with the source of glslang 12, or build with --without-glsl';

/** @typedef {{ identity: string, obtain: (scratch: string) => string }} Source */

/** The `deb-src` entry for the archive that gives this machine its glslang. */
function sourceEntry() {
  const offers = fs.existsSync('/etc/apt') ? outputOf('apt-cache', 'madison', 'glslang-dev') : '';
  const offer = offers.split('\n').map((line) => line.split('|').map((field) => field.trim()))
    .find(([, version]) => version?.startsWith(`${DEBIAN_VERSION}-`));
  if (!offer) throw new Error(`apt knows no glslang ${DEBIAN_VERSION}: on Debian 12, run 'apt-get update'; or ${ADVICE}`);
  const [archive, area] = offer[2].split(' ');
  return `deb-src ${archive} ${path.dirname(area)} ${path.basename(area)}\n`;
}

/**
 * apt gets lists of its own, so this needs no root, and leaves the machine's as they are.
 * @param {string} scratch
 */
function download(scratch) {
  const home = path.join(scratch, 'apt');
  for (const folder of ['lists/partial', 'parts']) fs.mkdirSync(path.join(home, folder), { recursive: true });
  fs.writeFileSync(path.join(home, 'sources.list'), sourceEntry());
  const apt = ['-C', home, 'apt-get', '-qq', `-oDir::Etc::SourceList=${home}/sources.list`,
    `-oDir::Etc::SourceParts=${home}/parts`, `-oDir::State::Lists=${home}/lists`, `-oDir::Cache=${home}`];
  run('env', ...apt, 'update', '--error-on=any');
  run('env', ...apt, 'source', '--download-only', 'glslang');
  run('tar', '-C', scratch, '-xf', path.join(home, `glslang_${DEBIAN_VERSION}.orig.tar.gz`));
  return path.join(scratch, `glslang-${DEBIAN_VERSION}`);
}

/**
 * @param {string} folder
 * @returns {Source}
 */
function namedSource(folder) {
  if (!fs.existsSync(path.join(folder, 'glslang/Public/ShaderLang.h'))) throw new Error(`${folder} has no glslang: ${ADVICE}`);
  const files = fs.readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((name) => /\.(cpp|h|hpp|cmake|tmpl)$|CMakeLists\.txt$|CHANGES\.md$/.test(name)).sort();
  return { identity: digest(files.flatMap((name) => [name, fs.readFileSync(path.join(folder, name))])), obtain: () => folder };
}

/**
 * @param {string | undefined} folder
 * @returns {Source}
 */
export function findSource(folder) {
  return folder ? namedSource(folder) : { identity: `Debian's ${DEBIAN_VERSION}`, obtain: download };
}

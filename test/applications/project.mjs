// Translates a project of examples/applications, through the command line only.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { root } from '../differential/lib/tools.mjs';
import { defaultTranslator } from '../differential/lib/translator.mjs';

/** @param {string} name */
export const readProject = (name) => JSON.parse(fs.readFileSync(path.join(root, `examples/applications/${name}.json`)));

/**
 * Paths are relative to a project's file, so a copy of it is put beside a link to the shaders.
 * @param {string} name @param {any} project @param {string} shaders
 * @returns {{pipelines: Map<string, any>, status: number | string, errors: string}} The pipelines that were written.
 */
export function translateProject(name, project, shaders) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'application-'));
  const at = (file) => path.join(folder, file);
  try {
    fs.symlinkSync(path.resolve(shaders), at(name));
    fs.writeFileSync(at('project.json'), JSON.stringify(project, null, 2));
    const parameters = ['--project', at('project.json'), '--out-dir', at('out')];
    const { status, signal, stderr, error } = spawnSync(defaultTranslator(), parameters, { maxBuffer: 1 << 28 });
    if (error) throw error;
    const pipelines = new Map();
    for (const [key, { stages, options }] of Object.entries(project.pipelines)) {
      if (!fs.existsSync(at(`out/${key}.wgsl`))) continue;
      pipelines.set(key, {
        code: fs.readFileSync(at(`out/${key}.wgsl`), 'utf8'),
        reflection: JSON.parse(fs.readFileSync(at(`out/${key}.json`))),
        modules: stages.map((file) => fs.readFileSync(at(file))),
        options,
      });
    }
    return { pipelines, status: signal ?? status, errors: stderr.toString().replaceAll(at(''), '.') };
  } finally {
    fs.rmSync(folder, { recursive: true });
  }
}

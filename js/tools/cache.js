// Keeps slow results in the user's cache folder, which all checkouts share.
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

const cacheFolder = () => path.join(process.env.XDG_CACHE_HOME || path.join(os.homedir(), '.cache'), 'spirv2wgsl');

/** @param {(string | Uint8Array)[]} parts */
export function digest(parts) {
  return parts.reduce((hash, part) => hash.update(`${part.length}:`).update(part), createHash('sha256')).digest('hex');
}

/**
 * Returns the folder that `make` filled, now or for the same key before.
 * @param {string} name
 * @param {(string | Uint8Array)[]} key All that the result depends on.
 * @param {(folder: string, scratch: string) => void} make
 */
export function cached(name, key, make) {
  const cache = cacheFolder(), folder = path.join(cache, `${name}-${digest(key).slice(0, 16)}`);
  if (fs.existsSync(folder)) return folder;
  fs.mkdirSync(cache, { recursive: true });
  // Only a finished result gets its name, so a build may be interrupted, or run beside another.
  const scratch = fs.mkdtempSync(path.join(cache, 'unfinished-'));
  try {
    const result = path.join(scratch, 'result');
    fs.mkdirSync(result);
    make(result, scratch);
    if (!fs.existsSync(folder)) fs.renameSync(result, folder);
  } finally {
    fs.rmSync(scratch, { recursive: true });
  }
  return folder;
}

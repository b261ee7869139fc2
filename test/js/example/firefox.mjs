// Shows an address in a headless Firefox over lavapipe, until the test ends.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import { driverEnvironment } from '../../differential/lib/tools.mjs';
import { inRepository, readText, writeFile } from '../lib/files.mjs';

// They turn WebGPU on, and every request that Firefox would make by itself off.
const PREFERENCES = Object.entries(JSON.parse(readText(inRepository('test/firefox/preferences.json'))))
  .map(([name, value]) => `user_pref(${JSON.stringify(name)}, ${JSON.stringify(value)});\n`).join('');

export async function showInFirefox(context, url) {
  const profile = path.dirname(writeFile('user.js', PREFERENCES));
  const env = { ...driverEnvironment('lavapipe'), HOME: profile, MOZ_CRASHREPORTER_DISABLE: '1' };
  // In a process group of its own, so that its helper processes end with it.
  const child = spawn(process.env.FIREFOX || 'firefox-esr', ['--headless', '--no-remote', '--profile', profile, url],
    { detached: true, stdio: 'ignore', env });
  await once(child, 'spawn');
  const exit = once(child, 'exit');
  context.after(() => (process.kill(-child.pid, 'SIGKILL'), exit));
}

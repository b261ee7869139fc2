// Builds the package when npm packs the repository, as it does to install it from a git URL.
// npm also runs this after installing the development tools, which must not need Emscripten.
import fs from 'node:fs';

const { npm_command: command = '', npm_config_local_prefix: project = '.' } = process.env;
const installsTools = !['pack', 'publish', 'run', 'run-script'].includes(command) && fs.realpathSync(project) === fs.realpathSync('.');
if (!installsTools) await import('./build.js');

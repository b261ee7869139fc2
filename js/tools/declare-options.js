// Turns the library's option table into the package's TypeScript type for options.
/** @import { OptionInfo } from '../src/index.js' */

/** @param {OptionInfo} option */
function declareOption({ key, name, argument, help, choices }) {
  const value = choices?.map((choice) => `'${choice}'`).join(' | ') ?? 'string';
  // The table's help for `emit` names the command's default, which is not the package's.
  const description = name === 'emit' ? 'what to produce; by default wgsl and reflection' : help;
  const usage = argument ? `--${name} ${argument}` : `--${name}`;
  return `  /** \`${usage}\`: ${description} */\n  ${key}?: ${argument ? `OneOrMore<${value}>` : 'boolean'} | undefined;\n`;
}

/** @param {readonly OptionInfo[]} table */
export function declareOptions(table) {
  return `type OneOrMore<Value> = Value | readonly Value[];\n\nexport type Options = {\n${table.map(declareOption).join('')}};\n`;
}

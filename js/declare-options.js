// Turns the library's option table into the package's TypeScript type for options.
/** @import { OptionInfo } from './src/index.js' */

/** @param {OptionInfo} option */
function declareOption({ key, name, argument, help, choices }) {
  const value = choices?.map((choice) => `'${choice}'`).join(' | ') ?? 'string';
  const usage = argument ? `--${name} ${argument}` : `--${name}`;
  return `  /** \`${usage}\`: ${help} */\n  ${key}?: ${argument ? `OneOrMore<${value}>` : 'boolean'} | undefined;\n`;
}

/** @param {readonly OptionInfo[]} table */
export function declareOptions(table) {
  return `type OneOrMore<Value> = Value | readonly Value[];\n\nexport type Options = {\n${table.map(declareOption).join('')}};\n`;
}

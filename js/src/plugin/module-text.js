/**
 * Writes a module with a default export, and each of its members as a named one, which a bundler can drop singly.
 * A name such as `__proto__` would be no ordinary key in a literal.
 * @param {object} value
 */
export function writeModule(value) {
  const exports = Object.entries(value).map(([name, member]) => {
    const json = JSON.stringify(member);
    return `export const ${name} = ${typeof member === 'string' ? json : `/* @__PURE__ */ JSON.parse(${JSON.stringify(json)})`};\n`;
  });
  return `${exports.join('')}export default { ${Object.keys(value).join(', ')} };\n`;
}

// Memory behind device addresses: records that each invocation owns, and a list that all read.
import { braces, declareStruct, wordFrom } from './statements.mjs';

/** @import { Feature, Program } from './program.mjs' */
/** @import { Scope } from './scope.mjs' */
/** @import { Variable } from './types.mjs' */

/** @implements {Feature} */
export class Addresses {
  /** @param {Program} program */
  constructor({ random, palette, invocation }) {
    this.random = random;
    const [record, item] = ['Far', 'Item'].map((name) => ({
      kind: 'struct',
      name,
      isBlock: true,
      members: random.list(1, 3, (index) => ({ name: `m${index}`, type: palette.storable(24) })),
    }));
    const layout = () =>
      `layout(buffer_reference, ${random.pick(['std140', 'std430', 'scalar'])}, ${random.pick(['row', 'column'])}_major)`;
    this.item = item;
    this.declarations = [
      ...declareStruct(record),
      ...declareStruct(item),
      `${layout()} buffer Records { Far at[]; };`,
      'layout(buffer_reference) buffer Link;',
      `${layout()} buffer Link { Item item; Link next; };`,
      'layout(binding = 40, std140) uniform Roots { Records left, right; Link head; } roots;',
      ...braces('Records either(uint word)', ['return (word & 4u) == 0u ? roots.left : Records(uvec2(roots.right));']),
    ];
    /** @type {Variable[]} */
    this.variables = [
      { name: `roots.left.at[${invocation}]`, type: record, isWritable: true },
      { name: `either(${invocation}).at[${invocation}]`, type: record, isWritable: true },
      { name: 'roots.head.item', type: item },
    ];
  }

  /** @param {Scope} globals */
  functions(globals) {
    const word = wordFrom(globals, { name: 'link.item', type: this.item });
    return braces('uint walk(Link link, uint sum)', [
      `for (; uvec2(link) != uvec2(0); link = link.next) sum = sum * 3u + ${word};`,
      'return sum;',
    ]);
  }

  statement() {
    return [`trace = walk(roots.head${this.random.pick(['', '.next'])}, trace);`];
  }

  closing() {
    return this.statement();
  }
}

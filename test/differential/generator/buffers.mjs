// Random buffer declarations: std140, std430 and scalar packing, row-major matrices and explicit offsets.
import { braces, declareStruct } from './statements.mjs';
import { footprint, roundUp } from './types.mjs';

const PUSH_BYTES = 112;

function blockMembers({ random, palette }, packing, blockIsRowMajor, mostBytes) {
  const members = [];
  let end = 0;
  for (let attempts = random.integer(2, 5); attempts > 0 || !members.length; attempts--) {
    const type = palette.storable(24),
      order = random.pick([undefined, undefined, 'row_major', 'column_major']);
    const { size, alignment } = footprint(type, packing, order ? order === 'row_major' : blockIsRowMajor);
    const isExplicit = random.chance(0.3);
    const offset = roundUp(end, alignment) + (isExplicit ? alignment * random.integer(0, 3) : 0);
    if (offset + size > mostBytes) continue;
    end = offset + size;
    members.push({
      name: `m${members.length}`,
      type,
      qualifiers: [type.base ? undefined : order, isExplicit && `offset = ${offset}`].filter(Boolean),
    });
  }
  return members;
}

// Declares a block, and returns its lines and its members. `tail` is a last, runtime-sized member.
function declareBlock(program, name, slot, storage, tail = []) {
  const { random } = program;
  const packing = random.pick(['std140', 'std430', 'scalar']),
    isRowMajor = random.chance(0.4);
  const members = blockMembers(program, packing, isRowMajor, slot === 'push_constant' ? PUSH_BYTES : Infinity);
  const memberLines = members.map(
    ({ name, type, qualifiers }) =>
      `${qualifiers.length ? `layout(${qualifiers.join(', ')}) ` : ''}${type.name} ${name};`,
  );
  const head = `layout(${[slot, packing, ...(isRowMajor ? ['row_major'] : [])].join(', ')}) ${storage} Block_${name}`;
  return { lines: braces(head, [...memberLines, ...tail], ` ${name};`), members };
}

// Returns the declarations, and the variables through which a program uses them. An invocation writes only its own
// element of the writable buffer, so nothing races.
export function declareBuffers(program) {
  const { random, palette } = program;
  const own = {
    kind: 'struct',
    name: 'Own',
    isBlock: true,
    members: random.list(2, 4, (index) => ({ name: `m${index}`, type: palette.storable() })),
  };
  const lines = [
    ...declareStruct(own),
    'layout(binding = 0, std430) buffer Traces { uint traces[]; };',
  ];
  const variables = [{ name: `state.own[${program.invocation}]`, type: own, isWritable: true }];
  const blocks = [
    ['state', 'binding = 1', 'buffer', ['Own own[];']],
    ...(random.chance(0.7) ? [['uniforms', 'binding = 2', 'uniform']] : []),
    ...(random.chance(0.4) ? [['inputs', 'set = 1, binding = 0', 'readonly buffer']] : []),
    ...(random.chance(0.3) ? [['pushed', 'push_constant', 'uniform']] : []),
  ];
  for (const [name, ...rest] of blocks) {
    const block = declareBlock(program, name, ...rest);
    lines.push(...block.lines);
    variables.push(...block.members.map((member) => ({ name: `${name}.${member.name}`, type: member.type })));
  }
  return { lines, variables };
}

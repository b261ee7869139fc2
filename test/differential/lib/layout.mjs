// Lists the scalars of a buffer from the SPIR-V's own offsets and strides.
import { ENCODINGS } from './numbers.mjs';
import { NotJudged } from './verdicts.mjs';

const MAX_FIELDS = 1 << 19;

// A field is { offset, encoding, name }, and perhaps `diagonal` (true or false, in a matrix) or `isHighWord`.
// The low word of a device address has its type as `address`.
class Layout {
  fields = [];
  size = 0;

  constructor(runtimeLength) {
    this.runtimeLength = runtimeLength;
  }

  scalar({ scalar, bits }, offset, name, diagonal) {
    if (this.fields.length > MAX_FIELDS) throw new NotJudged('a buffer is too large');
    this.size = Math.max(this.size, offset + bits / 8);
    if (scalar !== 'float' && bits === 64) {
      this.fields.push(
        { offset, encoding: 'uint32', name },
        { offset: offset + 4, encoding: 'uint32', name, isHighWord: true },
      );
    } else {
      this.fields.push({ offset, encoding: `${scalar}${bits}`, name, diagonal });
    }
  }

  matrix({ count, element: column }, offset, name, { MatrixStride: stride, RowMajor: rowMajor }) {
    const bytes = column.bits / 8;
    for (let x = 0; x < count; x++) {
      for (let y = 0; y < column.count; y++) {
        this.scalar(
          column,
          offset + (rowMajor ? y * stride + x * bytes : x * stride + y * bytes),
          `${name}[${x}][${y}]`,
          x === y,
        );
      }
    }
  }

  // `decorations` are those of the enclosing struct member. Array indices are left out of names, so that all the
  // elements of an array count as one output.
  add(type, offset, name, decorations) {
    if (type.target) {
      this.scalar({ scalar: 'uint', bits: 64 }, offset, name);
      this.fields.at(-2).address = type;
    } else if (type.kind === 'struct') {
      for (const member of type.members)
        this.add(member.type, offset + member.decorations.Offset, `${name}.${member.name}`, member.decorations);
    } else if (type.kind === 'matrix') {
      this.matrix(type, offset, name, decorations);
    } else if (type.scalar) {
      for (let index = 0; index < type.count; index++) {
        this.scalar(type, offset + (index * type.bits) / 8, type.element ? `${name}.${'xyzw'[index]}` : name);
      }
    } else {
      const count = type.kind === 'runtime array' ? this.runtimeLength : type.count;
      if (!count || !type.stride) throw new NotJudged('a buffer holds something of unknown size');
      for (let index = 0; index < count; index++)
        this.add(type.element, offset + index * type.stride, `${name}[]`, decorations);
      if (type.kind === 'runtime array') this.exactSize = offset + count * type.stride;
    }
  }
}

// Bytes between the fields are listed too: nothing may write them.
function paddingFields(fields, size) {
  const covered = new Uint8Array(size);
  for (const { offset, encoding } of fields) covered.fill(1, offset, offset + ENCODINGS[encoding].bytes);
  const padding = [];
  covered.forEach(
    (isCovered, offset) => isCovered || padding.push({ offset, encoding: 'uint8', name: ' padding', isPadding: true }),
  );
  return padding;
}

// A runtime-sized array ends with the buffer, so that both APIs find the same length. Other buffers are rounded up,
// since WGSL counts a struct's trailing padding.
export function layoutOf(type, runtimeLength, leastSize = 0) {
  const layout = new Layout(runtimeLength);
  layout.add(type, 0, '', {});
  const size = layout.exactSize ? (layout.exactSize + 3) & ~3 : (Math.max(layout.size, leastSize, 1) + 15) & ~15;
  return { size, fields: layout.fields.concat(paddingFields(layout.fields, size)) };
}

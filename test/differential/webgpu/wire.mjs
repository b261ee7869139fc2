// Carries values that hold maps and byte arrays between Node, Deno and a browser: the length of a JSON text, the
// text, and then the bytes that it points into.

/** @param {Uint8Array[]} parts */
export function concatenate(parts) {
  const whole = new Uint8Array(parts.reduce((sum, part) => sum + part.length, 0));
  let offset = 0;
  for (const part of parts) {
    whole.set(part, offset);
    offset += part.length;
  }
  return whole;
}

/** @param {unknown} message */
export function encode(message) {
  /** @type {Uint8Array[]} */
  const blobs = [];
  let end = 0;
  const json = JSON.stringify(message, (_, value) => {
    if (value instanceof Map) return { $map: [...value] };
    if (!(value instanceof Uint8Array)) return value;
    blobs.push(value);
    return { $bytes: [end, (end += value.length)] };
  });
  const text = new TextEncoder().encode(json);
  return concatenate([new Uint8Array(Uint32Array.of(text.length).buffer), text, ...blobs]);
}

/** @param {Uint8Array} bytes @returns {any} */
export function decode({ buffer, byteOffset }) {
  const length = new DataView(buffer, byteOffset).getUint32(0, true),
    blobs = new Uint8Array(buffer, byteOffset + 4 + length);
  return JSON.parse(new TextDecoder().decode(new Uint8Array(buffer, byteOffset + 4, length)), (_, value) => {
    if (value?.$map) return new Map(value.$map);
    return value?.$bytes ? blobs.slice(...value.$bytes) : value;
  });
}

// Just enough of protobuf's encoding. Decoding whole frames would cost the generator more than the server.

/** From `{field number: value}`: a number, a string, a Buffer, or an object for a message. */
export function encode(fields) {
  const parts = [];
  for (const [number, value] of Object.entries(fields)) {
    if (typeof value === "number") {
      parts.push(Buffer.from([...varint(number << 3), ...varint(value)]));
    } else {
      const bytes =
        typeof value === "string" ? Buffer.from(value) : Buffer.isBuffer(value) ? value : encode(value);
      parts.push(Buffer.from([...varint((number << 3) | 2), ...varint(bytes.length)]), bytes);
    }
  }
  return Buffer.concat(parts);
}

/** An array by field number, of numbers and Buffers. Of a field that repeats, it has the first. */
export function decode(bytes) {
  const fields = [];
  walk(bytes, (number, value) => {
    fields[number] ??= value;
  });
  return fields;
}

export function repeated(bytes, wanted) {
  const values = [];
  walk(bytes, (number, value) => number === wanted && values.push(value));
  return values;
}

function walk(bytes, take) {
  let at = 0;
  const next = () => {
    let value = 0;
    for (let weight = 1; ; weight *= 128) {
      const byte = bytes[at++];
      value += (byte & 127) * weight;
      if (byte < 128) return value;
    }
  };
  while (at < (bytes?.length ?? 0)) {
    const tag = next();
    let value = next();
    if (tag & 7) {
      at += value;
      value = bytes.subarray(at - value, at);
    }
    take(tag >> 3, value);
  }
}

function varint(value) {
  return value < 128 ? [value] : [(value & 127) | 128, ...varint(value >>> 7)];
}

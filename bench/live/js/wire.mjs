// Just enough of protobuf's encoding. Decoding whole frames would cost the generator more than the server.

/** From `{field number: value}`: a number, a string, a Buffer, or an object for a message. */
export function encode(fields) {
  const parts = [];
  for (const [number, value] of Object.entries(fields)) {
    if (typeof value === "number") {
      parts.push(Buffer.from([...varint(number << 3), ...varint(value)]));
    } else {
      const bytes = typeof value === "string" ? Buffer.from(value) : Buffer.isBuffer(value) ? value : encode(value);
      parts.push(Buffer.from([...varint((number << 3) | 2), ...varint(bytes.length)]), bytes);
    }
  }
  return Buffer.concat(parts);
}

/** An array by field number, of numbers and Buffers. Of a field that repeats, `merge` joins all; else the first. */
export function decode(bytes, merge = false) {
  const fields = [];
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
    if (fields[tag >> 3] === undefined) fields[tag >> 3] = value;
    else if (merge) fields[tag >> 3] = Buffer.concat([fields[tag >> 3], value]);
  }
  return fields;
}

function varint(value) {
  return value < 128 ? [value] : [(value & 127) | 128, ...varint(value >>> 7)];
}

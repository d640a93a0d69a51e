import type { DescMessage, MessageShape } from "@bufbuild/protobuf";

/** Compares messages whose fields are all scalars. The library's `equals` would add 1 KB to the first load. */
export function sameFields<Schema extends DescMessage>(
  { fields }: Schema,
  a: MessageShape<Schema>,
  b: MessageShape<Schema>,
): boolean {
  return fields.every(({ localName }) => Reflect.get(a, localName) === Reflect.get(b, localName));
}

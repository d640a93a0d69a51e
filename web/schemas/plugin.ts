import { readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { type DescField, type DescFile, type DescMessage, ScalarType } from "@bufbuild/protobuf";
import { fileDesc, messageDesc, serviceDesc } from "@bufbuild/protobuf/codegenv2";
import { file_google_protobuf_timestamp } from "@bufbuild/protobuf/wkt";
import type { Plugin } from "vite";

const GENERATED = /(\/src\/gen\/.*_pb\.ts|\/google\/protobuf\/timestamp_pb\.js)$/;
// A module goes whole into one chunk. The first load refers to a message or two of each of these, so its own
// proto files import a copy of the module, of which only what they refer to is kept.
const MOSTLY_ON_DEMAND = /(?<=from "\.\/(?:tournament|entry_list|score_sheet|moderation|rating)_pb)(?=")/g;
const IN_FIRST_LOAD = /\/(account|archive|lobby)_pb\.ts$/;
const COPY = "?referred-to";
const COMPACT = fileURLToPath(new URL("compact.ts", import.meta.url));

/**
 * Gives each generated message and service a descriptor of its own, so that a bundle has only those that it
 * uses. As generated, one message brings its whole proto file, the files that it imports, and the library's
 * parser of descriptors. What compact.ts cannot describe is left as it was generated.
 */
export const compactSchemas: Plugin = {
  name: "compact-schemas",
  enforce: "pre",
  transform(source, id) {
    const path = id.replace(COPY, "");
    if (!GENERATED.test(path)) return undefined;
    const file = describedBy(path);
    const imports = new Set([`import * as compact from ${JSON.stringify(COMPACT)};`]);

    function nameOf({ file: home, typeName }: DescMessage): string {
      const name = `${typeName.slice(home.proto.package.length + 1).replaceAll(".", "_")}Schema`;
      if (home === file) return name;
      const module = `${basename(home.name)}_pb`;
      const from = home === file_google_protobuf_timestamp ? "@bufbuild/protobuf/wkt" : `./${module}`;
      imports.add(`import * as ${module} from "${from}";`);
      return `${module}.${name}`;
    }

    function fieldOf(field: DescField): string {
      // An enum is an int32, in a message as on the wire.
      const type = field.message ? nameOf(field.message) : (field.scalar ?? ScalarType.INT32);
      const how = field.oneof
        ? [field.oneof.localName]
        : (field.fieldKind === "list" && "repeated") || (field.proto.proto3Optional && "optional");
      return `[${field.number}, "${field.name}", ${type}, ${how ? JSON.stringify(how) : ""}]`;
    }

    const code = source
      .replace(/messageDesc\(file_\w+, ([\d, ]+)\)/g, (generated, indexes: string) => {
        const [first = 0, ...nested] = indexes.split(",").map(Number);
        const { typeName, fields } = messageDesc(file, first, ...nested);
        if (fields.some(({ fieldKind }) => fieldKind === "map")) return generated;
        return `compact.message("${typeName}", () => [${fields.map(fieldOf)}])`;
      })
      .replace(/serviceDesc\(file_\w+, (\d+)\)/g, (_, index: string) => {
        const { typeName, methods } = serviceDesc(file, Number(index));
        const rows = methods.map(
          ({ name, input, output }) => `["${name}", ${nameOf(input)}, ${nameOf(output)}]`,
        );
        return `compact.service("${typeName}", [${rows}])`;
      });
    const whole = [code, ...imports].join("\n");
    const takesCopies = id !== path || IN_FIRST_LOAD.test(path);
    return { code: takesCopies ? whole.replace(MOSTLY_ON_DEMAND, `.ts${COPY}`) : whole, map: null };
  },
};

/** The proto file that a generated module describes, as the library reads it. */
function describedBy(path: string): DescFile {
  const found = readFileSync(path, "utf8").match(/fileDesc\("([^"]+)"(?:, \[(.+)\])?\)/);
  if (!found?.[1]) throw new Error(`${path} has no descriptor`);
  const imports = (found[2]?.split(", ") ?? []).map((name) =>
    name === "file_google_protobuf_timestamp"
      ? file_google_protobuf_timestamp
      : describedBy(join(dirname(path), `${name.replace("file_kozel_v1_", "")}_pb.ts`)),
  );
  return fileDesc(found[1], imports);
}

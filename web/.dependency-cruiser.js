// The layers of src/, from the bottom up. A folder may import from the layers before its own, and not from
// the other folders of its own layer. Type-only, dynamic and style imports count. `npm run lint` checks it.
const LAYERS = [
  ["gen"],
  ["game", "device"],
  ["messages", "net"],
  ["ui"],
  // The features.
  ["players", "rules"],
  ["match", "talk", "queue"],
  ["board", "deal", "inbox"],
  ["sheet", "review", "frame"],
  ["lobby", "archive", "people", "moderation", "tournaments", "rulebook"],
  ["table", "ratings", "account", "clubs"],
  // The routes and the start-up.
  ["app"],
];

const anyOf = (folders) => `^src/(${folders.join("|")})/`;
const unplaced = { path: "^src/", pathNot: anyOf(LAYERS.flat()) };
const comment = "Every file of src/ is in a folder that is listed in LAYERS.";

export default {
  forbidden: [
    ...LAYERS.flatMap((layer, index) =>
      layer.map((folder) => ({
        name: "imports-go-down",
        comment: `${folder}/ may import only from the layers below it. Move what is shared down.`,
        from: { path: anyOf([folder]) },
        to: { path: anyOf(LAYERS.slice(index).flat()), pathNot: anyOf([folder]) },
      })),
    ),
    { name: "folder-has-no-layer", comment, from: unplaced, to: {} },
    { name: "folder-has-no-layer", comment, from: {}, to: unplaced },
    { name: "unused-file", from: { path: "^src/", orphan: true }, to: {} },
    { name: "unresolved-import", from: {}, to: { couldNotResolve: true } },
  ].map((rule) => ({ ...rule, severity: "error" })),
  options: {
    // It parses with the `typescript` package, which is version 6 because 7 has no JavaScript API.
    tsPreCompilationDeps: true,
    doNotFollow: { path: "node_modules" },
    enhancedResolveOptions: { exportsFields: ["exports"], conditionNames: ["import"] },
  },
};

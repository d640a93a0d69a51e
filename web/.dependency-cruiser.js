// The layers of src/, from the bottom up. A folder may import from the layers before its own, and not from
// the other folders of its own layer. Type-only, dynamic and style imports count. `npm run lint` checks it.
const LAYERS = [
  // Code generated from the protos.
  ["gen"],
  // Tiles, lines, seats and settings as pure functions; this browser's storage, preferences and sound.
  ["game", "device"],
  // Every word, in three languages; API clients, the socket, and server state that is kept fresh.
  ["messages", "net"],
  // Controls and navigation, which know no feature.
  ["ui"],
  // The drawn faces of players and emblems of clubs, and their pickers.
  ["faces"],
  // The features start here. Players' names, links, blocking and reports; choosing and stating house rules.
  ["players", "rules"],
  // A table with its chairs, before a match; linking Telegram, and signing in through it; moderators' forms.
  ["seats", "telegram", "sanctions"],
  // Getting a player a way to be called, and their settings for calls.
  ["calls"],
  // A match's view, and its moves and result in words; the table's chat; the quick match queue.
  ["match", "talk", "queue"],
  // Drawing tiles and the line; the deal check; invitations and calls; handing out links and pictures.
  ["board", "deal", "inbox", "share"],
  // The score sheet; the masthead, tabs and preferences around a page.
  ["sheet", "frame"],
  // A position as one seat sees it, and what the bot says of it.
  ["position"],
  // Playing on from a position against bots; puzzles.
  ["playon", "puzzles"],
  // A player's accuracy, in a match and over time.
  ["progress"],
  // The bot's review of a match.
  ["review"],
  // Booked tables and the regular evening: their pages, and their lines on other pages. The same of clubs' seasons.
  ["meetings", "seasons"],
  // A club's roster, and ticking who came.
  ["roster"],
  // Pages: home and an open table; history and replay; friends; moderation; tournaments; rules; `/score`.
  ["lobby", "archive", "people", "moderation", "tournaments", "rulebook", "score"],
  // A club's regular evening; the lessons, and the page that leads to them, to puzzles and to progress.
  ["evenings", "lessons"],
  // Pages that use those: a match in play; profiles and leaderboards; the account; clubs.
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

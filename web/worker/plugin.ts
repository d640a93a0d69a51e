import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { build, type Plugin, type Rolldown } from "vite";

/** The chunks that `/score` loads on demand: its route, its own, and the words of every language. */
const OF_SCORE_PAGE =
  /\/(app\/lazyRoutes|score\/ScorePage)\.tsx$|\/messages\/\w\w\/(messages|pages|reasons)\.ts$/;

/** Builds each service worker as one plain script, at an address that no release changes. */
export const serviceWorkers: Plugin = {
  name: "service-workers",
  apply: "build",
  generateBundle: {
    // By then the bundle has its last shape, with the first load's styles inside the page.
    order: "post",
    async handler(_, bundle) {
      const emit = async (fileName: string, entry: string, constants: Record<string, unknown> = {}) => {
        const built = await build({
          configFile: false,
          logLevel: "warn",
          publicDir: false,
          define: Object.fromEntries(
            Object.entries(constants).map(([name, one]) => [name, JSON.stringify(one)]),
          ),
          build: {
            write: false,
            target: this.environment.config.build.target,
            lib: { entry, formats: ["iife"], name: "worker" },
          },
        });
        const [result] = [built].flat();
        if (!result || !("output" in result)) throw new Error(`${entry} was not built`);
        this.emitFile({ type: "asset", fileName, source: result.output[0].code });
      };
      await emit("sw.js", "worker/main.ts");
      await emit("score-sw.js", "worker/score.ts", scorePageOf(bundle));
    },
  },
};

function scorePageOf(bundle: Rolldown.OutputBundle) {
  const chunks = Object.values(bundle).filter((file) => file.type === "chunk");
  const [main, page] = [chunks.find(({ isEntry }) => isEntry), bundle["index.html"]];
  if (!main || page?.type !== "asset") throw new Error("The build has no page");
  const onDemand = chunks.filter(({ moduleIds }) => moduleIds.some((id) => OF_SCORE_PAGE.test(id)));
  const names = new Set([main, ...onDemand].map(({ fileName }) => fileName));
  for (const name of names) {
    const file = bundle[name];
    if (file?.type !== "chunk") continue;
    for (const needed of [...file.imports, ...(file.viteMetadata?.importedCss ?? [])]) names.add(needed);
  }
  const files = [...names, "icon.svg"].map((name) => `/${name}`).sort();
  const content = createHash("sha256").update(page.source).update(readFileSync("public/icon.svg"));
  return {
    MAIN_SCRIPT: main.fileName,
    FILES: files,
    VERSION: content.update(`${files}`).digest("hex").slice(0, 16),
  };
}

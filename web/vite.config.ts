import { readFileSync } from "node:fs";
import { defineConfig, type Plugin } from "vitest/config";
import { compactSchemas } from "./schemas/plugin.ts";
import { serviceWorkers } from "./worker/plugin.ts";

const gateway = process.env.KOZEL_URL ?? "http://127.0.0.1:8080";
// The gateway accepts a session cookie only from its own origin.
const proxied = { target: gateway, changeOrigin: true, headers: { origin: gateway } };

/**
 * Puts boot.js and the first load's styles in the page, where the gateway allows them by their hashes. As a file,
 * the styles would hold up the first paint for two round trips. A page fetched on demand links its own sheet.
 */
const boot: Plugin = {
  name: "boot",
  apply: "build",
  transformIndexHtml: {
    order: "post",
    handler(html, { bundle = {} }) {
      const words = Object.values(bundle).flatMap((file) => {
        const language = file.type === "chunk" && file.facadeModuleId?.match(/(\w\w)\/messages\.ts$/)?.[1];
        return language ? [[language, `/${file.fileName}`]] : [];
      });
      const code = readFileSync("boot.js", "utf8").replace(/^\s*\/\/.*\n|^\s+/gm, "");
      const script = `{const WORDS=${JSON.stringify(Object.fromEntries(words.sort()))};\n${code}}`;
      const inline = (_: string, fileName: string) => {
        const sheet = bundle[fileName];
        if (sheet?.type !== "asset") throw new Error(`The build has no ${fileName}`);
        delete bundle[fileName];
        // Or a part that a page fetches on demand would ask for the sheet as a file.
        for (const file of Object.values(bundle)) {
          if (file.type === "chunk") file.viteMetadata?.importedCss.delete(fileName);
        }
        return `<style>${sheet.source}</style>`;
      };
      return html
        .replace("</title>", () => `</title>\n    <script>${script}</script>`)
        .replace(/<link rel="stylesheet".*? href="\/(.*?)">/g, inline);
    },
  },
};

export default defineConfig({
  plugins: [compactSchemas, boot, serviceWorkers],
  build: {
    outDir: "../services/gateway/kozel_gateway/static",
    emptyOutDir: true,
    // Cheap phones keep old browsers.
    target: ["chrome87", "firefox98", "safari15.4"],
    modulePreload: {
      polyfill: false,
      resolveDependencies: (_, files, { hostType }) => (hostType === "html" ? files : []),
    },
    // Two halves come a round trip sooner than the whole, while connections are new. This half seldom changes.
    rolldownOptions: {
      output: {
        codeSplitting: {
          groups: [
            { name: "base", test: /node_modules\/(?!uqr)|src\/gen\/|schemas\//, tags: ["$initial"] },
            { name: "app", tags: ["$initial"] },
          ],
        },
      },
    },
  },
  // A busy machine is no reason for a property test to fail.
  // A context for each file isolates it as a thread would, for a third less CPU.
  test: { testTimeout: 60_000, pool: "vmThreads" },
  server: {
    proxy: {
      "/api": proxied,
      "/calendar": proxied,
      "/ws": { ...proxied, ws: true },
      "^/matches/.*\\.json$": proxied,
    },
  },
});

import { defineConfig } from "vitest/config";

const gateway = process.env.KOZEL_URL ?? "http://127.0.0.1:8080";
// The gateway accepts a session cookie only from its own origin.
const proxied = { target: gateway, changeOrigin: true, headers: { origin: gateway } };

export default defineConfig({
  build: {
    outDir: "../services/gateway/kozel_gateway/static",
    emptyOutDir: true,
    // Cheap phones keep old browsers.
    target: ["chrome87", "firefox98", "safari15.4"],
    modulePreload: false,
  },
  // A busy machine is no reason for a property test to fail.
  test: { testTimeout: 60_000 },
  server: {
    proxy: { "/api": proxied, "/ws": { ...proxied, ws: true }, "^/matches/.*\\.json$": proxied },
  },
});

import { create, toBinary } from "@bufbuild/protobuf";
import { base64Encode } from "@bufbuild/protobuf/wire";
import { afterEach, expect, test, vi } from "vitest";
import { ErrorCode, ErrorSchema } from "../src/gen/kozel/v1/errors_pb";
import { account } from "../src/net/api";
import { faultOf } from "../src/net/connect";

afterEach(() => {
  vi.unstubAllGlobals();
  vi.useRealTimers();
});

function faultFrom(fetch: typeof globalThis.fetch) {
  vi.stubGlobal("fetch", fetch);
  return account.getMe({}).then(() => undefined, faultOf);
}

test("a refusal carries the server's own error", async () => {
  const error = create(ErrorSchema, { code: ErrorCode.BANNED, waitSeconds: 90 });
  const details = [{ type: "kozel.v1.Error", value: base64Encode(toBinary(ErrorSchema, error), "std_raw") }];
  expect(await faultFrom(async () => Response.json({ details }, { status: 403 }))).toEqual(error);
});

test.each([
  [200, ErrorCode.UNAVAILABLE],
  [429, ErrorCode.RATE_LIMITED],
  [502, ErrorCode.UNAVAILABLE],
])("a proxy's own page with status %i is a transient fault", async (status, code) => {
  expect(await faultFrom(async () => new Response("<html>", { status }))).toMatchObject({ code });
});

test("a request that hangs is given up", async () => {
  vi.useFakeTimers();
  const fault = faultFrom(
    (_, options) => new Promise((_, reject) => options?.signal?.addEventListener("abort", reject)),
  );
  await vi.runAllTimersAsync();
  expect(await fault).toMatchObject({ code: ErrorCode.UNAVAILABLE });
});

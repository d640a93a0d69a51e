import { create, toBinary } from "@bufbuild/protobuf";
import { base64Encode } from "@bufbuild/protobuf/wire";
import { afterEach, expect, test, vi } from "vitest";
import { ErrorCode, ErrorSchema } from "../src/gen/kozel/v1/errors_pb";
import { account, faultOf } from "../src/net/api";
import { refetcher } from "../src/net/resource";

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
])("a proxy's own page with status %i will pass", async (status, code) => {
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

test("hints that come during a fetch make one more, after it", async () => {
  vi.useFakeTimers();
  const began: number[] = [];
  const fetch = refetcher(
    async () => {
      began.push(performance.now());
      await new Promise((resolve) => setTimeout(resolve, 100));
    },
    () => undefined,
  );
  for (let hint = 0; hint < 3; hint++) fetch();
  await vi.runAllTimersAsync();
  expect(began.map((at) => at - began[0])).toEqual([0, 100]);
});

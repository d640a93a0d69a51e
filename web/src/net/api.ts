import { create } from "@bufbuild/protobuf";
import { Code, ConnectError, createClient } from "@connectrpc/connect";
import { createConnectTransport } from "@connectrpc/connect-web";
import { bytesToHex, randomBytes } from "@noble/hashes/utils.js";
import { AccountService } from "../gen/kozel/v1/account_pb";
import { ArchiveService } from "../gen/kozel/v1/archive_pb";
import { ErrorCode, ErrorSchema, type Error as Fault } from "../gen/kozel/v1/errors_pb";
import { LobbyService } from "../gen/kozel/v1/lobby_pb";
import { backoffMs, sleep } from "./backoff";

export type { Fault };

const transport = createConnectTransport({
  baseUrl: "/api",
  useBinaryFormat: true,
  defaultTimeoutMs: 15_000,
});

export const account = createClient(AccountService, transport);
export const lobby = createClient(LobbyService, transport);
export const archive = createClient(ArchiveService, transport);

export function fault(code: ErrorCode): Fault {
  return create(ErrorSchema, { code });
}

/** A failure that carries no error of ours comes from the network or a proxy, and will pass. */
export function faultOf(thrown: unknown): Fault {
  const error = ConnectError.from(thrown);
  const fallback = error.code === Code.ResourceExhausted ? ErrorCode.RATE_LIMITED : ErrorCode.UNAVAILABLE;
  return error.findDetails(ErrorSchema)[0] ?? fault(fallback);
}

export function willPass({ code }: Fault): boolean {
  return code === ErrorCode.UNAVAILABLE || code === ErrorCode.RATE_LIMITED;
}

/** Calls until there is an answer or a lasting fault. `goOn` hears of each fault, and says which it is. */
export async function insist<T>(
  call: () => Promise<T>,
  goOn: (fault: Fault, failures: number) => boolean,
): Promise<T> {
  for (let failures = 0; ; failures++) {
    try {
      return await call();
    } catch (thrown) {
      if (!goOn(faultOf(thrown), failures)) throw thrown;
      await sleep(backoffMs(failures));
    }
  }
}

/** For commands and requests that may be sent twice. crypto.randomUUID is missing on plain http. */
export function newId(): string {
  return bytesToHex(randomBytes(12));
}

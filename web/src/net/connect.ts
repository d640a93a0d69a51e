import {
  create,
  type DescMessage,
  type DescService,
  fromBinary,
  type MessageInitShape,
  type MessageShape,
  toBinary,
} from "@bufbuild/protobuf";
import { base64Decode } from "@bufbuild/protobuf/wire";
import { ErrorCode, type Error as ErrorProto, ErrorSchema } from "../gen/kozel/v1/errors_pb";

// The unary form of the Connect protocol. Connect's own client brings streams and JSON with it, which
// would be a tenth of all that a phone loads on the way to a table.

const TIMEOUT_MS = 15_000;
const EARLY_CALL_TIMEOUT_MS = 3000;

type Client<Service extends DescService> = {
  [Name in keyof Service["method"]]: (
    request: MessageInitShape<Service["method"][Name]["input"]>,
    options?: { timeoutMs: number },
  ) => Promise<MessageShape<Service["method"][Name]["output"]>>;
};

/** An error as the server sends it. */
export type Fault = ErrorProto;

/** What a call throws when the server refuses it. */
export class ApiError extends Error {
  constructor(readonly fault: Fault) {
    super(fault.message);
  }
}

/** Makes a client with one function for each of a service's methods. A call that fails throws. */
export function clientOf<Service extends DescService>(service: Service): Client<Service> {
  const methods = service.methods.map(({ localName, name, input, output }) => [
    localName,
    async (request: MessageInitShape<DescMessage>, { timeoutMs } = { timeoutMs: TIMEOUT_MS }) => {
      const body = toBinary(input, create(input, request));
      return fromBinary(output, await post(`/api/${service.typeName}/${name}`, body, timeoutMs));
    },
  ]);
  return Object.fromEntries(methods);
}

/** Returns the fault in what a call threw. A failure of the network or a proxy counts as UNAVAILABLE. */
export function faultOf(thrown: unknown): Fault {
  return thrown instanceof ApiError ? thrown.fault : create(ErrorSchema, { code: ErrorCode.UNAVAILABLE });
}

async function post(url: string, body: Uint8Array<ArrayBuffer>, timeoutMs: number): Promise<Uint8Array> {
  const abort = new AbortController();
  const timer = setTimeout(() => abort.abort(), timeoutMs);
  try {
    const headers = { "Content-Type": "application/proto", "Connect-Protocol-Version": "1" };
    const answer =
      (await earlyAnswer(url, body)) ??
      (await fetch(url, { method: "POST", headers, body, signal: abort.signal }));
    // A hotel's or a café's network may answer for us, with a page of its own.
    if (answer.ok && answer.headers.get("Content-Type") === headers["Content-Type"]) {
      return new Uint8Array(await answer.arrayBuffer());
    }
    throw new ApiError(await faultIn(answer));
  } finally {
    clearTimeout(timer);
  }
}

/** Returns the response to a call that boot.js made. Each is used once, just after the page loads. */
async function earlyAnswer(url: string, body: Uint8Array): Promise<Response | undefined> {
  const { earlyCalls } = globalThis as { earlyCalls?: Map<string, Promise<Response | undefined>> };
  if (!earlyCalls?.size || performance.now() > TIMEOUT_MS) return undefined;
  const key = `${url} ${body}`;
  const answer = earlyCalls.get(key);
  earlyCalls.delete(key);
  return (
    answer &&
    Promise.race([answer, new Promise<undefined>((resolve) => setTimeout(resolve, EARLY_CALL_TIMEOUT_MS))])
  );
}

async function faultIn(answer: Response): Promise<Fault> {
  const error: { details?: { type: string; value: string }[] } = await answer.json().catch(() => ({}));
  const ours = error.details?.find(({ type }) => type === ErrorSchema.typeName);
  if (ours) return fromBinary(ErrorSchema, base64Decode(ours.value));
  return create(ErrorSchema, {
    code: answer.status === 429 ? ErrorCode.RATE_LIMITED : ErrorCode.UNAVAILABLE,
  });
}

import { bytesToHex, randomBytes } from "@noble/hashes/utils.js";
import { retryBriefly } from "./retry";

/** Returns a random id, by which the server knows a repeat. Plain http has no `crypto.randomUUID`. */
export function newId(): string {
  return bytesToHex(randomBytes(12));
}

let unanswered: { content: string; requestId: string } | undefined;

/**
 * Sends a request with a `requestId` that stays the same until it is answered, so a second tap after a lost
 * answer has no second effect.
 */
export async function withRequestId<Request, Answer>(
  call: (request: Request) => Promise<Answer>,
  request: NoInfer<Request>,
): Promise<Answer> {
  // A timestamp has a BigInt, which JSON does not take.
  const content = JSON.stringify(request, (_, value) => (typeof value === "bigint" ? `${value}` : value));
  const requestId = unanswered?.content === content ? unanswered.requestId : newId();
  unanswered = { content, requestId };
  const answer = await retryBriefly(() => call({ ...request, requestId }));
  unanswered = undefined;
  return answer;
}

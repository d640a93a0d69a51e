import { bytesToHex, randomBytes } from "@noble/hashes/utils.js";
import { retryBriefly } from "./retry";

/** For commands and requests that may be sent twice. crypto.randomUUID is missing on plain http. */
export function newId(): string {
  return bytesToHex(randomBytes(12));
}

let unanswered: { content: string; requestId: string } | undefined;

/** Until a request is answered, the same one keeps its id. So a second tap after a lost answer adds nothing. */
export async function withRequestId<Request, Answer>(
  call: (request: Request) => Promise<Answer>,
  request: NoInfer<Request>,
): Promise<Answer> {
  const content = JSON.stringify(request);
  const requestId = unanswered?.content === content ? unanswered.requestId : newId();
  unanswered = { content, requestId };
  const answer = await retryBriefly(() => call({ ...request, requestId }));
  unanswered = undefined;
  return answer;
}

import { bytesToHex, randomBytes } from "@noble/hashes/utils.js";
import { AccountService } from "../gen/kozel/v1/account_pb";
import { ArchiveService } from "../gen/kozel/v1/archive_pb";
import { ClubService } from "../gen/kozel/v1/club_pb";
import { ErrorCode, type Error as Fault } from "../gen/kozel/v1/errors_pb";
import { LobbyService } from "../gen/kozel/v1/lobby_pb";
import { ModerationService } from "../gen/kozel/v1/moderation_pb";
import { PeopleService } from "../gen/kozel/v1/people_pb";
import { QueueService } from "../gen/kozel/v1/queue_pb";
import { RatingService } from "../gen/kozel/v1/rating_pb";
import { ReviewService } from "../gen/kozel/v1/review_pb";
import { TalkService } from "../gen/kozel/v1/talk_pb";
import { TournamentService } from "../gen/kozel/v1/tournament_pb";
import { clientOf, faultOf } from "./connect";
import { backoffMs, sleep } from "./retry";

export { type Fault, faultOf };

export const account = clientOf(AccountService);
export const lobby = clientOf(LobbyService);
export const archive = clientOf(ArchiveService);
export const reviews = clientOf(ReviewService);
export const people = clientOf(PeopleService);
export const queue = clientOf(QueueService);
export const talk = clientOf(TalkService);
export const rating = clientOf(RatingService);
export const moderation = clientOf(ModerationService);
export const clubs = clientOf(ClubService);
export const tournaments = clientOf(TournamentService);

export function isTransient({ code }: Fault): boolean {
  return code === ErrorCode.UNAVAILABLE || code === ErrorCode.RATE_LIMITED;
}

/** Calls until there is an answer or a lasting fault. `shouldRetry` hears of each fault, and says which it is. */
export async function retry<T>(
  call: () => Promise<T>,
  shouldRetry: (fault: Fault, failures: number) => boolean,
): Promise<T> {
  for (let failures = 0; ; failures++) {
    try {
      return await call();
    } catch (thrown) {
      if (!shouldRetry(faultOf(thrown), failures)) throw thrown;
      await sleep(backoffMs(failures));
    }
  }
}

/** For commands and requests that may be sent twice. crypto.randomUUID is missing on plain http. */
export function newId(): string {
  return bytesToHex(randomBytes(12));
}

import { signal } from "@preact/signals";
import { readStored, writeStored } from "../device/storage";
import type { AttemptPuzzleResponse } from "../gen/kozel/v1/puzzle_pb";
import type { Action } from "../gen/kozel/v1/round_pb";
import { newId } from "../net/requestId";
import { isTransient, retry } from "../net/retry";
import { fetchMe, me, myId } from "../net/session";
import { deviceKey, puzzles } from "./api";

// An attempt stays in this browser's storage until the server has answered it, so a reload does not lose it.

const KEY = "puzzle-attempts";
const MAX_UNSENT = 50;

export interface Attempt {
  puzzleId: string;
  requestId: string;
  action: Action;
  /** Who was signed in, if anybody. */
  playerId?: string;
}

/** The last try to send an attempt has failed, and another will follow. */
export const isStalled = signal(false);
const inFlight = new Map<string, Promise<AttemptPuzzleResponse | undefined>>();

function stored(): Attempt[] {
  return readStored<Attempt[]>(KEY) ?? [];
}

/** Whoever signs in next on this device must not be rated for it. */
function isOfOtherPlayer({ playerId }: Attempt): boolean {
  return !!playerId && me.value !== undefined && playerId !== myId.value;
}

export function unsentAttempt(puzzleId: string): Attempt | undefined {
  return stored().find((attempt) => attempt.puzzleId === puzzleId && !isOfOtherPlayer(attempt));
}

/** Stores a move, and sends it until it is answered. */
export async function attempt(puzzleId: string, action: Action): Promise<AttemptPuzzleResponse | undefined> {
  const earlier = unsentAttempt(puzzleId);
  const made = { puzzleId, action, requestId: newId(), playerId: myId.value };
  // Another tab has made the first attempt, and it must arrive first.
  if (earlier) await send(earlier).catch(() => undefined);
  else writeStored(KEY, [...stored(), made].slice(-MAX_UNSENT));
  return send(made);
}

/** Sends a stored attempt until it is answered or refused. It is dropped if its player has signed out. */
export function send(unsent: Attempt): Promise<AttemptPuzzleResponse | undefined> {
  const sending = inFlight.get(unsent.requestId) ?? deliver(unsent);
  inFlight.set(unsent.requestId, sending);
  return sending;
}

/** Sends what earlier visits have left unsent. */
export function sendUnsent(): void {
  for (const unsent of stored()) send(unsent).catch(() => undefined);
}

async function deliver(unsent: Attempt): Promise<AttemptPuzzleResponse | undefined> {
  const { puzzleId, requestId, action } = unsent;
  const request = { puzzleId, requestId, action, deviceKey: deviceKey() };
  try {
    return await retry(
      async () => {
        // The cookie may be another player's, and only the server can say.
        if (unsent.playerId && me.value === undefined) await fetchMe();
        return isOfOtherPlayer(unsent) ? undefined : puzzles.attemptPuzzle(request);
      },
      (fault) => {
        isStalled.value = true;
        return isTransient(fault);
      },
    );
  } finally {
    isStalled.value = false;
    inFlight.delete(requestId);
    const left = stored().filter((other) => other.requestId !== requestId);
    writeStored(KEY, left.length > 0 ? left : undefined);
  }
}

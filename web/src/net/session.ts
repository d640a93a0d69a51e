import { batch, computed, signal } from "@preact/signals";
import { forgetTickets } from "../device/storage";
import type { GetMeResponse } from "../gen/kozel/v1/account_pb";
import { ErrorCode } from "../gen/kozel/v1/errors_pb";
import type { GetSiteResponse } from "../gen/kozel/v1/lobby_pb";
import type { Player } from "../gen/kozel/v1/player_pb";
import { account, lobby } from "./api";
import { type Fault, faultOf } from "./connect";
import { resource } from "./resource";
import { retry } from "./retry";
import { socket } from "./socket";

/** Null when the server has said that nobody is signed in; undefined until it has said anything. */
export const me = signal<Player | null>();
export const myId = computed(() => me.value?.id);
export const hasAccount = computed(() => !!me.value && !me.value.guest);
const NO_STATUS: Pick<GetMeResponse, "moderator" | "mutedUntil" | "sanctions"> = {
  moderator: false,
  sanctions: [],
};
export const accountStatus = signal(NO_STATUS);
export const siteInfo = signal<GetSiteResponse>();
/** Why `me` or `siteInfo` is still unknown. */
export const sessionFault = signal<Fault>();
/** Counts the times that this tab's player was signed out or replaced from elsewhere. */
export const sessionsLost = signal(0);

const meResource = resource(() => account.getMe({}), {
  onValue: (answer) =>
    batch(() => {
      if (me.value && answer.player?.id !== myId.value) sessionsLost.value++;
      if (me.value !== undefined && answer.player?.id !== myId.value) changeSession(answer.player);
      else me.value = answer.player ?? null;
      accountStatus.value = answer;
    }),
});

/** Asks the server who is signed in. Throws if the call fails. */
export const fetchMe = meResource.fetchOnce;

/** Fetches `me` and `siteInfo`, retrying until both have come. */
export async function startSession(): Promise<void> {
  // Another tab may sign in or out, and another device may end this session.
  document.addEventListener("visibilitychange", () => document.hidden || refreshMe());
  socket.refusal.subscribe((fault) => fault?.code === ErrorCode.NOT_SIGNED_IN && refreshMe());

  const shouldRetry = (fault: Fault) => {
    sessionFault.value = fault;
    return true;
  };
  await Promise.all([
    retry(fetchMe, shouldRetry),
    retry(async () => {
      siteInfo.value = await lobby.getSite({});
    }, shouldRetry),
  ]);
  sessionFault.value = undefined;
}

/** Fetches `me` in the background, ignoring a failure. */
export function refreshMe(): void {
  fetchMe().catch(() => undefined);
}

/** Resets the tickets and the socket, because the cookie now belongs to another player, or to nobody. */
export function changeSession(player?: Player): void {
  forgetTickets();
  batch(() => {
    socket.renew();
    accountStatus.value = NO_STATUS;
    setMe(player);
  });
}

/** Sets `me` from an answer that is newer than any `fetchMe` on its way. */
export function setMe(player: Player | undefined): void {
  meResource.discardPending();
  me.value = player ?? null;
}

/** Makes a request that needs a session, signing in under `name` first if there is none. */
export async function asGuest<T>(name: string, request: () => Promise<T>): Promise<T> {
  // Another tab may have signed in since this one asked, and a second guest would replace its cookie.
  if (!me.value) await fetchMe();
  if (!me.value) changeSession((await account.signInAsGuest({ name: name.trim() })).player);
  try {
    return await request();
  } catch (thrown) {
    if (faultOf(thrown).code === ErrorCode.NOT_SIGNED_IN) {
      changeSession();
      // It may have been a ban, which the player is to be told of.
      refreshMe();
    }
    throw thrown;
  }
}

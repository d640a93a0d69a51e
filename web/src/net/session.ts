import { signal } from "@preact/signals";
import { ErrorCode } from "../gen/kozel/v1/errors_pb";
import type { GetSiteResponse } from "../gen/kozel/v1/lobby_pb";
import type { Player } from "../gen/kozel/v1/player_pb";
import { forgetTickets } from "../storage";
import { account, type Fault, faultOf, insist, lobby } from "./api";

/** Null when the server has said that nobody is signed in; undefined until it has said anything. */
export const me = signal<Player | null>();
export const site = signal<GetSiteResponse>();
/** Why `me` or `site` is still unknown. */
export const arrivalFault = signal<Fault>();

export async function arrive(): Promise<void> {
  const goOn = (fault: Fault) => {
    arrivalFault.value = fault;
    return true;
  };
  await Promise.all([
    insist(async () => {
      const { player = null } = await account.getMe({});
      // The visitor may have signed in while this answer was on its way.
      me.value ??= player;
    }, goOn),
    insist(async () => {
      site.value = await lobby.getSite({});
    }, goOn),
  ]);
  arrivalFault.value = undefined;
}

/** Makes a request that needs a session, signing in under `name` first if there is none. */
export async function asGuest<T>(name: string, request: () => Promise<T>): Promise<T> {
  // Another tab may have signed in since this one asked, and a second guest would replace its cookie.
  me.value ??=
    (await account.getMe({})).player ?? (await account.signInAsGuest({ name: name.trim() })).player ?? null;
  try {
    return await request();
  } catch (thrown) {
    if (faultOf(thrown).code === ErrorCode.NOT_SIGNED_IN) me.value = null;
    throw thrown;
  }
}

export async function signOut(): Promise<void> {
  try {
    await account.signOut({});
  } catch (thrown) {
    if (faultOf(thrown).code !== ErrorCode.NOT_SIGNED_IN) throw thrown;
  }
  forgetTickets();
  me.value = null;
}

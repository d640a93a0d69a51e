import { timeZone } from "../device/timeZone";
// Turning calls to this browser on and off, and keeping the server's record of it true.

import { signal } from "@preact/signals";
import { readStored, writeStored } from "../device/storage";
import type { GetCallSettingsResponse } from "../gen/kozel/v1/call_pb";
import { language, needReasons } from "../messages/language";
import { type Fault, faultOf } from "../net/connect";
import { retryBriefly } from "../net/retry";
import { myId } from "../net/session";
import { invalidate } from "../net/topics";
import { calls } from "./api";
import { closeShown } from "./shown";
import { bytesOf, isBoundTo, newSubscription, presentSubscription } from "./subscription";
import { labelOf, obstacleIn, thisBrowser } from "./support";

/** Kept in a browser whose player can be called. Without `push`, that is only elsewhere. */
interface Note {
  playerId: string;
  /** The page's language when this was written. */
  language?: string;
  push?: { endpoint: string; addressId: string };
}

/** How the last attempt to turn calls on stands. It is `dismissed` if the browser's question got no answer. */
export const attempt = signal<"busy" | "dismissed" | "failed" | Fault>();
/** Why this browser cannot be called, if it cannot. */
export const obstacle = signal(obstacleIn(thisBrowser()));

const readNote = () => readStored<Note>("calls");
const writeNote = (note: Note | undefined) =>
  writeStored("calls", note && { language: language.peek(), ...note });
const locale = () => ({
  language: language.peek(),
  timeZone: timeZone(),
});
let lastStep: Promise<unknown> = Promise.resolve();

document.addEventListener("visibilitychange", () => {
  if (document.hidden) return;
  closeShown().catch(() => undefined);
  checkPermission();
});
navigator.permissions
  ?.query({ name: "notifications" })
  .then((permission) => permission.addEventListener("change", checkPermission))
  .catch(() => undefined);

/** The permission may be given or taken away in the browser's settings at any time. */
function checkPermission(): void {
  const browser = thisBrowser();
  obstacle.value = obstacleIn(browser);
  if (readNote()?.push && browser.permission !== "granted") keepInStep().catch(() => undefined);
}

/** Asks for the permission, and subscribes. Call it in a tap's handler, before any `await`. It never throws. */
export async function askToBeCalled(): Promise<void> {
  if (obstacle.peek() || attempt.peek() === "busy") return;
  attempt.value = undefined;
  const permission = await Notification.requestPermission();
  if (permission !== "granted") {
    checkPermission();
    if (!obstacle.peek()) attempt.value = "dismissed";
    return;
  }
  // The same tap may be making a guest.
  await signedIn();
  attempt.value = "busy";
  try {
    attempt.value = (await inTurn(turnOn)) ? undefined : "failed";
  } catch (thrown) {
    await needReasons();
    attempt.value = faultOf(thrown);
  }
}

export function turnOffHere(): Promise<void> {
  return inTurn(() => unsubscribe(readNote()));
}

/** Remembers that this player can be called, so that their language and time zone are kept up to date. */
export function noteCallable(playerId: string): void {
  if (!readNote()) writeNote({ playerId });
}

/** Puts right whatever has changed: the player, the permission, the subscription, the language or the zone. */
export function keepInStep(): Promise<void> {
  return retryBriefly(() =>
    inTurn(async () => {
      const note = readNote();
      if (!note) return;
      if (note.playerId !== myId.peek()) {
        await unsubscribe(note);
        return writeNote(undefined);
      }
      await closeShown();
      const known = await calls.getCallSettings({});
      if (note.push) await checkSubscription(note, known);
      else if (!known.addresses.length) return writeNote(undefined);
      const now = locale();
      // A chat follows only a switch: Telegram's own browser starts in the phone's language, whatever was chosen.
      const hasSwitched = note.language !== now.language;
      const isBehind = known.addresses.some(
        (one) => one.language !== now.language && (one.channel === "push" ? one.thisSession : hasSwitched),
      );
      if (isBehind || known.settings?.timeZone !== now.timeZone) {
        await calls.setCallLocale({ locale: isBehind ? now : { timeZone: now.timeZone } });
      }
      const latest = readNote();
      if (latest && hasSwitched) writeNote({ ...latest, language: now.language });
    }),
  );
}

async function turnOn(): Promise<boolean> {
  const { pushKey, addresses } = await calls.getCallSettings({});
  if (!pushKey.length) return true;
  // One that the server does not have may be one that the push service has ended.
  const present = addresses.some((address) => address.thisSession) ? await presentSubscription() : undefined;
  return subscribe(pushKey, present);
}

async function checkSubscription(note: Note, { pushKey, addresses }: GetCallSettingsResponse): Promise<void> {
  if (thisBrowser().permission !== "granted") return unsubscribe(note);
  if (!pushKey.length) return;
  const present = await presentSubscription();
  const address = addresses.find(({ id }) => id === note.push?.addressId);
  const isUnchanged = present && present.endpoint === note.push?.endpoint && isBoundTo(present, pushKey);
  if (isUnchanged && address?.thisSession) return;
  // An unchanged one that the server no longer has was removed on purpose, as from another device.
  if ((isUnchanged && !address) || !(await subscribe(pushKey, present))) await unsubscribe(note);
}

async function subscribe(pushKey: Uint8Array, present: PushSubscription | undefined): Promise<boolean> {
  const playerId = myId.peek() ?? "";
  const subscription = present && isBoundTo(present, pushKey) ? present : await newSubscription(pushKey);
  if (!subscription) return false;
  const { endpoint } = subscription;
  const { addressId } = await calls.addPushSubscription({
    endpoint,
    p256dh: bytesOf(subscription.getKey("p256dh")),
    auth: bytesOf(subscription.getKey("auth")),
    pushKey,
    origin: location.origin,
    label: labelOf(navigator.userAgent),
    locale: locale(),
  });
  writeNote({ playerId, push: { endpoint, addressId } });
  return true;
}

async function unsubscribe(note: Note | undefined): Promise<void> {
  const present = await presentSubscription();
  await closeShown(true);
  // The two differ if the service worker has subscribed again.
  for (const endpoint of new Set([present?.endpoint, note?.push?.endpoint])) {
    if (endpoint) await calls.removePushSubscription({ endpoint });
  }
  await present?.unsubscribe().catch(() => undefined);
  if (note) writeNote({ playerId: note.playerId });
}

/** Runs a step once those before it have ended, and then has the settings on show fetched again. */
function inTurn<T>(step: () => Promise<T>): Promise<T> {
  const result = lastStep.then(step).finally(() => invalidate("calls"));
  lastStep = result.catch(() => undefined);
  return result;
}

async function signedIn(): Promise<void> {
  let stop = () => {};
  await new Promise<void>((resolve) => {
    stop = myId.subscribe((id) => id && resolve());
  });
  stop();
}

import { timeZone } from "../device/timeZone";
// Turns calls to this browser on and off, and keeps the server's record of them up to date.

import { signal } from "@preact/signals";
import { readStored, writeStored } from "../device/storage";
import type { GetCallSettingsResponse } from "../gen/kozel/v1/call_pb";
import { language, needReasons } from "../messages/language";
import { type Fault, faultOf } from "../net/connect";
import { retryBriefly } from "../net/retry";
import { myId } from "../net/session";
import { invalidate } from "../net/topics";
import { calls } from "./api";
import { closeNotifications } from "./notifications";
import { bytesOf, currentSubscription, isBoundTo, newSubscription } from "./subscription";
import { labelOf, obstacleIn, thisBrowser } from "./support";

/** Kept in a browser whose player can be called. Without `push`, they are called only on other devices. */
interface StoredCalls {
  playerId: string;
  /** The page's language when this was written. */
  language?: string;
  push?: { endpoint: string; addressId: string };
}

/**
 * How the last attempt to turn calls on stands. It is `dismissed` if the browser's question got no answer.
 */
export const attempt = signal<"busy" | "dismissed" | "failed" | Fault>();
/** Why this browser cannot be called, if it cannot. */
export const obstacle = signal(obstacleIn(thisBrowser()));

const readCalls = () => readStored<StoredCalls>("calls");
const writeCalls = (stored: StoredCalls | undefined) =>
  writeStored("calls", stored && { language: language.peek(), ...stored });
const locale = () => ({
  language: language.peek(),
  timeZone: timeZone(),
});
let lastStep: Promise<unknown> = Promise.resolve();

document.addEventListener("visibilitychange", () => {
  if (document.hidden) return;
  closeNotifications().catch(() => undefined);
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
  if (readCalls()?.push && browser.permission !== "granted") syncDevice().catch(() => undefined);
}

/**
 * Asks for the permission, and subscribes. Call it in a tap's handler, before any `await`. It never throws.
 */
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
    attempt.value = (await enqueue(turnOn)) ? undefined : "failed";
  } catch (thrown) {
    await needReasons();
    attempt.value = faultOf(thrown);
  }
}

export function turnOffHere(): Promise<void> {
  return enqueue(() => unsubscribe(readCalls()));
}

/** Remembers that this player can be called, so that their language and time zone are kept up to date. */
export function rememberCallable(playerId: string): void {
  if (!readCalls()) writeCalls({ playerId });
}

/**
 * Puts right whatever has changed: the player, the permission, the subscription, the language or the zone.
 */
export function syncDevice(): Promise<void> {
  return retryBriefly(() =>
    enqueue(async () => {
      const stored = readCalls();
      if (!stored) return;
      if (stored.playerId !== myId.peek()) {
        await unsubscribe(stored);
        return writeCalls(undefined);
      }
      await closeNotifications();
      const known = await calls.getCallSettings({});
      if (stored.push) await checkSubscription(stored, known);
      else if (!known.addresses.length) return writeCalls(undefined);
      const now = locale();
      // A chat follows only a switch: Telegram's own browser starts in the phone's language, whatever was
      // chosen.
      const hasSwitched = stored.language !== now.language;
      const isBehind = known.addresses.some(
        (one) => one.language !== now.language && (one.channel === "push" ? one.thisSession : hasSwitched),
      );
      if (isBehind || known.settings?.timeZone !== now.timeZone) {
        await calls.setCallLocale({ locale: isBehind ? now : { timeZone: now.timeZone } });
      }
      const latest = readCalls();
      if (latest && hasSwitched) writeCalls({ ...latest, language: now.language });
    }),
  );
}

async function turnOn(): Promise<boolean> {
  const { pushKey, addresses } = await calls.getCallSettings({});
  if (!pushKey.length) return true;
  // A subscription that the server does not have is not reused, since the push service may have ended it.
  const present = addresses.some((address) => address.thisSession) ? await currentSubscription() : undefined;
  return subscribe(pushKey, present);
}

async function checkSubscription(
  stored: StoredCalls,
  { pushKey, addresses }: GetCallSettingsResponse,
): Promise<void> {
  if (thisBrowser().permission !== "granted") return unsubscribe(stored);
  if (!pushKey.length) return;
  const present = await currentSubscription();
  const address = addresses.find(({ id }) => id === stored.push?.addressId);
  const isUnchanged = present && present.endpoint === stored.push?.endpoint && isBoundTo(present, pushKey);
  if (isUnchanged && address?.thisSession) return;
  // An unchanged one that the server no longer has was removed on purpose, as from another device.
  if ((isUnchanged && !address) || !(await subscribe(pushKey, present))) await unsubscribe(stored);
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
  writeCalls({ playerId, push: { endpoint, addressId } });
  return true;
}

async function unsubscribe(stored: StoredCalls | undefined): Promise<void> {
  const present = await currentSubscription();
  await closeNotifications(true);
  // The two differ if the service worker has subscribed again.
  for (const endpoint of new Set([present?.endpoint, stored?.push?.endpoint])) {
    if (endpoint) await calls.removePushSubscription({ endpoint });
  }
  await present?.unsubscribe().catch(() => undefined);
  if (stored) writeCalls({ playerId: stored.playerId });
}

/** Runs a step once those before it have ended, and then has the settings on show fetched again. */
function enqueue<T>(step: () => Promise<T>): Promise<T> {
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

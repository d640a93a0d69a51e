// This browser's side of Web Push. The service worker is registered only once somebody wants to be called.

import { activeWorker } from "../device/serviceWorker";
import { sleep } from "../net/retry";

// A phone that cannot reach its push service never answers.
const SUBSCRIBE_TIMEOUT_MS = 20_000;

export async function registration(): Promise<ServiceWorkerRegistration | undefined> {
  return "serviceWorker" in navigator ? navigator.serviceWorker.getRegistration("/") : undefined;
}

export async function currentSubscription(): Promise<PushSubscription | undefined> {
  return (await (await registration())?.pushManager?.getSubscription()) ?? undefined;
}

export function isBoundTo(subscription: PushSubscription, key: Uint8Array): boolean {
  return bytesOf(subscription.options.applicationServerKey).join() === key.join();
}

/** Ends any subscription and makes a new one. Returns nothing if the browser cannot. */
export function newSubscription(key: Uint8Array): Promise<PushSubscription | undefined> {
  const subscribe = async () => {
    const registered = await navigator.serviceWorker.register("/sw.js");
    await activeWorker(registered);
    const { pushManager } = registered;
    await (await pushManager.getSubscription())?.unsubscribe();
    return pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: new Uint8Array(key) });
  };
  return Promise.race([
    subscribe().catch(() => undefined),
    sleep(SUBSCRIBE_TIMEOUT_MS).then(() => undefined),
  ]);
}

export function bytesOf(buffer: ArrayBuffer | null): Uint8Array {
  return new Uint8Array(buffer ?? new ArrayBuffer(0));
}

// A recovery code that its owner has not yet said is kept. The code stays in this tab alone, and outlives a
// reload. The device remembers only that there is one, so that it can say so if the tab is closed.

import { computed, signal } from "@preact/signals";
import { readStored, writeStored } from "../device/storage";
import { readInTab, writeInTab } from "../device/tabStorage";
import { newId } from "../net/requestId";
import { me, myId } from "../net/session";

const KEY = "recoveryCode";

interface IssuedCode {
  playerId: string | undefined;
  id: string;
  kept?: boolean;
}

const newest = signal(readStored<IssuedCode>(KEY));
const inTab = signal<IssuedCode & { code: string }>();

/** The recovery code that this tab holds, unless another tab has since got a newer one. */
export const codeToShow = computed(() => {
  const own = inTab.value;
  return own && own.playerId === myId.value && own.id === (newest.value?.id ?? own.id) ? own.code : undefined;
});

/** The id of a code that no tab was known to hold when this page loaded. */
const lost = signal<string>();
export const codeIsLost = computed(() => {
  const { playerId, id, kept } = newest.value ?? {};
  return !kept && !!id && id === lost.value && playerId === myId.value && !me.value?.guest;
});

/** Restores this tab's code after a reload, and follows other tabs and changes of player. */
export function watchPendingCode(): void {
  inTab.value = readInTab(KEY);
  if (inTab.value?.id !== newest.value?.id) lost.value = newest.value?.id;
  addEventListener("storage", () => {
    newest.value = readStored<IssuedCode>(KEY);
  });
  me.subscribe((player) => player !== undefined && player?.id !== inTab.peek()?.playerId && storeInTab());
}

/** Records that a code is about to be issued, since a reload could lose the answer that carries it. */
export function expectCode(): IssuedCode {
  return storeOnDevice({ playerId: myId.value, id: newId() });
}

export function showCode(code: string): void {
  storeInTab({ ...expectCode(), code });
}

export function codeIsKept(): void {
  if (newest.value) storeOnDevice({ ...newest.value, kept: true });
  storeInTab();
}

/** Hides the reminder of a lost code until the next visit. */
export function remindLater(): void {
  lost.value = undefined;
}

function storeOnDevice(issued: IssuedCode): IssuedCode {
  writeStored(KEY, issued);
  newest.value = issued;
  return issued;
}

function storeInTab(held?: IssuedCode & { code: string }): void {
  inTab.value = held;
  writeInTab(KEY, held);
}

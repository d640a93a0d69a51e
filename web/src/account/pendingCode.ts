// A recovery code that its owner has not yet said is kept. The code stays in this tab alone, and outlives a
// reload. The device remembers only that there is one, so that it can say so if the tab is closed.

import { computed, signal } from "@preact/signals";
import { recall, remember } from "../device/storage";
import { newId } from "../net/api";
import { me, myId } from "../net/session";

const KEY = "recoveryCode";

interface Issue {
  playerId: string | undefined;
  id: string;
  kept?: boolean;
}

const newest = signal(recall<Issue>(KEY));
const inTab = signal<Issue & { code: string }>();

/** Nothing if another tab has since got a newer one. */
export const codeToShow = computed(() => {
  const own = inTab.value;
  return own && own.playerId === myId.value && own.id === (newest.value?.id ?? own.id) ? own.code : undefined;
});

/** It was so already when this page opened. */
const lost = signal<string>();
export const codeIsLost = computed(() => {
  const { playerId, id, kept } = newest.value ?? {};
  return !kept && !!id && id === lost.value && playerId === myId.value && !me.value?.guest;
});

export function followCode(): void {
  try {
    inTab.value = JSON.parse(sessionStorage.getItem(KEY) ?? "null") ?? undefined;
  } catch {
    // Storage is forbidden.
  }
  if (inTab.value?.id !== newest.value?.id) lost.value = newest.value?.id;
  addEventListener("storage", () => {
    newest.value = recall<Issue>(KEY);
  });
  me.subscribe((player) => player !== undefined && player?.id !== inTab.peek()?.playerId && holdInTab());
}

/** Before a request whose answer, with the code in it, a reload could lose. */
export function expectCode(): Issue {
  return note({ playerId: myId.value, id: newId() });
}

export function showCode(code: string): void {
  holdInTab({ ...expectCode(), code });
}

export function codeIsKept(): void {
  if (newest.value) note({ ...newest.value, kept: true });
  holdInTab();
}

/** At the next visit. */
export function remindLater(): void {
  lost.value = undefined;
}

function note(issue: Issue): Issue {
  remember(KEY, issue);
  newest.value = issue;
  return issue;
}

function holdInTab(held?: Issue & { code: string }): void {
  inTab.value = held;
  try {
    if (held) sessionStorage.setItem(KEY, JSON.stringify(held));
    else sessionStorage.removeItem(KEY);
  } catch {
    // Then a reload loses it, as closing the tab would.
  }
}

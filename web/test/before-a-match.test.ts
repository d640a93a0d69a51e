import type { VNode } from "preact";
import { expect, test, vi } from "vitest";
import { ReadyRow } from "../src/queue/QueueTable";
import { AdmissionNote } from "../src/seats/AdmissionNote";

const session = vi.hoisted(() => ({ me: { value: null as unknown }, hasAccount: { value: false } }));
vi.mock("../src/net/session", () => session);
vi.mock("../src/faces/Face", () => ({ Face: () => null }));
vi.mock("../src/messages/language", () => ({
  words: () => ({ site: {}, matchmaking: {}, errors: {} }),
}));

/** Every value of an attribute in what a component draws. */
function valuesOf(name: string, node: unknown): unknown[] {
  if (Array.isArray(node)) return node.flatMap((child) => valuesOf(name, child));
  const { type, props } = (node ?? {}) as Partial<VNode<Record<string, unknown>>>;
  if (!props) return [];
  const inside = typeof type === "function" ? (type as (props: object) => unknown)(props) : props.children;
  return [...(props[name] ? [props[name]] : []), ...valuesOf(name, inside)];
}

test("whoever has confirmed a match may be the partner, and is given no chair or side", () => {
  const row = ReadyRow({ seats: 4, filled: 1, known: [], called: 1, children: null });
  const classes = valuesOf("class", row).join(" ");
  expect(classes.match(/stranger( may-come)?/g)).toEqual(["stranger", "stranger may-come"]);
  expect(classes).not.toMatch(/chair|side-/);
});

test.each([
  ["a guest outside the club", {}, false, true, ["/sign-in"]],
  ["an account outside the club", {}, true, true, []],
  ["a guest", {}, false, false, ["/register", "/sign-in"]],
  ["an account", {}, true, false, []],
  ["a reader who is not known yet", undefined, false, false, []],
])("at a rated table, %s is offered only the links that help", (_, me, hasAccount, outsider, links) => {
  session.me.value = me;
  session.hasAccount.value = hasAccount;
  expect(valuesOf("href", AdmissionNote({ outsider, needsAccount: !hasAccount }))).toEqual(links);
});

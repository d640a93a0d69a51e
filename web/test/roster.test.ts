import { create } from "@bufbuild/protobuf";
import { expect, test } from "vitest";
import { AttendeeSchema } from "../src/gen/kozel/v1/roster_pb";
import { changesOf, drawnPairs, NO_CHANGES, pairingOf, withoutPair, withPair } from "../src/roster/draft";
import { keyOf, namesIn } from "../src/roster/names";
import { matches } from "../src/ui/nameSearch";

const row = (id: string, rest = {}) =>
  create(AttendeeSchema, { person: { personId: id, name: id }, ...rest });
const ticked = (...ids: string[]) => ({
  ...NO_CHANGES,
  ticks: Object.fromEntries(ids.map((id) => [id, true])),
});
const players = (...ids: string[]) => ids.map((personId) => ({ personId }));

test("a list from a chat or a spreadsheet is read as names", () => {
  const chat =
    "Идут:\n1. Ержан Ахметов 👍🏽\n2) Сәуле +7 701 123 45 67\n\n- Иванов, Иван\n4\tДана\tКим\nахметов ержан";
  expect(namesIn(chat)).toEqual(["Ержан Ахметов", "Сәуле", "Иванов, Иван", "Дана Ким"]);
  expect(namesIn("Ержан, Сәуле; Болат 2,")).toEqual(["Ержан", "Сәуле", "Болат 2"]);
  expect(keyOf("Пётр Иванов")).toBe(keyOf("иванов, петр"));
});

test("last time's partners are offered, those who were each other's first", () => {
  const rows = [
    row("a", { lastPartnerId: "b" }),
    row("b", { lastPartnerId: "c" }),
    row("c", { lastPartnerId: "b" }),
  ];
  expect(pairingOf(rows, ticked("a", "b", "c"))).toEqual({ saved: [], added: [["b", "c"]], alone: ["a"] });
  expect(pairingOf(rows, ticked("a", "b")).added).toEqual([["a", "b"]]);
  expect(pairingOf(rows, withoutPair(ticked("a", "b"), ["a", "b"])).alone).toEqual(["a", "b"]);
});

test("only what has changed is sent", () => {
  const rows = [row("a", { entry: 1 }), row("b", { entry: 1 }), row("c", { unpaired: true }), row("d")];
  expect(changesOf(rows, NO_CHANGES, false)).toEqual({ people: [], pairs: [], absentPersonIds: [] });
  const draft = withPair({ ...NO_CHANGES, ticks: { b: false }, newcomers: ["Ержан"] }, ["a", "c"]);
  expect(changesOf(rows, draft, false)).toEqual({
    people: [{ name: "Ержан" }],
    pairs: [{ players: players("a", "c") }],
    absentPersonIds: ["a", "b"],
  });
});

test("where people come alone, each tick is sent and nobody is paired", () => {
  const rows = [row("a", { entry: 1 }), row("b", { entry: 2 }), row("c", { lastPartnerId: "d" }), row("d")];
  const draft = { ...NO_CHANGES, ticks: { b: false, c: true, d: true } };
  expect(changesOf(rows, draft, true)).toEqual({
    people: players("c", "d"),
    pairs: [],
    absentPersonIds: ["b"],
  });
});

test("a draw uses each person once, and leaves the odd one out", () => {
  expect(drawnPairs([..."abcde"], () => 0.99)).toEqual([
    ["e", "d"],
    ["c", "b"],
  ]);
});

test.each([
  ["нурлан", "Нұрлан", true],
  ["агкноуухи", "ӘҒҚҢӨҰҮҺІ", true],
  ["Берiк", "БЕРІК", true],
  ["иванов петр", "Пётр Иванов", true],
  ["serik", "Şerık", true],
  ["", "🐐", true],
  ["нурлан б", "Нұрлан", false],
  ["маи", "Май", false],
  ["🐐", "Май", false],
])("a search for %s in %s is %s, from any keyboard", (typed, name, isFound) => {
  expect(matches(name, typed)).toBe(isFound);
});

test("a newcomer whom another organiser has added meanwhile is one person", () => {
  const draft = { ...NO_CHANGES, newcomers: ["тимур", "Дана"] };
  expect(changesOf([row("Тимур", { entry: 1 })], draft, true).people).toEqual([{ name: "Дана" }]);
});

import { expect, test } from "vitest";
import { doublesToAdd, matching, realChoices, stillOpen } from "../src/board/choice";
import { inOrder, moved } from "../src/board/order";
import { lineOf } from "../src/game/line";
import { readMove } from "../src/game/notation";

const actions = (...moves: string[]) => moves.map((move) => readMove(`0 ${move}`).action);
const line = (variant: string, ...moves: string[]) =>
  lineOf(
    moves.map((move) => readMove(`0 ${move}`)),
    variant,
  );
const chosen = (tiles: string[], faceDown: string[] = []) => ({ tiles, faceDown });

test("a tile that fits two suits is a real choice", () => {
  const legal = actions("L:1-4", "R:1-4");
  expect(realChoices(legal, line("kozel", "1-2", "R:2-4"))).toEqual(legal);
});

test("two ends of one suit are no choice, and the shorter arm is taken", () => {
  const table = line("kozel", "1-2", "L:1-3", "L:2-3");
  expect(realChoices(actions("L:2-5", "R:2-5"), table)).toEqual(actions("R:2-5"));
});

test("which double makes the cross is a choice only while there is none", () => {
  const legal = actions("L:1-1 R:4-4", "R:4-4 L:1-1");
  expect(realChoices(legal, line("osel", "1-4"))).toHaveLength(2);
  expect(realChoices(legal, line("osel", "2-2", "L:1-2", "R:2-4"))).toHaveLength(1);
});

test("doubles are added one by one, each face up or down", () => {
  const legal = actions("L:1-1", "L:1-1!", "R:4-4", "R:4-5", "L:1-1 R:4-4", "L:1-1! R:4-4");
  expect(doublesToAdd(legal, chosen(["1-1"]))).toEqual(["4-4"]);
  expect(doublesToAdd(legal, chosen(["4-5"]))).toEqual([]);
  expect(matching(legal, chosen(["1-1"]))).toEqual(actions("L:1-1"));
  expect(matching(legal, chosen(["4-4", "1-1"], ["1-1"]))).toEqual(actions("L:1-1! R:4-4"));
});

test("with no tile chosen, not even a knock matches", () => {
  expect(matching(actions("knock"), chosen([]))).toEqual([]);
});

test("the chosen tile stays chosen until it leaves the hand", () => {
  expect(stillOpen(chosen(["2-3"]), ["2-3", "4-4"], [])).toEqual(chosen(["2-3"]));
  expect(stillOpen(chosen(["2-3"]), ["4-4"], [])).toEqual(chosen([]));
});

test("the hand keeps the player's order, and a drawn tile goes to the right", () => {
  const order = moved(["0-1", "2-3", "4-5"], "4-5", 0);
  expect(inOrder(["0-0", "2-3", "4-5"], order)).toEqual(["4-5", "2-3", "0-0"]);
});

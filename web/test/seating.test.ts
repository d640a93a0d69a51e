import { create } from "@bufbuild/protobuf";
import { expect, test } from "vitest";
import { placesToFree, seatWithPartner } from "../src/game/seating";
import { TableSchema } from "../src/gen/kozel/v1/lobby_pb";

/** A letter for each seat: "m" is me, "p" my partner, a capital a seat kept for that player, "." a free one. */
function seatAt(drawn: string, pairs = true) {
  const places = [...drawn].map((letter) =>
    letter === "." ? {} : { [/[a-z]/.test(letter) ? "player" : "keptFor"]: { id: letter.toLowerCase() } },
  );
  const yourSeat = drawn.includes("m") ? drawn.indexOf("m") : undefined;
  return seatWithPartner(create(TableSchema, { rules: { pairs }, places, yourSeat }), "m", "p");
}

test("a pair sits where two opposite seats are free", () => {
  expect(["x...", "xy..", "x..Y", "xM.."].map((drawn) => seatAt(drawn))).toEqual([
    1,
    undefined,
    undefined,
    1,
  ]);
});

test("a player whose seat is kept can bring a partner to that seat alone", () => {
  expect([seatAt(".M.."), seatAt(".M.x")]).toEqual([1, undefined]);
});

test("a seated player stays if the seat opposite is free, and moves if not", () => {
  expect(["x..m", "x.m."].map((drawn) => seatAt(drawn))).toEqual([3, 1]);
});

test("there is nothing to offer if the partner has a place, or the game has no pairs", () => {
  expect([seatAt("p..."), seatAt("m.P."), seatAt("x...", false)]).toEqual([undefined, undefined, undefined]);
});

test("the host frees any seat, and at a private table anybody frees one that is kept or away", () => {
  const places = [
    { player: { id: "h" }, away: true },
    { player: { id: "m" } },
    { keptFor: { id: "k" } },
    { player: { id: "x" } },
  ];
  const freeable = (table: object) =>
    placesToFree(create(TableSchema, { places, yourSeat: 1, hostId: "h", ...table }))
      .map(({ player, keptFor }) => (player ?? keptFor)?.id)
      .join("");
  const tables = [
    {},
    { public: true },
    { hostId: "m", public: true },
    { tournamentId: "t" },
    { yourSeat: undefined },
  ];
  expect(tables.map(freeable)).toEqual(["hk", "", "hkx", "", ""]);
});

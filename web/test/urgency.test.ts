import { create } from "@bufbuild/protobuf";
import { expect, test, vi } from "vitest";
import { NextClubEveningSchema, PlanSchema } from "../src/gen/kozel/v1/plan_pb";
import { byUrgency } from "../src/meetings/urgency";

vi.mock("../src/messages/language", () => ({}));

const inHours = (hours: number) => ({ seconds: BigInt(hours * 3600) });
const evening = create(NextClubEveningSchema, { clubId: "c", tournamentId: "t", startsAt: inHours(2) });

test("a club's evening and its tournament are one line, which is the tournament's once it has started", () => {
  const tournament = create(PlanSchema, { tournamentId: "t", startsAt: inHours(2) });
  const started = { ...tournament, isOn: true };
  expect(byUrgency([tournament], [evening], 0)).toEqual([evening]);
  expect(byUrgency([started], [evening], 0)).toEqual([started]);
  expect(byUrgency([], [evening], 0)).toEqual([evening]);
});

test("a proposal leads, and a league's game with none comes after today's plans and before later ones", () => {
  const league = create(PlanSchema, { arrangementId: "l", yourTurn: true, deadline: inHours(150) });
  const asked = create(PlanSchema, {
    arrangementId: "a",
    yourTurn: true,
    proposed: true,
    startsAt: inHours(90),
  });
  const booked = create(PlanSchema, { bookingId: "b", startsAt: inHours(48) });
  expect(byUrgency([league, booked, asked], [evening], 0)).toEqual([asked, evening, league, booked]);
});

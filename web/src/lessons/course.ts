import { create } from "@bufbuild/protobuf";
import { lessonResults } from "../game/examples.json";
import { afterMoves } from "../game/hands";
import { readMove } from "../game/notation";
import { PlayerSchema } from "../gen/kozel/v1/player_pb";
import { type Action, StandingSchema } from "../gen/kozel/v1/round_pb";
import type { PageMessages } from "../messages/catalogue";
import { me } from "../net/session";
import type { Open } from "../position/OpenTable";
import type { Situation } from "../position/situation";
import { KOZEL } from "../score/usualRules";
import course from "./lessons.json";

// The lessons have no rules of their own: tests/test_lessons.py checks their moves and numbers against the
// engine.

type Words = PageMessages["lessons"];

/** The learner sits in seat 0. `from`, `at` and `to` count the record's moves. */
export interface Step {
  name: keyof Words["steps"];
  record: string;
  /** The step opens here, and the moves up to `at` are played out. */
  from: number;
  /** Where the learner is asked. The record's next move, if there is one, is the right move. */
  at: number;
  /** The moves up to here are played out after the right one. */
  to: number;
  legal?: string[];
  /** The numbers to choose from, at a round's end. */
  choices?: number[];
  answer?: number;
  /** Whether the step ends with its round scored. */
  counted?: boolean;
}

export interface Lesson {
  name: keyof Words["names"];
  steps: Step[];
}

interface MatchFile {
  start?: { score: number[] };
  rounds: [{ hands: string[][]; moves: string[] }];
}

type Result = Record<"worth" | "score" | "hanging" | "goats", number[]> & { eggs: number };

export const LESSONS = course.lessons as Lesson[];
const RECORDS: Record<string, unknown> = course.records;
const RESULTS: Record<string, Result> = lessonResults;

/** By seat. The Russian texts call the partner and the opponent on the left "he". */
const FACES = [5, 3, 2, 17];

function roundOf({ record }: Step) {
  const { start, rounds } = RECORDS[record] as MatchFile;
  return { score: start?.score ?? [0, 0], hands: rounds[0].hands, moves: rounds[0].moves.map(readMove) };
}

export function legalActions({ legal = [] }: Step): Action[] {
  return legal.flatMap((text) => readMove(`0 ${text}`).action ?? []);
}

export function rightAction(step: Step): Action | undefined {
  return roundOf(step).moves[step.at]?.action;
}

/** The table after `count` moves. Every hand is open once the round is over. */
export function boardAt(step: Step, count: number, words: Words): { situation: Situation; open?: Open } {
  const { score, hands: dealt, moves: all } = roundOf(step);
  const moves = all.slice(0, count);
  const { hands } = afterMoves({ hands: dealt, boneyard: [] }, moves);
  const own = me.value && { id: me.value.id, face: me.value.face };
  const seats = [words.you, words.opponent, words.partner, words.opponent].map((name, seat) => ({
    player: create(PlayerSchema, { id: `lesson-${seat}`, name, face: FACES[seat], ...(seat === 0 && own) }),
  }));
  const situation = {
    rules: KOZEL,
    seats,
    yourSeat: 0,
    moves,
    hand: hands[0] ?? [],
    turn: all[count]?.seat,
    // The score would only distract from a step that is not about it.
    standing: step.counted ? create(StandingSchema, { score }) : undefined,
  };
  return { situation, open: count === all.length && step.record in RESULTS ? { hands } : undefined };
}

/** What the step's round comes to, if the step shows it. */
export function resultOf({ record, counted }: Step) {
  const result = counted ? RESULTS[record] : undefined;
  if (!result) return undefined;
  const { worth, goats, ...standing } = result;
  return { worth, goats, standing: create(StandingSchema, standing) };
}

import { instantOf } from "../device/localTime";
import type { Game, LogLine, TypedResult } from "../gen/kozel/v1/tournament_pb";
import { describeDatedTime } from "../meetings/chosenTime";
import { describeDate } from "../messages/dates";
import { words } from "../messages/language";
import { playerName } from "../players/names";
import { describeInFull, describePair } from "./describe";
import type { TournamentModel } from "./model";

export function describeLogLine(model: TournamentModel, line: LogLine): string {
  const { deed, before, replaced, imported, pairedAgain, newOrganiser } = line;
  const { log: text } = model.words.organising;
  // A line that an earlier release wrote has no names stored with it.
  const pairAtTheTime = (entry = 0) =>
    line.entries.find(({ number }) => number === entry)?.pair ?? model.pairIn(0, entry);
  const about = deed?.kind.case === "result" || deed?.kind.case === "reopen" ? deed.kind.value.entries : [];
  // In a result, somebody who entered alone stands for their side.
  const name = (entry = 0) =>
    [entry, ...line.partners.filter((_, side) => about[side] === entry)]
      .map((one) => describePair(pairAtTheTime(one)))
      .join(words().table.and);
  const result = ({ entries: [one, other], score, winner }: Game | TypedResult) =>
    `${name(one)} ${score.join(":") || "—"} ${name(other)}, ${winner ? text.wonBy(name(winner)) : text.bothLost}`;
  // Winners-stay has one round, and its words name the game instead.
  const when = ({ round, game }: TypedResult) => (model.winnersStay ? game : round);
  const kind = deed?.kind;
  switch (kind?.case) {
    case undefined:
      return newOrganiser ? text.newOrganiser(playerName(newOrganiser)) : text.imported(imported);
    case "start":
    case "cancel":
    case "settings":
      return text[kind.case];
    case "extend":
      return model.words.arranged.extended(
        kind.value.round,
        describeDatedTime(instantOf(kind.value.deadline)),
      );
    case "closeLine":
      return model.words.winnersStay.deeds[kind.value ? "closed" : "opened"];
    case "finish":
      return model.words.winnersStay.deeds.finish;
    case "heldOn":
      return text.heldOn(describeDate(kind.value));
    case "pause":
      return kind.value ? text.pause : text.resume;
    case "add":
      return text.admit(describePair(kind.value));
    case "admit":
    case "checkIn":
    case "withdraw":
    case "delete":
      return text[kind.case](name(kind.value));
    case "substitute":
      return text.substitute(name(kind.value.entry), playerName(kind.value.player), replaced?.name || "—");
    case "result":
      return [
        text.result(when(kind.value), result(kind.value)),
        before && text.was(result(before)),
        pairedAgain && text.pairAgain(pairedAgain),
      ]
        .filter(Boolean)
        .join(" ");
    case "rename":
      return text.rename(describeInFull(pairAtTheTime(kind.value.entry)), describeInFull(kind.value.pair));
    case "reopen":
      if (before) return text.reopen(when(kind.value), result(before));
      return text[line.matchLost ? "matchLost" : "calledAgain"](
        when(kind.value),
        kind.value.entries.map((entry) => name(entry)).join(" — "),
      );
    case "pairAgain":
    case "addRound":
      return text[kind.case](kind.value);
    case "appoint":
    case "dismiss":
      return text[kind.case](playerName(kind.value));
  }
}

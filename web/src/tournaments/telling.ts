import type { Pair } from "../gen/kozel/v1/player_pb";
import {
  Decision,
  type Entry,
  EntryState,
  Format,
  type Game,
  Lapse,
  type LogLine,
  type TournamentSettings,
  type TypedResult,
} from "../gen/kozel/v1/tournament_pb";
import { pageWords, words } from "../messages/language";
import { pairName, partnersOf, playerName } from "../people/names";
import { type Evening, isLive } from "./event";

/** A substitution in a pair that had only a name leaves one of its players unnamed. */
function named(pair: Pair | undefined): Pair | undefined {
  return pair && { ...pair, players: pair.players.filter(({ id, name }) => id || name) };
}

export function tellPair(pair: Pair | undefined): string {
  return pairName(named(pair));
}

/** Its players, if it goes by another name. */
export function tellPlayers(pair: Pair | undefined): string {
  return pair?.name ? partnersOf(named(pair)) : "";
}

/** All but its name. */
export function tellEntry({ tournament }: Evening, entry: Entry): string {
  const { tournaments: text } = pageWords();
  const states: Record<string, string> = text.entryStates;
  const notes = [
    tellPlayers(entry.pair),
    entry.ratingPoints > 0 && `${entry.ratingPoints}`,
    states[entry.lapse ? Lapse[entry.lapse] : EntryState[entry.state]],
    tournament.checkInOpen && isLive(entry) && (entry.checkedIn ? `✓ ${text.checkedIn}` : text.notCheckedIn),
  ];
  return notes.filter(Boolean).join(" · ");
}

function tellInFull(pair: Pair | undefined): string {
  const players = tellPlayers(pair);
  return players ? `${tellPair(pair)} (${players})` : tellPair(pair);
}

export function tellFormat({ format, inPerson }: TournamentSettings): string {
  const { tournaments: text } = pageWords();
  const formats: Record<string, string> = text.formats;
  return `${formats[Format[format]]} · ${inPerson ? text.inPerson : text.online}`;
}

/** As on the organiser's wall, whatever this device thinks of time zones. */
export function tellStart({ localStart, timeZone }: TournamentSettings): string {
  if (!localStart) return "";
  const [year = 0, month = 0, day = 0] = localStart.split(/\D/).map(Number);
  return `${words().site.date(day, month - 1, year)}, ${localStart.slice(-5)} (${tellZone(timeZone)})`;
}

export function tellZone(zone: string): string {
  const zones: Record<string, string> = pageWords().organising.zones;
  return zones[zone] ?? zone;
}

export function tellRound({ knockout, tournament }: Evening, number: number): string {
  const { tournaments: text } = pageWords();
  return (knockout && text.lastRounds[tournament.roundsPlanned - number]) || text.round(number);
}

/** What is worth saying of how a game was decided. */
export function tellDecision({ decision, score, entries }: Game): string {
  const decisions: Record<string, string> = pageWords().tournaments.decisions;
  if (!entries.every(Boolean)) return (entries.some(Boolean) && decisions.BYE) || "";
  const forfeit = decision === Decision.TYPED && score.length === 0;
  return decisions[Decision[forfeit ? Decision.FORFEIT : decision]] ?? "";
}

export function tellLine(evening: Evening, line: LogLine): string {
  const { deed, before, replaced, imported, pairedAgain, newOrganiser } = line;
  const { log: text } = pageWords().organising;
  // An older line has no names of its own.
  const then = (entry = 0) =>
    line.entries.find(({ number }) => number === entry)?.pair ?? evening.pairIn(0, entry);
  const name = (entry = 0) => tellPair(then(entry));
  const result = ({ entries: [one, other], score, winner }: Game | TypedResult) =>
    `${name(one)} ${score.join(":") || "—"} ${name(other)}, ${winner ? text.wonBy(name(winner)) : text.bothLost}`;
  const kind = deed?.kind;
  switch (kind?.case) {
    case undefined:
      return newOrganiser ? text.newOrganiser(playerName(newOrganiser)) : text.imported(imported);
    case "start":
    case "cancel":
    case "settings":
      return text[kind.case];
    case "pause":
      return kind.value ? text.pause : text.goOn;
    case "add":
      return text.admit(tellPair(kind.value));
    case "admit":
    case "checkIn":
    case "withdraw":
    case "delete":
      return text[kind.case](name(kind.value));
    case "substitute":
      return text.substitute(name(kind.value.entry), playerName(kind.value.player), replaced?.name || "—");
    case "result":
      return [
        text.result(kind.value.round, result(kind.value)),
        before && text.was(result(before)),
        pairedAgain && text.pairAgain(pairedAgain),
      ]
        .filter(Boolean)
        .join(" ");
    case "rename":
      return text.rename(tellInFull(then(kind.value.entry)), tellInFull(kind.value.pair));
    case "reopen":
      return before
        ? text.reopen(kind.value.round, result(before))
        : text.calledAgain(kind.value.round, kind.value.entries.map((entry) => name(entry)).join(" — "));
    case "pairAgain":
    case "addRound":
      return text[kind.case](kind.value);
    case "appoint":
    case "dismiss":
      return text[kind.case](playerName(kind.value));
  }
}

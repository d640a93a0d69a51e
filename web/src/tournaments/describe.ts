import { isoDate } from "../device/days";
import { dayOf, instantOf } from "../device/localTime";
import type { Pair } from "../gen/kozel/v1/player_pb";
import {
  Decision,
  type Entry,
  EntryState,
  Format,
  type Game,
  Lapse,
  Partners,
  type TournamentSettings,
  type TournamentSummary,
} from "../gen/kozel/v1/tournament_pb";
import { describeDate } from "../messages/dates";
import { pageWords } from "../messages/language";
import { formatNumber } from "../messages/numbers";
import { pairName, partnersOf } from "../players/names";
import { isLive, type TournamentModel } from "./model";
import { hasSoloRounds } from "./solo";

/** A substitution in a pair that had only a name leaves one of its players unnamed. */
function named(pair: Pair | undefined): Pair | undefined {
  return (
    pair && { ...pair, players: pair.players.filter(({ id, personId, name }) => id || personId || name) }
  );
}

export function describePair(pair: Pair | undefined): string {
  return pairName(named(pair));
}

/** Names a pair's players, if the pair has a name of its own. */
export function describePlayers(pair: Pair | undefined): string {
  return pair?.name ? partnersOf(named(pair)) : "";
}

/** Describes an entry: its players, rating, state and check-in. */
export function describeEntry(model: TournamentModel, entry: Entry): string {
  const { tournament } = model;
  const { tournaments: text } = model.words;
  const states: Record<string, string> = text.entryStates;
  const notes = [
    describePlayers(entry.pair),
    describeDrawnPartner(model, entry),
    entry.ratingPoints > 0 && `${entry.ratingPoints}`,
    states[entry.lapse ? Lapse[entry.lapse] : EntryState[entry.state]],
    tournament.checkInOpen && isLive(entry) && (entry.checkedIn ? `✓ ${text.checkedIn}` : text.notCheckedIn),
  ];
  return notes.filter(Boolean).join(" · ");
}

function describeDrawnPartner(model: TournamentModel, { state, drawnPartner }: Entry): string {
  const { solo: text } = pageWords();
  const partner = model.entry(drawnPartner);
  if (state !== EntryState.IN) return "";
  return partner?.state === EntryState.IN ? text.withPartner(describePair(partner.pair)) : "";
}

/** Names people who entered alone. */
export function describePeople(model: TournamentModel, entries: number[]): string {
  return entries.map((entry) => describePair(model.entry(entry)?.pair)).join(", ");
}

export function describePoints(points: number): string {
  return formatNumber(points, { maximumFractionDigits: 2 });
}

export function describeInFull(pair: Pair | undefined): string {
  const players = describePlayers(pair);
  return players ? `${describePair(pair)} (${players})` : describePair(pair);
}

export function describeFormat(settings: TournamentSettings): string {
  const { tournaments: text, solo } = pageWords();
  const formats: Record<string, string> = text.formats;
  const kinds: Record<string, string> = solo.kinds;
  const parts = [
    settings.roundDays > 0 && pageWords().arranged.league,
    !hasSoloRounds(settings) && formats[Format[settings.format]],
    kinds[Partners[settings.partners]],
    settings.inPerson
      ? text.inPerson
      : settings.rated
        ? text.onlineRated
        : !settings.roundDays && text.online,
  ];
  return parts.filter(Boolean).join(" · ");
}

/** Writes the start in the organiser's time zone, whatever this device's is. */
export function describeStart({ localStart, timeZone }: TournamentSettings): string {
  if (!localStart) return "";
  return `${describeDate(localStart)}, ${localStart.slice(-5)} (${describeZone(timeZone)})`;
}

/** The date that a tournament is listed under, as in "2026-12-25". */
export function dateOf({ heldOn, heldAt }: Pick<TournamentSummary, "heldOn" | "heldAt">): string {
  return heldOn || (heldAt ? isoDate(dayOf(instantOf(heldAt))) : "");
}

export function describeZone(zone: string): string {
  const zones: Record<string, string> = pageWords().organising.zones;
  return zones[zone] ?? zone;
}

export function describeRound({ knockout, tournament }: TournamentModel, number: number): string {
  const { tournaments: text } = pageWords();
  return (knockout && text.lastRounds[tournament.roundsPlanned - number]) || text.round(number);
}

/** What is worth saying of how a game was decided. */
export function describeDecision({ decision, score, entries }: Game): string {
  const decisions: Record<string, string> = pageWords().tournaments.decisions;
  if (!entries.every(Boolean)) return (entries.some(Boolean) && decisions.BYE) || "";
  if (decision === Decision.VOID) return pageWords().winnersStay.void;
  const forfeit = decision === Decision.TYPED && score.length === 0;
  return decisions[Decision[forfeit ? Decision.FORFEIT : decision]] ?? "";
}

import type { Game } from "../../gen/kozel/v1/tournament_pb";
import { sideOf } from "../games";
import type { TournamentModel } from "../model";
import { awaitsOtherOpponents, tablesOf, waitingIn } from "./line";

/** Says where the reader, who is in and has no game, stands. */
export function describeMyPlace({ tournament, own, words }: TournamentModel): string {
  const { winnersStay: text } = words;
  const [number, tables] = [own?.number ?? -1, tablesOf(tournament)];
  if (tournament.line?.closed) return text.isClosed;
  const held = tables.find(({ seats }) => seats.includes(number));
  const place = waitingIn(tournament).indexOf(number) + 1;
  const waitsForOthers = (held ? [held] : tables).some((table) => awaitsOtherOpponents(tournament, table));
  if (waitsForOthers) return text.youAwaitOthers;
  if (held) return (tournament.paused ? text.youAwaitResume : text.youHoldTable)(held.number);
  return place === 1 ? text.youAreNext : text.yourPlace(place);
}

/** Says what leaving costs the reader while their match is in play. */
export function describeLeavingMatch({ settings, words, own, playing }: TournamentModel, game: Game): string {
  const side = sideOf(game, sideOf(game, 0).includes(own?.number ?? 0) ? 0 : 1);
  const hasPartner = playing.some((entry) => entry !== own && side.includes(entry.number));
  const { winnersStay: text } = words;
  if (settings.rated) return text.leaveRatedWarning;
  return hasPartner ? text.leaveToPartnerWarning : text.leaveMatchWarning;
}

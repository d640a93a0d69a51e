import { Format, type TournamentSettings } from "../../gen/kozel/v1/tournament_pb";
import type { PageMessages } from "../../messages/catalogue";
import { pageWords } from "../../messages/language";

/** In winners-stay, replaces the words that speak of rounds by those that speak of games and the line. */
export function withLineWords(all: PageMessages, settings: TournamentSettings): PageMessages {
  if (settings.format !== Format.WINNERS_STAY) return all;
  const { winnersStay: text, tournaments, organising, solo } = all;
  return {
    ...all,
    solo: {
      ...solo,
      enter: text.join,
      hints: text.partnerHints,
    },
    tournaments: {
      ...tournaments,
      views: { ...tournaments.views, rounds: text.tables },
      enter: text.joinAs,
      withdraw: text.leave,
      withdrawWarning: text.leaveWarning,
      withdrawRatedWarning: text.leaveWarning,
      youWereAbsent: text.youWereAbsent,
      youAwaitAdmission: tournaments.youWait,
      roundLasts: text.gameLasts,
      tableWaits: settings.partners ? text.tableWaits : tournaments.tableWaits,
    },
    organising: {
      ...organising,
      counts: { ...organising.counts, roundMinutes: text.gameMinutes, breakSeconds: text.breakSeconds },
      startWarning: text.startWarning,
      forfeitHint: pageWords().organising.forfeitHint,
      withdrawWarning: settings.inPerson ? text.withdrawWarning : text.withdrawOnlineWarning,
      log: { ...organising.log, ...text.log },
    },
  };
}

import type { PageMessages } from "../messages/catalogue";
import { pageWords } from "../messages/language";

/** The pages' words. Where people enter alone, they speak of people and not of pairs. */
export function wordsFor(areAlone: boolean): PageMessages {
  const all = pageWords();
  if (!areAlone) return all;
  const { solo, tournaments, organising, lists } = all;
  return {
    ...all,
    tournaments: {
      ...tournaments,
      ...solo.tournaments,
      formats: { ...tournaments.formats, SWISS: solo.byRounds },
      views: { ...tournaments.views, pairs: solo.people },
      orders: { ...tournaments.orders, SWISS: solo.order },
      unplayed: { ...tournaments.unplayed, SWISS: "" },
      entryStates: { ...tournaments.entryStates, ...solo.entryStates },
    },
    organising: {
      ...organising,
      ...solo.organising,
      counts: { ...organising.counts, ...solo.counts },
      log: { ...organising.log, ...solo.log },
    },
    lists: { ...lists, ...solo.lists, rowFaults: { ...lists.rowFaults, ...solo.rowFaults } },
  };
}

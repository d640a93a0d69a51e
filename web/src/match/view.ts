import type { Round } from "../gen/kozel/v1/round_pb";
import type { TableView, Update, Version } from "../gen/kozel/v1/table_pb";

export function currentRound(view: TableView): Round | undefined {
  return view.rounds[view.rounds.length - 1];
}

export function sameVersion(a: Version | undefined, b: Version | undefined): boolean {
  return a?.epoch === b?.epoch && a?.revision === b?.revision;
}

/** The view after `update`, or nothing if something was missed between them. */
export function applyUpdate(view: TableView, update: Update): TableView | undefined {
  const next = view.version && { ...view.version, revision: view.version.revision + 1 };
  if (!sameVersion(update.version, next)) return undefined;
  const rounds = update.newRound ? [...view.rounds, update.newRound] : [...view.rounds];
  const last = rounds[rounds.length - 1];
  if (last && (update.move || update.showdown)) {
    rounds[rounds.length - 1] = {
      ...last,
      moves: update.move ? [...last.moves, update.move] : last.moves,
      showdown: update.showdown ?? last.showdown,
    };
  }
  return {
    ...view,
    version: update.version,
    shuffle: update.shuffle ?? view.shuffle,
    rounds,
    standing: update.showdown?.line?.after ?? view.standing,
    outcome: update.outcome ?? view.outcome,
    status: update.status ?? view.status,
    seats: update.seats.length > 0 ? update.seats : view.seats,
    hand: update.hand ?? view.hand,
  };
}

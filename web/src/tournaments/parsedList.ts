import type { MessageInitShape } from "@bufbuild/protobuf";
import { useEffect, useRef, useState } from "preact/hooks";
import type { ListGrid } from "../gen/kozel/v1/entry_list_pb";
import type { ImportEntriesRequestSchema, ListRow } from "../gen/kozel/v1/tournament_pb";
import type { Fault } from "../net/connect";
import { resource } from "../net/resource";
import { tournaments } from "../net/tournamentsApi";
import type { TournamentModel } from "./model";

const TYPING_PAUSE_MS = 600;

export interface ParsedList {
  grid: ListGrid;
  rows: ListRow[];
  hasSingleNames: boolean;
  /** It was read as people, for a tournament of pairs. */
  drawPartners: boolean;
}

export async function importList(request: MessageInitShape<typeof ImportEntriesRequestSchema>) {
  const { grid, rows, hasSingleNames } = await tournaments.importEntries(request);
  if (!grid) throw new Error("An upgrade is under way, and this replica knows no grids");
  return { grid, rows, hasSingleNames, drawPartners: !!request.drawPartners };
}

/** Has the server parse the grid again when it is edited, and when somebody else changes the entries. */
export function useParsedList({ tournament }: TournamentModel, grid: ListGrid, first: ParsedList) {
  const [latest, setLatest] = useState({ of: grid, parsed: first });
  const [fault, setFault] = useState<Fault>();
  const entries = tournament.entries.map(({ state }) => state).join();
  const entriesAtFirst = useRef(entries);
  useEffect(() => {
    if (latest.parsed === first && grid === first.grid && entries === entriesAtFirst.current) return;
    const parsing = resource(
      () => importList({ tournamentId: tournament.id, grid, drawPartners: first.drawPartners }),
      {
        onValue(parsed) {
          setLatest({ of: grid, parsed });
          setFault(undefined);
        },
        onFault: setFault,
      },
    );
    const timer = setTimeout(parsing.start, TYPING_PAUSE_MS);
    return () => {
      clearTimeout(timer);
      parsing.stop();
    };
  }, [grid, entries]);
  return { parsed: latest.parsed, isStale: latest.of !== grid, fault };
}

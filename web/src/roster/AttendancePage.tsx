import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { readInTab, writeInTab } from "../device/tabStorage";
import { Page } from "../frame/Page";
import { isNotFound, placeholderPage } from "../frame/placeholderPage";
import type { Attendee } from "../gen/kozel/v1/roster_pb";
import { GetTournamentResponseSchema, type Tournament, TournamentState } from "../gen/kozel/v1/tournament_pb";
import { pageWords } from "../messages/language";
import { faultOf } from "../net/connect";
import { useLivePage } from "../net/livePage";
import { withRequestId } from "../net/requestId";
import { useResource } from "../net/resource";
import { tournaments } from "../net/tournamentsApi";
import { pairName } from "../players/names";
import { Confirm } from "../ui/Dialog";
import { ErrorMessage } from "../ui/ErrorMessage";
import { Loading } from "../ui/Loading";
import { goTo } from "../ui/navigation";
import { useRequest } from "../ui/request";
import { rosters } from "./api";
import type { Draft } from "./draft";
import { changesOf, NO_CHANGES, pairingOf, rowsOf } from "./draft";
import { BETWEEN_NAMES } from "./names";
import { PairUp } from "./PairUp";
import { usesRoster } from "./RosterNames";
import { TickList } from "./TickList";
import "./AttendancePage.css";

/** The list is polled, since a merge or a tick of somebody with no partner does not update the tournament. */
const POLL_MS = 10_000;

export function AttendancePage({ tournamentId }: { tournamentId: string }) {
  const { roster: text, tournaments: general } = pageWords();
  const { value, fault } = useLivePage(tournamentId, GetTournamentResponseSchema, () =>
    tournaments.getTournament({ tournamentId }),
  );
  const tournament = value?.page.tournament;
  if (!value || !tournament || isNotFound(fault)) return placeholderPage(fault, general.noTournament);
  const isOver = tournament.state >= TournamentState.FINISHED;
  const mayTick = value.page.yourAuthority && usesRoster(tournament);
  return (
    <Page title={text.whoCame}>
      <header class="stack tight">
        <h1>{text.whoCame}</h1>
        <p class="hint">
          <a href={`/tournaments/${tournamentId}`}>{tournament.settings?.name}</a>
        </p>
      </header>
      {mayTick && !isOver ? (
        <Attendees tournament={tournament} />
      ) : (
        <p class="note">{isOver ? text.eveningOver : text.forOrganisers}</p>
      )}
    </Page>
  );
}

function Attendees({ tournament }: { tournament: Tournament }) {
  const tournamentId = tournament.id;
  const { value, fault, refresh } = useResource(
    () => rosters.getAttendance({ tournamentId }),
    [tournamentId],
    { pollMs: POLL_MS },
  );
  useEffect(refresh, [tournament]);
  if (!value) return <Loading fault={fault} />;
  return <AttendanceForm tournament={tournament} attendees={value.attendees} onRefused={refresh} />;
}

/** Holds the unsaved changes. They outlive a reload, and are dropped when the organiser leaves the page. */
function useDraft(tournamentId: string) {
  const key = `attendance:${tournamentId}`;
  const [draft, setDraft] = useState(() => readInTab<Draft>(key) ?? NO_CHANGES);
  useLayoutEffect(() => {
    writeInTab(key, draft);
    return () => writeInTab(key, undefined);
  }, [key, draft]);
  return [draft, setDraft] as const;
}

interface Props {
  tournament: Tournament;
  attendees: Attendee[];
  onRefused(): void;
}

function AttendanceForm({ tournament, attendees, onRefused }: Props) {
  const { roster: text, organising } = pageWords();
  const [draft, setDraft] = useDraft(tournament.id);
  const [pairingUp, setPairingUp] = useState(false);
  const [question, setQuestion] = useState<"takeOut" | "end">();
  const { busy, fault, run } = useRequest();
  const solo = !!tournament.settings?.partners;
  const rows = rowsOf(attendees, draft);
  const count = rows.filter(({ ticked }) => ticked).length;
  const pairing = pairingOf(attendees, draft);
  const hasStarted = tournament.state === TournamentState.RUNNING;
  const changes = changesOf(attendees, draft, solo);
  // The warning names entries and not people, since a partner who stays may play on in another pair.
  const leaving = tournament.entries.filter(({ number }) =>
    attendees.some(
      ({ entry, person }) => entry === number && changes.absentPersonIds.includes(person?.personId ?? ""),
    ),
  );

  const entryOf = (personId: string) => {
    const entry = attendees.find(({ person }) => person?.personId === personId)?.entry;
    return pairName(tournament.entries.find(({ number }) => number === entry)?.pair);
  };

  async function save(askFirst: boolean): Promise<void> {
    const request = { tournamentId: tournament.id, askFirst, ...changes };
    try {
      await withRequestId(rosters.markAttendance, request);
      goTo(`/tournaments/${tournament.id}`, "replaceState");
    } catch (thrown) {
      if (faultOf(thrown).reason === "would_end") return setQuestion("end");
      onRefused();
      throw thrown;
    }
  }

  const show = (pairs: boolean) => {
    setPairingUp(pairs);
    scrollTo(0, 0);
  };
  const finish = () => (hasStarted && leaving.length > 0 ? setQuestion("takeOut") : run(() => save(true)));
  const needsPairs = !solo && !pairingUp && count > 0;
  return (
    <>
      {hasStarted && !pairingUp && <p class="hint">{text.afterStart}</p>}
      {pairingUp ? (
        <PairUp rows={rows} pairing={pairing} draft={draft} entryOf={entryOf} onChange={setDraft} />
      ) : (
        <TickList rows={rows} draft={draft} onChange={setDraft} />
      )}
      <div class="attendance-bar stack tight">
        <ErrorMessage fault={fault} errorTexts={{ ALREADY_ENTERED: text.pairedMeanwhile }} />
        <div class="buttons">
          {pairingUp && (
            <button type="button" class="button" onClick={() => show(false)}>
              {text.backToList}
            </button>
          )}
          <button
            type="button"
            class="button primary"
            disabled={busy}
            onClick={() => (needsPairs ? show(true) : finish())}
          >
            {needsPairs ? text.toPairs(count) : pairingUp ? text.done : text.doneWith(count)}
          </button>
        </div>
      </div>
      {question === "takeOut" && (
        <Confirm
          action={text.takeOut}
          warning={text.takeOutWarning(leaving.map(({ pair }) => pairName(pair)).join(BETWEEN_NAMES))}
          onConfirm={() => run(() => save(true))}
          onClose={() => setQuestion(undefined)}
        />
      )}
      {question === "end" && (
        <Confirm
          {...organising.wouldEnd}
          onConfirm={() => run(() => save(false))}
          onClose={() => setQuestion(undefined)}
        />
      )}
    </>
  );
}

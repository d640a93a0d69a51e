import { useState } from "preact/hooks";
import { DealCheck, DealExplanation } from "../deal/DealCheck";
import { mediaSignal } from "../device/media";
import { preferences } from "../device/preferences";
import { useScreenAwake } from "../device/wakeLock";
import { PreferencesDialog } from "../frame/PreferencesDialog";
import type { TableView } from "../gen/kozel/v1/table_pb";
import { BookedTable } from "../inbox/BookedTable";
import { Calls } from "../inbox/Calls";
import { Inbox } from "../inbox/Inbox";
import { currentRound } from "../match/view";
import { words } from "../messages/language";
import { inbox } from "../net/inbox";
import { ReadyCheck } from "../queue/ReadyCheck";
import { WaitNotices } from "../queue/WaitNotices";
import { describeGame } from "../rules/describe";
import { RoundMoves } from "../sheet/RoundMoves";
import { Score } from "../sheet/Score";
import { ScoreSheet } from "../sheet/ScoreSheet";
import type { Conversation } from "../talk/conversation";
import { Talk } from "../talk/Talk";
import { TalkButton } from "../talk/TalkButton";
import { Dialog } from "../ui/Dialog";
import { Icon } from "../ui/Icon";
import { useTitle } from "../ui/title";
import { AfterMatch } from "./AfterMatch";
import { Commentary } from "./Commentary";
import { hasChoice } from "./cues";
import { useFinishedTable } from "./finishedTable";
import type { LiveTable } from "./liveTable";
import { Menu } from "./Menu";
import { MissedMoves } from "./MissedMoves";
import { Notices } from "./Notices";
import { Play } from "./Play";
import { RoundResult } from "./RoundResult";
import { useTableSounds } from "./tableSounds";
import "./Table.css";

/** The same query as in Table.css. A panel that only CSS hid would still be rendered at each move. */
const hasRoomBeside = mediaSignal("(min-width: 960px) and (min-height: 521px)");

interface Props {
  live: LiveTable;
  view: TableView;
  /** Absent for a spectator, and in a practice match. */
  conversation?: Conversation;
  onRetry(): void;
}

/** The whole screen of a match. */
export function Table({ live, view, conversation, onRetry }: Props) {
  const { site, table, sheet, settings, talk } = words();
  const [shown, setShown] = useState<"sheet" | "menu" | "deal" | "talk" | "preferences">();
  const close = () => setShown(undefined);
  const explainDeal = () => setShown("deal");
  const round = currentRound(view);
  const verdict = live.verdict.value;
  const game = describeGame(view.rules, settings);
  const seated = view.yourSeat !== undefined;
  const toMove = !!view.hand?.legal.length && !view.outcome;
  const finished = useFinishedTable(view.tableId, seated && !!view.outcome);
  // During the player's own match, the inbox is shown only in the menu.
  const playing = seated && !view.outcome;
  const invitations = playing ? inbox.value.invitations.length : 0;
  // Practice gives way to a match with people.
  const practising = playing && view.practice;
  const resultClass = view.outcome || round?.showdown ? "with-result" : "";
  useTableSounds(live.view);
  useScreenAwake(!view.outcome || !!view.tournamentId);
  useTitle(toMove && preferences.value.title ? `● ${table.yourTurn}` : game);

  return (
    <div class="table">
      <header class={`table-head ${resultClass}`}>
        <a href="/" class="plain" aria-label={site.toHome}>
          <img src="/icon.svg" alt="" width="32" height="32" />
        </a>
        <h1>{game}</h1>
        <div class="table-score">
          <Score view={view} onOpen={() => setShown("sheet")} />
        </div>
        {conversation && <TalkButton conversation={conversation} onOpen={() => setShown("talk")} />}
        {view.practice && playing && (
          <button
            type="button"
            class="plain"
            title={table.hint}
            aria-label={table.hint}
            disabled={!hasChoice(view) || !!view.hand?.hint}
            onClick={() => live.send({ case: "askHint", value: {} })}
          >
            <Icon name="bulb" />
          </button>
        )}
        <button
          type="button"
          class="plain"
          aria-label={invitations ? table.menuWithCount(invitations) : table.menu}
          onClick={() => setShown("menu")}
        >
          <Icon name="menu" />
          {invitations > 0 && <span class="badge">{invitations}</span>}
        </button>
      </header>
      <section class="notices" aria-label={table.notices}>
        {verdict.kind === "alarm" && <DealCheck verdict={verdict} onExplain={explainDeal} />}
        <Notices live={live} view={view} onRetry={onRetry} />
        {playing ? (
          <Calls urgent />
        ) : (
          <Inbox atTable nextTableId={finished.value?.nextTableId || undefined} />
        )}
        {practising && <BookedTable />}
        {practising && <WaitNotices brief />}
        <ReadyCheck quiet={playing && !practising} />
        <MissedMoves live={live} view={view} />
      </section>
      <main class={`play ${resultClass}`}>
        <Play key={round?.number} live={live} view={view} conversation={conversation}>
          <RoundResult live={live} view={view} onSheet={() => setShown("sheet")} onExplainDeal={explainDeal}>
            <AfterMatch view={view} finished={finished} />
          </RoundResult>
        </Play>
        <Commentary live={live} />
      </main>
      {hasRoomBeside.value && (
        <aside aria-label={sheet.title}>
          <ScoreSheet view={view} />
          <RoundMoves view={view} round={round} />
        </aside>
      )}
      {shown === "sheet" && (
        <Dialog title={sheet.title} onClose={close}>
          <ScoreSheet view={view} opened={round?.number} />
        </Dialog>
      )}
      {shown === "menu" && (
        <Menu
          live={live}
          view={view}
          onExplainDeal={explainDeal}
          onPreferences={() => setShown("preferences")}
          onClose={close}
        >
          {playing && <Inbox atTable withoutWait={practising} />}
        </Menu>
      )}
      {shown === "preferences" && <PreferencesDialog onClose={close} />}
      {shown === "deal" && <DealExplanation verdict={verdict} onClose={close} />}
      {shown === "talk" && conversation && (
        <Dialog title={toMove ? `● ${table.yourTurn}` : talk.title} onClose={close}>
          <Talk conversation={conversation} seats={view.seats} onPhrase={playing ? close : undefined} />
        </Dialog>
      )}
    </div>
  );
}

import { useLayoutEffect, useRef } from "preact/hooks";
import { Page } from "../frame/Page";
import { isNotFound, placeholderPage } from "../frame/placeholderPage";
import { GetTournamentResponseSchema, type Tournament } from "../gen/kozel/v1/tournament_pb";
import { describeDate } from "../messages/dates";
import { pageWords, words } from "../messages/language";
import { useLivePage } from "../net/livePage";
import { myId } from "../net/session";
import { tournaments } from "../net/tournamentsApi";
import { ForModerators } from "../sanctions/ForModerators";
import { CountsFor } from "../seasons/CountsFor";
import { SpreadsheetLinks } from "../share/SpreadsheetLinks";
import { printPage } from "../ui/printing";
import { QrCode } from "../ui/QrCode";
import { Tabs } from "../ui/Tabs";
import { About } from "./About";
import { Bracket } from "./Bracket";
import { ChangeDate } from "./ChangeDate";
import { ConfirmEndOrReopen } from "./ConfirmEndOrReopen";
import { CopyTournament } from "./CopyTournament";
import { CrossTable } from "./CrossTable";
import { dateOf, describeFormat } from "./describe";
import { Entries } from "./Entries";
import { Latecomers } from "./Latecomers";
import { Unplayed } from "./League";
import { Log } from "./Log";
import { MyEntry } from "./MyEntry";
import { TournamentModel } from "./model";
import { OneMoreRound, OrganiserControls } from "./OrganiserControls";
import { Overview } from "./Overview";
import { Rounds } from "./Rounds";
import { SharePodium } from "./SharePodium";
import { Standings, StandingsOrder, TopStandings } from "./Standings";
import { WallScreen } from "./WallScreen";
import { OpenLineAgain } from "./winnersStay/EndLine";
import { LineView } from "./winnersStay/LineView";
import "./TournamentPage.css";

const VIEWS = ["rounds", "standings", "grid", "pairs", "log"] as const;
type View = (typeof VIEWS)[number];

export function TournamentPage({ tournamentId, view }: { tournamentId: string; view?: string }) {
  const { site } = words();
  const { tournaments: text } = pageWords();
  const { value, fault, refresh } = useLivePage(tournamentId, GetTournamentResponseSchema, () =>
    tournaments.getTournament({ tournamentId }),
  );
  const defaultView = useRef<View>(undefined);
  const tabs = useRef<HTMLDivElement>(null);
  // A link goes to the top of its page, where on a phone the slate hides the view that was asked for.
  useLayoutEffect(() => {
    const hidden = (tabs.current?.getBoundingClientRect().top ?? 0) > innerHeight / 2;
    if (view && hidden) tabs.current?.scrollIntoView();
  }, [view]);
  if (!value || isNotFound(fault)) return placeholderPage(fault, text.noTournament);

  const model = new TournamentModel(
    value.page.tournament as Tournament,
    value.aheadMs,
    myId.value,
    value.page.yourAuthority,
    refresh,
  );
  const { settings, tournament, started, path } = model;
  const stale = fault && <p class="note">{site.retrying}</p>;
  if (view === "screen") return <WallScreen model={model}>{stale}</WallScreen>;

  const offered = VIEWS.filter((name) => started || name === "pairs" || name === "log").filter(
    (name) => name !== "grid" || !model.winnersStay,
  );
  // The view does not change while the organiser types in a dialog, since that would close the dialog.
  if (!defaultView.current || !document.querySelector("dialog[open] form")) {
    defaultView.current = firstView(model);
  }
  const shown = offered.find((name) => name === view) ?? defaultView.current;
  const label = (name: View) =>
    name === "grid" && model.knockout ? text.bracket : model.words.tournaments.views[name];
  return (
    <Page title={settings.name} wide>
      <header class="tournament-title">
        <div class="stack tight">
          <h1>{settings.name}</h1>
          <p class="hint">
            {(started || tournament.heldOn) && `${describeDate(dateOf(tournament))} · `}
            {describeFormat(settings)}
            {tournament.clubName && " · "}
            {settings.clubId ? (
              <a href={`/clubs/${settings.clubId}`}>{tournament.clubName}</a>
            ) : (
              tournament.clubName
            )}
          </p>
        </div>
        <QrCode url={location.origin + path} />
      </header>
      <div class={model.over ? "tournament-head ended" : "tournament-head"}>
        <Overview model={model} />
        <div class="stack tight tournament-actions screen-only">
          {model.isOrganiser && settings.roundDays > 0 && <Unplayed model={model} />}
          <MyEntry model={model} />
          <SharePodium model={model} />
          {model.isOrganiser && !model.over && <OrganiserControls model={model} />}
          {model.isOrganiser && !model.over && <Latecomers model={model} />}
          {model.isOrganiser && model.over && <OneMoreRound model={model} />}
          {model.isOrganiser && model.over && model.winnersStay && <OpenLineAgain model={model} />}
          {model.over && settings.clubId && (
            <CountsFor clubId={settings.clubId} tournamentId={tournamentId} />
          )}
        </div>
      </div>
      {stale}
      <div ref={tabs}>
        <Tabs
          look="underlined"
          label={settings.name}
          links={offered.map((name) => [`${path}/${name}`, label(name), name === shown])}
        />
      </div>
      <Body model={model} view={shown} />
      <div class="print-options screen-only">
        <button type="button" class="link" onClick={printPage}>
          {text.print}
        </button>
        <a class="link" href={`${path}/screen`}>
          {text.screen}
        </a>
        <CopyTournament model={model} />
        <ChangeDate model={model} />
      </div>
      <ForModerators
        whom={{ case: "tournamentId", value: tournamentId }}
        name={settings.name}
        onChange={refresh}
      />
      <ConfirmEndOrReopen />
    </Page>
  );
}

/** An organiser has results to type in. Anybody else follows a knockout by its bracket. */
function firstView({ started, over, knockout, isOrganiser }: TournamentModel): View {
  if (!started) return "pairs";
  if (knockout && (over || !isOrganiser)) return "grid";
  return over ? "standings" : "rounds";
}

function Body({ model, view }: { model: TournamentModel; view: View }) {
  const { tournaments: text } = pageWords();
  switch (view) {
    case "rounds":
      return (
        <div class="columns">
          {model.winnersStay ? <LineView model={model} /> : <Rounds model={model} />}
          {!model.knockout && (
            <section class="stack tight beside">
              <h2>{text.views.standings}</h2>
              <TopStandings model={model} />
            </section>
          )}
        </div>
      );
    case "standings":
      return (
        <div class="columns">
          <div class="stack">
            <Standings model={model} />
          </div>
          <div class="stack">
            <SpreadsheetLinks path={`${model.path}/standings`} />
            <StandingsOrder model={model} />
          </div>
        </div>
      );
    case "grid":
      return model.knockout ? <Bracket model={model} /> : <CrossTable model={model} />;
    case "pairs":
      return (
        <div class="columns">
          <Entries model={model} />
          <About model={model} />
        </div>
      );
    case "log":
      return <Log model={model} />;
  }
}

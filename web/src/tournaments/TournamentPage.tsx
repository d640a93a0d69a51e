import { timestampMs } from "@bufbuild/protobuf/wkt";
import { useRef } from "preact/hooks";
import { DeadEnd, Page } from "../frame/Page";
import { ErrorCode } from "../gen/kozel/v1/errors_pb";
import type { Tournament } from "../gen/kozel/v1/tournament_pb";
import { pageWords, words } from "../messages/language";
import { tournaments } from "../net/api";
import { useLivePage } from "../net/livePage";
import { myId } from "../net/session";
import { Waiting } from "../ui/ErrorMessage";
import { QrCode } from "../ui/QrCode";
import { Tabs } from "../ui/Tabs";
import { About } from "./About";
import { Bracket } from "./Bracket";
import { Asking } from "./ConfirmEndOrReopen";
import { CrossTable } from "./CrossTable";
import { tellFormat } from "./describe";
import { Entries } from "./Entries";
import { Latecomers } from "./Latecomers";
import { Log } from "./Log";
import { OwnPart } from "./MyEntry";
import { Evening } from "./model";
import { Controls, OneMoreRound } from "./OrganiserControls";
import { Rounds } from "./Rounds";
import { Standings, StandingsOrder } from "./Standings";
import { Status } from "./Status";
import { Screen } from "./TvScreen";

const VIEWS = ["rounds", "standings", "grid", "pairs", "log"] as const;
type View = (typeof VIEWS)[number];

export function TournamentPage({ tournamentId, view }: { tournamentId: string; view?: string }) {
  const { site } = words();
  const { tournaments: text } = pageWords();
  const { value, fault, refresh } = useLivePage(tournamentId, async () => {
    const { tournament, now, yourAuthority } = await tournaments.getTournament({ tournamentId });
    return {
      tournament: tournament as Tournament,
      yourAuthority,
      aheadMs: now ? timestampMs(now) - Date.now() : 0,
    };
  });
  const usual = useRef<View>(undefined);
  if (fault?.code === ErrorCode.NOT_FOUND)
    return (
      <Page>
        <DeadEnd>{text.noTournament}</DeadEnd>
      </Page>
    );
  if (!value)
    return (
      <Page>
        <Waiting fault={fault} />
      </Page>
    );

  const evening = new Evening(value.tournament, value.aheadMs, myId.value, value.yourAuthority, refresh);
  const { settings, tournament, started, path } = evening;
  const stale = fault && <p class="note">{site.retrying}</p>;
  if (view === "screen") return <Screen evening={evening}>{stale}</Screen>;

  const offered = VIEWS.filter((name) => started || name === "pairs" || name === "log");
  // Another view would take with it the dialog in which the organiser is typing.
  if (!usual.current || !document.querySelector("dialog[open] form")) {
    usual.current = !started ? "pairs" : evening.over ? "standings" : "rounds";
  }
  const shown = offered.find((name) => name === view) ?? usual.current;
  const label = (name: View) => (name === "grid" && evening.knockout ? text.bracket : text.views[name]);
  return (
    <Page title={settings.name} wide>
      <header class="evening-head">
        <div class="stack tight">
          <h1>{settings.name}</h1>
          <p class="hint">
            {tellFormat(settings)}
            {tournament.clubName && " · "}
            {settings.clubId ? (
              <a href={`/clubs/${settings.clubId}`}>{tournament.clubName}</a>
            ) : (
              tournament.clubName
            )}
          </p>
          <Status evening={evening} />
        </div>
        <div class="stack tight parts">
          <OwnPart evening={evening} />
          {evening.organised && !evening.over && <Controls evening={evening} />}
          {evening.organised && !evening.over && <Latecomers evening={evening} />}
          {evening.organised && evening.over && <OneMoreRound evening={evening} />}
        </div>
        <QrCode url={location.origin + path} />
      </header>
      {stale}
      <Tabs
        label={settings.name}
        links={offered.map((name) => [`${path}/${name}`, label(name), name === shown])}
      />
      <Body evening={evening} view={shown} />
      <div class="buttons wrapping ways-out">
        <button type="button" class="button" onClick={() => print()}>
          {text.print}
        </button>
        <a class="button" href={`${path}/screen`}>
          {text.screen}
        </a>
      </div>
      <Asking />
    </Page>
  );
}

function Body({ evening, view }: { evening: Evening; view: View }) {
  const { tournaments: text } = pageWords();
  switch (view) {
    case "rounds":
      return (
        <div class="columns">
          <Rounds evening={evening} />
          <section class="stack tight beside">
            <h2>{text.views.standings}</h2>
            <Standings evening={evening} />
          </section>
        </div>
      );
    case "standings":
      return (
        <div class="columns">
          <Standings evening={evening} />
          <StandingsOrder evening={evening} />
        </div>
      );
    case "grid":
      return evening.knockout ? <Bracket evening={evening} /> : <CrossTable evening={evening} />;
    case "pairs":
      return (
        <div class="columns">
          <Entries evening={evening} />
          <About evening={evening} />
        </div>
      );
    case "log":
      return <Log evening={evening} />;
  }
}

import { PairFaces } from "../faces/PairFaces";
import { Page } from "../frame/Page";
import { isNotFound, placeholderPage } from "../frame/placeholderPage";
import {
  type GetSeasonResponse,
  type Season,
  type SeasonRow,
  type SeasonSettings,
  SeasonState,
} from "../gen/kozel/v1/season_pb";
import { pageWords, words } from "../messages/language";
import { useResource } from "../net/resource";
import { myId } from "../net/session";
import { pairName } from "../players/names";
import { ForModerators } from "../sanctions/ForModerators";
import { ShareLink } from "../share/ShareLink";
import { SpreadsheetLinks } from "../share/SpreadsheetLinks";
import { Fold } from "../ui/Fold";
import { Podium } from "../ui/Podium";
import { Tabs } from "../ui/Tabs";
import { seasons } from "./api";
import { describeDays, describeLeaders, describeState } from "./describe";
import { Evenings } from "./Evenings";
import { SeasonActions } from "./SeasonActions";
import { SeasonRows } from "./SeasonRows";
import { isMine, SeasonTable } from "./SeasonTable";
import "../ui/sections.css";
import "./SeasonPage.css";

const POLL_MS = 20_000;
const VIEWS = ["people", "pairs", "evenings", "champions"] as const;
type View = (typeof VIEWS)[number];

export function SeasonPage({ seasonId, view }: { seasonId: string; view?: string }) {
  const { seasons: text } = pageWords();
  const {
    value: page,
    fault,
    refresh,
  } = useResource(() => seasons.getSeason({ seasonId }), [seasonId, myId.value], { pollMs: POLL_MS });
  const season = page?.season;
  if (!page || !season?.settings || isNotFound(fault)) return placeholderPage(fault, text.noSeason);
  const { settings } = season;
  const path = `/seasons/${seasonId}`;
  const first = page.people.length === 0 && page.pairs.length > 0 ? "pairs" : "people";
  const shown = VIEWS.find((name) => name === view) ?? first;
  const table = shown === "pairs" || shown === "people" ? shown : first;
  return (
    <Page title={settings.name} wide>
      <header class="stack tight">
        <h1>{settings.name}</h1>
        <p class="hint">
          {page.clubId ? <a href={`/clubs/${page.clubId}`}>{page.clubName}</a> : page.clubName}
          <br />
          {describeDays(settings)}
        </p>
      </header>
      {fault && <p class="note">{words().site.retrying}</p>}
      <div class="columns">
        <div class="stack">
          <Slate season={season} rows={shown === table && page[table].length > 0 ? page[table] : undefined} />
          <Tabs
            look="underlined"
            label={settings.name}
            links={VIEWS.map((name) => [`${path}/${name}`, text.views[name], name === shown])}
          />
          <Body page={page} season={season} view={shown} onChange={refresh} />
        </div>
        <div class="sections">
          {page[table].length > 0 && <SpreadsheetLinks path={`${path}/${table}`} />}
          <HowCounted settings={settings} />
          <div class="screen-only">
            <Fold title={text.share}>
              <div class="stack">
                <ShareLink
                  label={text.share}
                  url={location.origin + path}
                  text={text.shareText(settings.name)}
                />
              </div>
            </Fold>
          </div>
          {page.mayEdit && <SeasonActions page={page} season={season} onChange={refresh} />}
          <ForModerators
            whom={{ case: "seasonId", value: seasonId }}
            name={settings.name}
            onChange={refresh}
          />
        </div>
      </div>
    </Page>
  );
}

/** Shows the season's state and leaders, or once it has finished the podium of the table on show. */
function Slate({ season, rows }: { season: Season; rows?: SeasonRow[] }) {
  const { seasons: text } = pageWords();
  const medallists = (season.state === SeasonState.FINISHED && rows ? rows : [])
    .filter(({ place, points }) => place <= 3 && points > 0)
    .map(({ place, who, points }) => ({
      place,
      name: pairName(who),
      faces: who?.players.some(({ id }) => id) && <PairFaces pair={who} />,
      details: <small>{text.points(points)}</small>,
      yours: isMine(who),
    }));
  return (
    <section class={medallists.length > 0 ? "slate season-slate season-won" : "slate season-slate"}>
      <p role="status">{describeState(season)}</p>
      {medallists.length > 0 ? (
        <Podium medallists={medallists} />
      ) : (
        describeLeaders(season).map((sentence) => <b key={sentence}>{sentence}</b>)
      )}
    </section>
  );
}

interface BodyProps {
  page: GetSeasonResponse;
  season: Season;
  view: View;
  onChange(): void;
}

function Body({ page, season, view, onChange }: BodyProps) {
  const { seasons: text } = pageWords();
  if (view === "evenings") return <Evenings page={page} onChange={onChange} />;
  if (view === "champions") return <Champions season={season} others={page.others} />;
  if (page[view].length > 0) return <SeasonTable key={view} rows={page[view]} evenings={page.evenings} />;
  const nobody = page.people.length + page.pairs.length === 0;
  return <p class="hint">{nobody ? text.noScores : view === "people" ? text.noPeople : text.noPairs}</p>;
}

function Champions({ season, others }: { season: Season; others: Season[] }) {
  const { seasons: text } = pageWords();
  const isWon = ({ state, leaders, leadingPairs }: Season) =>
    state === SeasonState.FINISHED && leaders.length + leadingPairs.length > 0;
  const lastDay = ({ settings }: Season) => settings?.lastDay ?? "";
  const won = [season, ...others]
    .filter(isWon)
    .sort((one, other) => lastDay(other).localeCompare(lastDay(one)));
  const rest = others.filter((other) => !isWon(other));
  return (
    <>
      {won.length > 0 ? <SeasonRows list={won} /> : <p class="hint">{text.noChampions}</p>}
      {rest.length > 0 && (
        <>
          <h2>{text.otherSeasons}</h2>
          <SeasonRows list={rest} />
        </>
      )}
    </>
  );
}

function HowCounted({ settings: { points, bestOf } }: { settings: SeasonSettings }) {
  const { seasons: text } = pageWords();
  return (
    <section class="stack tight">
      <h2>{text.howCounted}</h2>
      <p class="hint">
        {text.byPlace(points.join(", "))} {text.lowerPlaces(points[points.length - 1] ?? 0)}{" "}
        {text.sharedPlaces}
      </p>
      <p class="hint">
        {bestOf ? text.onlyBest(bestOf) : text.allCount} {text.ties}
      </p>
    </section>
  );
}

import { useLayoutEffect } from "preact/hooks";
import { Alerts } from "../account/Alerts";
import { watchPendingCode } from "../account/pendingCode";
import { preferences } from "../device/preferences";
import { dark } from "../device/theme";
import { DeadEnd, Page } from "../frame/Page";
import { HomePage } from "../lobby/HomePage";
import { CHAPTERS } from "../messages/chapters";
import { language, words } from "../messages/language";
import { TablePage } from "../table/TablePage";
import { path } from "../ui/navigation";
import { onDemand } from "./onDemand";

const AccountPage = onDemand(async () => (await import("../account/AccountPage")).AccountPage);
const CheckPage = onDemand(async () => (await import("../archive/CheckPage")).CheckPage);
const ClubPage = onDemand(async () => (await import("../clubs/ClubPage")).ClubPage);
const ClubsPage = onDemand(async () => (await import("../clubs/ClubsPage")).ClubsPage);
const TournamentPage = onDemand(async () => (await import("../tournaments/TournamentPage")).TournamentPage);
const TournamentsPage = onDemand(
  async () => (await import("../tournaments/TournamentsPage")).TournamentsPage,
);
const AuthPage = onDemand(async () => (await import("../account/AuthPage")).AuthPage);
const HistoryPage = onDemand(async () => (await import("../archive/HistoryPage")).HistoryPage);
const InvitationPage = onDemand(async () => (await import("../people/InvitationPage")).InvitationPage);
const LeadersPage = onDemand(async () => (await import("../ratings/LeadersPage")).LeadersPage);
const MatchPage = onDemand(async () => (await import("../archive/MatchPage")).MatchPage);
const ModerationPage = onDemand(async () => (await import("../moderation/ModerationPage")).ModerationPage);
const PairPage = onDemand(async () => (await import("../ratings/PairPage")).PairPage);
const PeoplePage = onDemand(async () => (await import("../people/PeoplePage")).PeoplePage);
const PlayerPage = onDemand(async () => (await import("../ratings/PlayerPage")).PlayerPage);
const RulesPage = onDemand(async () => (await import("../rulebook/RulesPage")).RulesPage);

export function App() {
  useLayoutEffect(() => {
    const root = document.documentElement;
    root.lang = language.value;
    root.classList.toggle("dark", dark.value);
    root.classList.toggle("still", !preferences.value.motion);
    root.classList.toggle("large-tiles", preferences.value.largeTiles);
  }, [language.value, dark.value, preferences.value]);
  useLayoutEffect(watchPendingCode, []);
  return (
    <>
      <Route />
      <Alerts />
    </>
  );
}

function Route() {
  const [, section, id, more] = path.value.split("/");
  const chapter = CHAPTERS.find((name) => name === (id || "kozel"));
  if (!section) return <HomePage />;
  if (section === "t" && id) return <TablePage key={id} tableId={id} />;
  if (section === "matches" && id) return <MatchPage key={id} matchId={id} />;
  if (section === "i" && id) return <InvitationPage key={id} invitationId={id} />;
  if (section === "players" && id) return <PlayerPage key={id} playerId={id} />;
  if (section === "pairs" && id) return <PairPage key={id} pairId={id} />;
  if (section === "leaders") return <LeadersPage ofPairs={id !== "players"} variant={more} />;
  if (section === "clubs") return id ? <ClubPage key={id} clubId={id} code={more} /> : <ClubsPage />;
  if (section === "tournaments") {
    return id ? <TournamentPage key={id} tournamentId={id} view={more} /> : <TournamentsPage />;
  }
  if (section === "people") return <PeoplePage />;
  if (section === "account") return <AccountPage renewing={id === "code"} />;
  if (section === "register" || section === "sign-in" || section === "recover") {
    return <AuthPage key={section} form={section} />;
  }
  if (section === "moderation") return <ModerationPage log={id === "log"} />;
  if (section === "history") return <HistoryPage />;
  if (section === "check") return <CheckPage />;
  if (section === "rules" && chapter) return <RulesPage chapter={chapter} />;
  return (
    <Page>
      <DeadEnd>{section === "downloads" ? words().site.downloadGone : words().site.noPage}</DeadEnd>
    </Page>
  );
}

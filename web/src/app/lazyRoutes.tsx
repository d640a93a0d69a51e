import { type ComponentChild, Fragment } from "preact";
import { Page } from "../frame/Page";
import { CHAPTERS } from "../messages/chapters";
import { words } from "../messages/language";
import { sessionsLost } from "../net/session";
import { DeadEnd } from "../ui/DeadEnd";
import { address } from "../ui/navigation";
import { onDemand } from "./onDemand";
import { type Route, resolve, route } from "./router";

const AccountPage = onDemand(async () => (await import("../account/AccountPage")).AccountPage);
const CallPage = onDemand(async () => (await import("../lobby/CallPage")).CallPage);
const CallsPage = onDemand(async () => (await import("../account/CallsPage")).CallsPage);
const ArrangementPage = onDemand(
  async () => (await import("../meetings/arranged/ArrangementPage")).ArrangementPage,
);
const BookPage = onDemand(async () => (await import("../meetings/BookPage")).BookPage);
const BookingPage = onDemand(async () => (await import("../meetings/BookingPage")).BookingPage);
const EveningPage = onDemand(async () => (await import("../meetings/EveningPage")).EveningPage);
const CheckPage = onDemand(async () => (await import("../archive/CheckPage")).CheckPage);
const ClubPage = onDemand(async () => (await import("../clubs/ClubPage")).ClubPage);
const ClubEveningPage = onDemand(async () => (await import("../evenings/ClubEveningPage")).ClubEveningPage);
const RosterPage = onDemand(async () => (await import("../roster/RosterPage")).RosterPage);
const AttendancePage = onDemand(async () => (await import("../roster/AttendancePage")).AttendancePage);
const ClubsPage = onDemand(async () => (await import("../clubs/ClubsPage")).ClubsPage);
const TournamentPage = onDemand(async () => (await import("../tournaments/TournamentPage")).TournamentPage);
const TournamentsPage = onDemand(
  async () => (await import("../tournaments/TournamentsPage")).TournamentsPage,
);
const AuthPage = onDemand(async () => (await import("../account/AuthPage")).AuthPage);
const HistoryPage = onDemand(async () => (await import("../archive/HistoryPage")).HistoryPage);
const InvitationPage = onDemand(async () => (await import("../people/InvitationPage")).InvitationPage);
const LeadersPage = onDemand(async () => (await import("../ratings/LeadersPage")).LeadersPage);
const LearnPage = onDemand(async () => (await import("../lessons/LearnPage")).LearnPage);
const LessonPage = onDemand(async () => (await import("../lessons/LessonPage")).LessonPage);
const MatchPage = onDemand(async () => (await import("../archive/MatchPage")).MatchPage);
const ModerationPage = onDemand(async () => (await import("../moderation/ModerationPage")).ModerationPage);
const PairPage = onDemand(async () => (await import("../ratings/PairPage")).PairPage);
const PeoplePage = onDemand(async () => (await import("../people/PeoplePage")).PeoplePage);
const PlayerPage = onDemand(async () => (await import("../ratings/PlayerPage")).PlayerPage);
const PuzzlePage = onDemand(async () => (await import("../puzzles/PuzzlePage")).PuzzlePage);
const ProgressPage = onDemand(async () => (await import("../progress/ProgressPage")).ProgressPage);
const RulesPage = onDemand(async () => (await import("../rulebook/RulesPage")).RulesPage);
const SeasonPage = onDemand(async () => (await import("../seasons/SeasonPage")).SeasonPage);
const ScorePage = onDemand(async () => (await import("../score/ScorePage")).ScorePage);
const CodesPage = onDemand(async () => (await import("../score/CodesPage")).CodesPage);
const TelegramSignInPage = onDemand(
  async () => (await import("../account/TelegramSignInPage")).TelegramSignInPage,
);

/** The first route that matches is shown. A `key` gives each table, match or player a fresh component. */
const ROUTES: Route<ComponentChild>[] = [
  route("/call/:id", ({ id }) => <CallPage key={id} checkId={id} />),
  route("/book", () => <BookPage />),
  route("/b/:id/:action?", ({ id, action }) => (
    <BookingPage key={id} bookingId={id} sit={action === "sit"} />
  )),
  route("/a/:id/:action?", ({ id, action }) => (
    <ArrangementPage key={id} arrangementId={id} action={action} />
  )),
  route("/evening/:action?", ({ action }) => <EveningPage play={action === "play"} />),
  route("/matches/:id", ({ id }) => <MatchPage key={id} matchId={id} />),
  route("/puzzles/:id?", ({ id }) => <PuzzlePage id={id} />),
  route("/progress/:view?", ({ view }) => <ProgressPage ofPractice={view === "practice"} />),
  route("/history", () => <HistoryPage />),
  route("/score", (_, { hash }) => <ScorePage hash={hash} />),
  route("/table-codes/:id", ({ id }) => <CodesPage key={id} tournamentId={id} />),
  route("/check", () => <CheckPage />),
  route("/people", () => <PeoplePage />),
  route("/i/:id", ({ id }) => <InvitationPage key={id} invitationId={id} />),
  route("/players/:id", ({ id }) => <PlayerPage key={id} playerId={id} />),
  route("/pairs/:id", ({ id }) => <PairPage key={id} pairId={id} />),
  route("/leaders/:board?/:variant?", ({ board, variant }) => (
    <LeadersPage ofPairs={board !== "players"} variant={variant} />
  )),
  route("/clubs/:id/:code?", ({ id, code }) => <ClubPage key={id} clubId={id} code={code} />),
  route("/evenings/:id/:week?", ({ id, week }) => <ClubEveningPage key={id} clubId={id} week={week} />),
  route("/clubs", () => <ClubsPage />),
  route("/roster/:id", ({ id }) => <RosterPage key={id} clubId={id} />),
  route("/tournaments/:id/came", ({ id }) => <AttendancePage key={id} tournamentId={id} />),
  route("/tournaments/:id/:view?", ({ id, view }) => (
    <TournamentPage key={id} tournamentId={id} view={view} />
  )),
  route("/tournaments", () => <TournamentsPage />),
  route("/seasons/:id/:view?", ({ id, view }) => <SeasonPage key={id} seasonId={id} view={view} />),
  route("/calls", () => <CallsPage />),
  route("/moderation/:tab?/:first?/:second?", (parts) => <ModerationPage {...parts} />),
  route("/learn/:number", ({ number }) => <LessonPage key={number} number={number} />),
  route("/learn", () => <LearnPage />),
  route("/rules/:name?", ({ name = "kozel" }) => {
    const chapter = CHAPTERS.find((known) => known === name);
    return chapter && <RulesPage chapter={chapter} />;
  }),
  // A download's link that no longer works.
  route("/downloads", () => <NotFound text={words().site.downloadGone} />),
];

/** These pages change the session themselves, and have to outlast that. */
const SESSION_ROUTES: Route<ComponentChild>[] = [
  route("/account/:part?", ({ part }) => <AccountPage renewing={part === "code"} />),
  route("/register", () => <AuthPage key="register" form="register" />),
  route("/sign-in", () => <AuthPage key="sign-in" form="sign-in" />),
  route("/recover", () => <AuthPage key="recover" form="recover" />),
  route("/telegram", (_, { hash }) => <TelegramSignInPage key={hash} hash={hash} />),
];

/** The page that the address names, of those that are fetched on demand. */
export function LazyPage() {
  return (
    resolve(SESSION_ROUTES, address.value) ?? (
      // A page starts afresh once its player has gone, so nothing that was fetched for them stays on show.
      <Fragment key={sessionsLost.value}>
        {resolve(ROUTES, address.value) ?? <NotFound text={words().site.noPage} />}
      </Fragment>
    )
  );
}

function NotFound({ text }: { text: string }) {
  return (
    <Page>
      <DeadEnd>{text}</DeadEnd>
    </Page>
  );
}

import { EveningRow } from "../evenings/EveningRow";
import { Page } from "../frame/Page";
import { isNotFound, placeholderPage } from "../frame/placeholderPage";
import {
  Admission,
  type Club,
  type GetClubResponse,
  GetClubResponseSchema,
  Role,
} from "../gen/kozel/v1/club_pb";
import { pageWords, words } from "../messages/language";
import { clubs } from "../net/clubsApi";
import { useLivePage } from "../net/livePage";
import { hasAccount, me } from "../net/session";
import { tournaments } from "../net/tournamentsApi";
import { AccountNeeded } from "../players/AccountNeeded";
import { RosterRow } from "../roster/RosterRow";
import { describeGame } from "../rules/describe";
import { TableRules } from "../rules/TableRules";
import { ForModerators } from "../sanctions/ForModerators";
import { featuredSeasons, useClubSeasons } from "../seasons/clubSeasons";
import { SeasonRows } from "../seasons/SeasonRows";
import { Summaries } from "../tournaments/Summaries";
import { Fold } from "../ui/Fold";
import { Form } from "../ui/Form";
import { LongList } from "../ui/LongList";
import { goTo } from "../ui/navigation";
import { Announcements } from "./Announcements";
import { ClubAdmin } from "./ClubAdmin";
import { ClubHead } from "./ClubHead";
import { ClubTables } from "./ClubTables";
import { Ladder } from "./Ladder";
import { Applicants, Members } from "./Members";
import "../ui/sections.css";

const TOURNAMENTS_AT_FIRST = 2;

export function ClubPage({ clubId, code }: { clubId: string; code?: string }) {
  const { clubs: text } = pageWords();
  const { value, fault, refresh } = useLivePage(clubId, GetClubResponseSchema, async () => {
    const page = await clubs.getClub({ clubId });
    // An older lobby does not put them in the page.
    if (isMember(page.club) && page.tournaments.length === 0) {
      const { mine, others } = await tournaments.listTournaments({ clubId });
      page.tournaments = [...mine, ...others];
    }
    return page;
  });
  const club = value?.page.club;
  if (!value || !club || isNotFound(fault)) return placeholderPage(fault, text.noClub);
  return (
    <Page title={club.settings?.name} wide={isMember(club)}>
      <ClubHead club={club} onChange={refresh} />
      {fault && <p class="note">{words().site.retrying}</p>}
      <Body club={club} page={value.page} code={code} onChange={refresh} />
      <ForModerators
        whom={{ case: "clubId", value: clubId }}
        name={club.settings?.name ?? ""}
        about={club.settings?.about}
        onChange={refresh}
      />
    </Page>
  );
}

interface Props {
  club: Club;
  code?: string;
  onChange(): void;
}

function Body({ club, page, code, onChange }: Props & { page: GetClubResponse }) {
  const { site, settings } = words();
  const { clubs: text, ratings } = pageWords();
  const seasons = useClubSeasons(club);
  const officer = club.yourRole >= Role.OFFICER;
  const about = club.settings?.about && <p class="user-text">{club.settings.about}</p>;
  const seasonRows = !!seasons?.length && <SeasonRows list={featuredSeasons(seasons)} brief />;
  const rules = (
    <Fold title={text.houseRules}>
      <p>{describeGame(club.settings?.rules, settings)}</p>
      <TableRules {...club.settings} />
    </Fold>
  );
  const admin = <ClubAdmin club={club} code={page.code} seasons={seasons} onChange={onChange} />;
  if (!isMember(club))
    return (
      <div class="sections">
        <div class="stack">
          <JoinClub club={club} code={code} onChange={onChange} />
          {about}
        </div>
        {seasonRows}
        {rules}
        {club.yourRole === Role.APPLICANT && admin}
      </div>
    );
  return (
    <>
      {officer && <Applicants club={club} members={page.members} />}
      <div class="columns">
        <div class="sections">
          <div class="stack">
            <EveningRow clubId={club.id} officer={officer} />
            <ClubTables club={club} page={page} />
            <Announcements club={club} announcements={page.announcements} onChange={onChange} />
          </div>
          {(page.tournaments.length > 0 || seasonRows) && (
            <section class="stack tight">
              <h2>{site.tournaments}</h2>
              {seasonRows}
              <LongList items={page.tournaments} first={TOURNAMENTS_AT_FIRST}>
                {(list) => <Summaries list={list} />}
              </LongList>
            </section>
          )}
          <Ladder rungs={page.ladder} />
        </div>
        <div class="sections">
          <Members club={club} members={page.members} onChange={onChange} />
          <div class="stack">
            <RosterRow clubId={club.id} summary={page.roster} />
            {about}
            {rules}
            <a class="link" href={`/leaders/players/${club.settings?.rules?.variant}?club=${club.id}`}>
              {ratings.clubLeaders}
            </a>
          </div>
          {admin}
        </div>
      </div>
    </>
  );
}

function isMember(club: GetClubResponse["club"]): boolean {
  return !!club && club.yourRole >= Role.MEMBER;
}

function JoinClub({ club, code, onChange }: Props) {
  const { clubs: text } = pageWords();
  const admission = code ? Admission.OPEN : club.settings?.admission;
  if (me.value === undefined) return null;
  if (club.yourRole === Role.REMOVED) return <p class="note">{text.youWereRemoved}</p>;
  if (club.yourRole === Role.APPLICANT && admission !== Admission.OPEN)
    return (
      <p class="note" role="status">
        {text.youApplied}
      </p>
    );
  if (admission === Admission.BY_LINK) return <p class="note">{text.linkNeeded}</p>;
  if (!hasAccount.value) return <AccountNeeded why={text.accountNeeded} />;
  // After joining, the code in the address is of no more use.
  const dropCode = () => goTo(`/clubs/${club.id}`, "replaceState");
  return (
    <Form
      action={admission === Admission.OPEN ? text.join : text.apply}
      errorTexts={{ MEMBERS_ONLY: text.linkIsOld }}
      onSubmit={() => clubs.joinClub({ clubId: club.id, code }).then(dropCode).finally(onChange)}
    />
  );
}

import { timeZone } from "../device/timeZone";
import { Page } from "../frame/Page";
import { isNotFound, placeholderPage } from "../frame/placeholderPage";
import type { ClubEvening, EveningSettings, EveningWeek } from "../gen/kozel/v1/club_evening_pb";
import { ErrorCode } from "../gen/kozel/v1/errors_pb";
import { CalendarLink, Reminders } from "../meetings/Reminders";
import { TimeSlate } from "../meetings/TimeSlate";
import { describeDate } from "../messages/dates";
import { pageWords, words } from "../messages/language";
import { retryBriefly } from "../net/retry";
import { AccountNeeded } from "../players/AccountNeeded";
import { Named } from "../players/Links";
import { ShareLink } from "../share/ShareLink";
import { describeZone } from "../tournaments/describe";
import { Summaries } from "../tournaments/Summaries";
import { Fold } from "../ui/Fold";
import { LinkRow } from "../ui/LinkRow";
import { LongList } from "../ui/LongList";
import { RequestButton } from "../ui/RequestButton";
import { evenings, useClubEvening } from "./api";
import { describeRule, describeTags, describeWhen } from "./describe";
import { EditEvening, OfficerActions } from "./OfficerActions";
import { WeekTournament } from "./WeekTournament";
import "../ui/sections.css";
import "./ClubEveningPage.css";

const WEEKS_AT_FIRST = 2;

/** A club's regular evening in one week: the next, unless another is named. */
export function ClubEveningPage({ clubId, week }: { clubId: string; week?: string }) {
  const { evenings: text, clubs } = pageWords();
  const { value: evening, fault, refresh } = useClubEvening(clubId);
  const toClub = (
    <a class="button" href={`/clubs/${clubId}`}>
      {text.toClub}
    </a>
  );

  const isSignedOut = fault?.code === ErrorCode.NOT_SIGNED_IN;
  if (isSignedOut || fault?.code === ErrorCode.MEMBERS_ONLY) {
    return (
      <Page title={text.title}>
        <div class="stack narrow">
          <h1>{text.title}</h1>
          {isSignedOut ? <AccountNeeded why={text.forMembers} /> : <p class="note">{text.forMembers}</p>}
          {toClub}
        </div>
      </Page>
    );
  }
  if (!evening || isNotFound(fault)) return placeholderPage(fault, clubs.noClub);
  const shown = evening.weeks.find((one) => one.week === week) ?? evening.weeks[0];
  return (
    <Page title={evening.settings?.name ?? text.title}>
      <div class="sections narrow">
        {fault && <p class="note">{words().site.retrying}</p>}
        {evening.settings && shown ? (
          <Week
            key={shown.week}
            evening={evening}
            settings={evening.settings}
            week={shown}
            onChange={refresh}
          />
        ) : (
          <div class="stack">
            <h1>{text.title}</h1>
            <p>{evening.youMayChange ? text.pitch : text.none}</p>
            {evening.youMayChange && <EditEvening evening={evening} onSaved={refresh} />}
          </div>
        )}
        {toClub}
      </div>
    </Page>
  );
}

interface Props {
  evening: ClubEvening;
  settings: EveningSettings;
  week: EveningWeek;
  onChange(): void;
}

function Week({ evening, settings, week, onChange }: Props) {
  const { plans, site } = words();
  const { evenings: text, meetings, tournaments } = pageWords();
  const isToday = week.isOn || week.localStart.startsWith(evening.today);
  // On the day itself, an organiser has come to run it, and a player to play.
  const tournamentLeads =
    (!!week.tournamentId || evening.youMayMakeTournament) &&
    (week.youAreComing || week.isOn || (isToday && evening.youMayMakeTournament));
  const tournament = (
    <WeekTournament evening={evening} week={week} primary={tournamentLeads} onChange={onChange} />
  );
  const calendar = `club-${evening.calendarKey}`;
  const when = plans.at(describeDate(week.localStart), week.localStart.slice(-5));
  const zone = describeZone(settings.timeZone);
  return (
    <>
      <div class="stack">
        <TimeSlate what={`${settings.name} · ${evening.clubName}`}>{describeWhen(week, evening)}</TimeSlate>
        <p class="centred user-text">
          <b>{settings.inPerson ? settings.place || tournaments.inPerson : tournaments.online}</b>
          <br />
          <span class="hint">
            {describeRule(settings, week)} {settings.timeZone !== timeZone() && `(${zone})`}
          </span>
        </p>
        {week.skipped ? (
          <p class="note bad" role="status">
            {text.isSkipped}
          </p>
        ) : (
          <>
            {tournamentLeads && tournament}
            <Attend evening={evening} week={week} primary={!tournamentLeads} onChange={onChange} />
            {!tournamentLeads && tournament}
          </>
        )}
      </div>
      {!week.skipped && (
        <section class="stack tight">
          <h2>{week.comingCount > 0 ? plans.coming(week.comingCount) : text.whoComes}</h2>
          {week.comingCount === 0 ? (
            <p class="hint">{meetings.nobodyYet}</p>
          ) : (
            <ul class="who-comes">
              {week.coming.map((player) => (
                <li key={player.id}>
                  <Named player={player} />
                </li>
              ))}
            </ul>
          )}
          <Fold title={site.invite}>
            <div class="stack">
              <ShareLink
                label={settings.name}
                url={`${location.origin}/evenings/${evening.clubId}/${week.week}`}
                text={meetings.invitation(settings.name, settings.inPerson ? when : `${when} (${zone})`)}
              />
            </div>
          </Fold>
        </section>
      )}
      {week.youAreComing && !week.skipped && !week.isOn ? (
        <Reminders
          promise={settings.inPerson ? text.remindInPerson : text.remindOnline}
          calendar={calendar}
        />
      ) : (
        <CalendarLink name={calendar} label={meetings.toCalendar} />
      )}
      {evening.last && evening.last.id !== week.tournamentId && (
        <section class="stack tight">
          <h2>{text.lastTournament}</h2>
          <Summaries list={[evening.last]} />
        </section>
      )}
      <section class="stack tight">
        <h2>{text.otherWeeks}</h2>
        <LongList items={evening.weeks.filter((one) => one !== week)} first={WEEKS_AT_FIRST}>
          {(weeks) => (
            <ul class="rows">
              {weeks.map((one) => (
                <LinkRow key={one.week} class="row" href={`/evenings/${evening.clubId}/${one.week}`}>
                  <b>{describeWhen(one, evening)}</b>
                  {describeTags(one) && (
                    <small class={one.skipped ? "goat" : "call"}>{describeTags(one)}</small>
                  )}
                </LinkRow>
              ))}
            </ul>
          )}
        </LongList>
      </section>
      {evening.youMayChange && <OfficerActions evening={evening} week={week} onChange={onChange} />}
    </>
  );
}

function Attend({ evening, week, primary, onChange }: Omit<Props, "settings"> & { primary: boolean }) {
  const { meetings: text } = pageWords();

  const request = { clubId: evening.clubId, week: week.week, coming: !week.youAreComing };
  const answer = () => retryBriefly(() => evenings.attendClubEvening(request)).finally(onChange);
  return (
    <>
      {week.youAreComing && (
        <p class="note good" role="status">
          {text.comingWithYou(week.comingCount)}
        </p>
      )}
      <RequestButton
        class={primary && !week.youAreComing ? "button primary large" : "button"}
        request={answer}
      >
        {week.youAreComing ? text.iWillNot : text.iWillCome}
      </RequestButton>
    </>
  );
}

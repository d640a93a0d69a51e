import { useState } from "preact/hooks";
import { type Club, Role } from "../gen/kozel/v1/club_pb";
import { type Season, SeasonState } from "../gen/kozel/v1/season_pb";
import { pageWords, words } from "../messages/language";
import { clubs } from "../net/clubsApi";
import { siteInfo } from "../net/session";
import { NewSeason } from "../seasons/SeasonForm";
import { ShareLink } from "../share/ShareLink";
import { GroupDialog } from "../telegram/GroupDialog";
import { useTelegram } from "../telegram/state";
import { NewTournamentDialog } from "../tournaments/NewTournamentDialog";
import { ActionList } from "../ui/ActionList";
import { Dialog } from "../ui/Dialog";
import { goTo } from "../ui/navigation";
import { SettingsDialog } from "./SettingsDialog";

type Shown = "link" | "tournament" | "season" | "settings" | "telegram" | "handOverFirst";

interface Props {
  club: Club;
  code: string;
  seasons: Season[] | undefined;
  onChange(): void;
}

/** An officer's actions on the club, in one list, and leaving it. */
export function ClubAdmin({ club, code, seasons, onChange }: Props) {
  const { clubs: text, people, telegram, share, evenings, organising, seasons: season } = pageWords();
  const hasBot = !!useTelegram().value?.botName;
  const [chosen, setChosen] = useState<Shown>();
  const close = () => setChosen(undefined);
  const clubId = club.id;
  const officer = club.yourRole >= Role.OFFICER;
  // The owner may take the role away while a dialog is open.
  const shown = officer && chosen;
  const opening = (label: string, what: Shown) => officer && { label, act: () => setChosen(what) };
  const url = `${location.origin}/clubs/${clubId}/${code}`;
  const leave = () => clubs.leaveClub({ clubId }).then(() => goTo("/clubs"));
  const renew = () => clubs.editClub({ clubId, newCode: true }).finally(onChange);
  const [latest] = seasons ?? [];
  const noSeasonIsOn = seasons?.every(({ state }) => state === SeasonState.FINISHED);
  const isLast = club.memberCount <= 1;
  return (
    <section class="stack tight">
      {officer && <h2>{evenings.forOfficers}</h2>}
      <ActionList
        actions={[
          opening(text.invite, "link"),
          opening(organising.organise, "tournament"),
          noSeasonIsOn && opening(latest ? season.startNext : season.start, "season"),
          opening(text.edit, "settings"),
          hasBot && opening(telegram.group, "telegram"),
          club.yourRole === Role.APPLICANT
            ? { label: text.takeRequestBack, act: leave }
            : club.yourRole === Role.OWNER && !isLast
              ? opening(text.leave, "handOverFirst")
              : { label: text.leave, act: leave, warning: isLast ? text.closeWarning : text.leaveWarning },
        ]}
      />
      {shown === "link" && (
        <Dialog title={text.invite} onClose={close}>
          <p>{text.linkAdmits}</p>
          <ShareLink label={people.link} url={url} text={share.joinClub(club.settings?.name ?? "")} withQr />
          <ActionList actions={[{ label: text.newLink, act: renew, warning: text.newLinkWarning }]} />
        </Dialog>
      )}
      {shown === "tournament" && <NewTournamentDialog club={club} onClose={close} />}
      {shown === "season" && <NewSeason clubId={clubId} last={latest?.settings} onClose={close} />}
      {shown === "settings" && siteInfo.value && (
        <SettingsDialog club={club} siteInfo={siteInfo.value} onChange={onChange} onClose={close} />
      )}
      {shown === "telegram" && <GroupDialog clubId={clubId} onClose={close} />}
      {shown === "handOverFirst" && (
        <Dialog title={text.leave} onClose={close}>
          <p>{words().errors.HAND_OVER_FIRST}</p>
        </Dialog>
      )}
    </section>
  );
}

import type { Club } from "../gen/kozel/v1/club_pb";
import type { TournamentSettings } from "../gen/kozel/v1/tournament_pb";
import { pageWords } from "../messages/language";
import { withRequestId } from "../net/requestId";
import { hasAccount, siteInfo } from "../net/session";
import { tournaments } from "../net/tournamentsApi";
import { AccountNeeded } from "../players/AccountNeeded";
import { Dialog } from "../ui/Dialog";
import { goTo } from "../ui/navigation";
import { SettingsForm } from "./SettingsForm";

export function NewTournamentDialog({ club, onClose }: { club?: Club; onClose(): void }) {
  const { organising: text } = pageWords();
  const create = async (settings: TournamentSettings) => {
    const { tournament } = await withRequestId(tournaments.createTournament, { settings });
    goTo(`/tournaments/${tournament?.id}`);
  };
  const given = { clubId: club?.id, rules: club?.settings?.rules, clock: club?.settings?.clock };
  if (!siteInfo.value) return null;
  return (
    <Dialog title={text.organise} onClose={onClose}>
      {hasAccount.value ? (
        <SettingsForm siteInfo={siteInfo.value} given={given} stage="new" onSubmit={create} />
      ) : (
        <AccountNeeded why={text.accountNeeded} />
      )}
    </Dialog>
  );
}

import { useState } from "preact/hooks";
import { Role } from "../gen/kozel/v1/club_pb";
import type { TournamentSettings } from "../gen/kozel/v1/tournament_pb";
import { pageWords } from "../messages/language";
import { clubs } from "../net/clubsApi";
import { withRequestId } from "../net/requestId";
import { useResource } from "../net/resource";
import { hasAccount, siteInfo } from "../net/session";
import { tournaments } from "../net/tournamentsApi";
import { Dialog } from "../ui/Dialog";
import { Loading } from "../ui/Loading";
import { goTo } from "../ui/navigation";
import { TickBox } from "../ui/TickBox";
import type { TournamentModel } from "./model";
import { SettingsForm } from "./SettingsForm";

export function CopyTournament({ model }: { model: TournamentModel }) {
  const { evenings: text } = pageWords();
  const [open, setOpen] = useState(false);
  if (!hasAccount.value) return null;
  return (
    <>
      <button type="button" class="link" onClick={() => setOpen(true)}>
        {text.copy}
      </button>
      {open && (
        <Dialog title={text.copy} onClose={() => setOpen(false)}>
          <CopyForm model={model} />
        </Dialog>
      )}
    </>
  );
}

function CopyForm({ model: { settings, tournament, isOrganiser } }: { model: TournamentModel }) {
  const { evenings: text } = pageWords();
  const [copyEntries, setCopyEntries] = useState(false);
  // Only an officer can make a club's tournament. Anybody else's copy is their own.
  const { value: clubId, fault } = useResource(async () => {
    const club = settings.clubId ? (await clubs.getClub({ clubId: settings.clubId })).club : undefined;
    return club && club.yourRole >= Role.OFFICER ? club.id : "";
  }, []);
  if (clubId === undefined || !siteInfo.value) return <Loading fault={fault} />;
  const leavesClub = !!tournament.clubName && !clubId;
  const create = async (chosen: TournamentSettings) => {
    const request = { settings: chosen, copyOf: tournament.id, copyEntries };
    goTo(`/tournaments/${(await withRequestId(tournaments.createTournament, request)).tournament?.id}`);
  };
  return (
    <>
      {leavesClub && <p class="hint">{text.copyLeavesClub}</p>}
      {settings.inPerson && isOrganiser && !leavesClub && tournament.entries.length > 0 && (
        <TickBox checked={copyEntries} onChange={setCopyEntries}>
          {text.copyEntries}
        </TickBox>
      )}
      <SettingsForm
        siteInfo={siteInfo.value}
        given={{ ...settings, clubId, localStart: "" }}
        stage="copy"
        onSubmit={create}
      />
    </>
  );
}

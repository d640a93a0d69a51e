import type { MessageInitShape } from "@bufbuild/protobuf";
import type { Club, ClubSettingsSchema } from "../gen/kozel/v1/club_pb";
import type { GetSiteResponse } from "../gen/kozel/v1/lobby_pb";
import { pageWords } from "../messages/language";
import { clubs } from "../net/clubsApi";
import { Dialog } from "../ui/Dialog";
import { useEditConflict } from "../ui/editConflict";
import { ClubForm } from "./ClubForm";

interface Props {
  club: Club;
  siteInfo: GetSiteResponse;
  onChange(): void;
  onClose(): void;
}

/** Edits a club's settings. If another officer has changed the same one meanwhile, the form is refilled. */
export function SettingsDialog({ club, siteInfo, onChange, onClose }: Props) {
  const { clubs: text, people } = pageWords();
  const { seen, key, catchConflict, notice } = useEditConflict(
    club.settings,
    async () => (await clubs.getClub({ clubId: club.id })).club?.settings,
  );
  const save = (settings: MessageInitShape<typeof ClubSettingsSchema>) =>
    catchConflict(clubs.editClub({ clubId: club.id, settings, seen }).then(onClose).finally(onChange));
  return (
    <Dialog title={text.edit} onClose={onClose}>
      {notice}
      <ClubForm key={key} siteInfo={siteInfo} settings={seen} action={people.save} onSubmit={save} />
    </Dialog>
  );
}

import type { MessageInitShape } from "@bufbuild/protobuf";
import { useState } from "preact/hooks";
import type { Club, ClubSettingsSchema } from "../gen/kozel/v1/club_pb";
import { ErrorCode } from "../gen/kozel/v1/errors_pb";
import type { GetSiteResponse } from "../gen/kozel/v1/lobby_pb";
import { pageWords } from "../messages/language";
import { clubs } from "../net/clubsApi";
import { type Fault, faultOf } from "../net/connect";
import { Dialog } from "../ui/Dialog";
import { ErrorMessage } from "../ui/ErrorMessage";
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
  const [{ seen, conflict }, setStart] = useState<{ seen: Club["settings"]; conflict?: Fault }>({
    seen: club.settings,
  });
  const save = async (settings: MessageInitShape<typeof ClubSettingsSchema>) => {
    try {
      await clubs.editClub({ clubId: club.id, settings, seen });
      onClose();
    } catch (thrown) {
      const fault = faultOf(thrown);
      if (fault.code !== ErrorCode.STALE) throw thrown;
      const page = await clubs.getClub({ clubId: club.id });
      setStart({ seen: page.club?.settings, conflict: fault });
    } finally {
      onChange();
    }
  };
  return (
    <Dialog title={text.edit} onClose={onClose}>
      <ErrorMessage fault={conflict} />
      <ClubForm key={seen} siteInfo={siteInfo} settings={seen} action={people.save} onSubmit={save} />
    </Dialog>
  );
}

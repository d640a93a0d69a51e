import type { GetSiteResponse } from "../gen/kozel/v1/lobby_pb";
import { pageWords } from "../messages/language";
import { Dialog } from "../ui/Dialog";
import { useEditConflict } from "../ui/editConflict";
import type { TournamentModel } from "./model";
import { SettingsForm } from "./SettingsForm";

export function SettingsDialog({
  model,
  siteInfo,
  onClose,
}: {
  model: TournamentModel;
  siteInfo: GetSiteResponse;
  onClose(): void;
}) {
  const { seen, key, catchConflict, notice } = useEditConflict(
    model.settings,
    async () => (await model.fetchAgain()).settings,
  );
  return (
    <Dialog title={pageWords().organising.settings} onClose={onClose}>
      {notice}
      <SettingsForm
        key={key}
        siteInfo={siteInfo}
        given={seen}
        stage={model.started ? "started" : "entering"}
        onSubmit={(value) =>
          catchConflict(
            model.organise(
              { case: "settings", value },
              { seen: { case: "settings", value: seen }, onDone: onClose },
            ),
          )
        }
      />
    </Dialog>
  );
}

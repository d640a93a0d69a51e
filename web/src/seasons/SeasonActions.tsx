import { useState } from "preact/hooks";
import { type GetSeasonResponse, type Season, SeasonState } from "../gen/kozel/v1/season_pb";
import { pageWords } from "../messages/language";
import { ActionList } from "../ui/ActionList";
import { goTo } from "../ui/navigation";
import { seasons } from "./api";
import { EditSeason, NewSeason } from "./SeasonForm";

interface Props {
  page: GetSeasonResponse;
  season: Season;
  onChange(): void;
}

/** What an officer can do to a season. */
export function SeasonActions({ page, season, onChange }: Props) {
  const { seasons: text } = pageWords();
  const [form, setForm] = useState<"edit" | "new">();
  const [seasonId, close] = [season.id, () => setForm(undefined)];
  const [first] = page.others;
  const last = (first?.settings?.lastDay ?? "") > (season.settings?.lastDay ?? "") ? first : season;
  return (
    <section class="stack tight screen-only">
      <h2>{text.manage}</h2>
      <ActionList
        actions={[
          { label: text.edit, act: () => setForm("edit") },
          { label: text.startNext, act: () => setForm("new") },
          season.state === SeasonState.RUNNING && {
            label: text.end,
            warning: text.endWarning,
            act: () =>
              seasons.editSeason({ seasonId, change: { case: "end", value: true } }).finally(onChange),
          },
          {
            label: text.remove,
            warning: text.removeWarning,
            act: () =>
              seasons.deleteSeason({ seasonId }).then(() => goTo(`/clubs/${page.clubId}`, "replaceState")),
          },
        ]}
      />
      {form === "edit" && <EditSeason season={season} onChange={onChange} onClose={close} />}
      {form === "new" && <NewSeason clubId={page.clubId} last={last?.settings} onClose={close} />}
    </section>
  );
}

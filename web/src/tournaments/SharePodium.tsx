import { useState } from "preact/hooks";
import { pageWords } from "../messages/language";
import { Icon } from "../ui/Icon";
import { lazy } from "../ui/lazy";
import { hasChampion } from "./games";
import type { TournamentModel } from "./model";

const PodiumDialog = lazy(async () => (await import("./PodiumDialog")).PodiumDialog);

/** A button that shows a finished tournament's first three places as a picture to send. */
export function SharePodium({ model }: { model: TournamentModel }) {
  const [open, setOpen] = useState(false);
  if (!hasChampion(model.tournament)) return null;
  return (
    <>
      <button type="button" class="button" onClick={() => setOpen(true)}>
        <Icon name="share" /> {pageWords().share.sharePodium}
      </button>
      {open && <PodiumDialog model={model} onClose={() => setOpen(false)} />}
    </>
  );
}

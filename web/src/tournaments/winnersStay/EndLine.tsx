import { useState } from "preact/hooks";
import { ActionList } from "../../ui/ActionList";
import { Dialog } from "../../ui/Dialog";
import { RequestButton } from "../../ui/RequestButton";
import type { OrganiserAction, TournamentModel } from "../model";
import { tablesOf } from "./line";

/** The organiser's button that ends winners-stay, at once or after the games that are on. */
export function EndLine({ model }: { model: TournamentModel }) {
  const { winnersStay: text } = model.words;
  const [asking, setAsking] = useState(false);
  const { tournament, settings } = model;
  const close = () => setAsking(false);
  const organise = (kind: OrganiserAction) => model.organise(kind, { warned: true, onDone: close });
  const games = tablesOf(tournament).flatMap(({ game }) => game ?? []);
  const inPlay = games.some(({ started }) => started);
  const closed = !!tournament.line?.closed;
  const cost = inPlay ? text.endOnlineWarning : settings.inPerson && games.length > 0 && text.endNowWarning;
  return (
    <>
      <button type="button" class="button" onClick={() => setAsking(true)}>
        {text.end}
      </button>
      {asking && (
        <Dialog title={text.endTitle} onClose={close}>
          {inPlay && settings.rated && <p class="hint">{text.ratedGoOn}</p>}
          <ActionList
            actions={[
              games.length > 0 && {
                label: closed ? text.openLine : text.endAfterGames,
                act: () => organise({ case: "closeLine", value: !closed }),
              },
              !(inPlay && settings.rated) && {
                label: text.endNow,
                warning: cost || undefined,
                act: () => organise({ case: "finish", value: true }),
              },
            ]}
          />
        </Dialog>
      )}
    </>
  );
}

/** Sets a finished winners-stay going again. */
export function OpenLineAgain({ model }: { model: TournamentModel }) {
  const open = () => model.organise({ case: "closeLine", value: false });
  return <RequestButton request={open}>{model.words.winnersStay.openLine}</RequestButton>;
}

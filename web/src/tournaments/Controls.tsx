import { useState } from "preact/hooks";
import { Decision, EntryState, RoundState } from "../gen/kozel/v1/tournament_pb";
import { pageWords } from "../messages/language";
import { useRequest } from "../net/request";
import { site as offer } from "../net/session";
import { playerName } from "../people/names";
import { Deeds } from "../site/Deeds";
import { Confirm, Dialog } from "../site/Dialog";
import { Field, Form } from "../site/Form";
import { Icon } from "../site/Icon";
import { Trouble } from "../site/Trouble";
import type { Evening } from "./event";
import { SettingsForm } from "./SettingsForm";

/** What an organiser does to the whole evening. Pairs and games are mended where they are shown. */
export function Controls({ evening }: { evening: Evening }) {
  const { organising: text } = pageWords();
  const { busy, fault, run } = useRequest();
  const [shown, setShown] = useState<"more" | "settings" | "appoint" | "start">();
  const { tournament, round, owned } = evening;
  const close = () => setShown(undefined);
  const organise: Evening["organise"] = (kind) => evening.organise(kind).then(close);
  const untouched = round?.games.every((game) => !game.started && game.decision !== Decision.TYPED);
  const start = () => run(() => organise({ case: "start", value: true }));
  const absent = tournament.entries.filter(
    ({ state, checkedIn }) => evening.settings.checkInMinutes && state === EntryState.IN && !checkedIn,
  ).length;
  return (
    <>
      <div class="buttons">
        {round?.state !== RoundState.PLAYING && (
          <button
            type="button"
            class="button primary"
            disabled={busy}
            onClick={round ? start : () => setShown("start")}
          >
            {round ? text.startRound : text.startNow}
          </button>
        )}
        {(round || tournament.startsAt || tournament.paused) && (
          <button
            type="button"
            class="button"
            disabled={busy}
            onClick={() => run(() => organise({ case: "pause", value: !tournament.paused }))}
          >
            {tournament.paused ? text.goOn : text.pause}
          </button>
        )}
        <button type="button" class="button square" aria-label={text.more} onClick={() => setShown("more")}>
          <Icon name="menu" />
        </button>
      </div>
      <Trouble fault={fault} />
      {shown === "start" && (
        <Confirm
          action={text.startNow}
          warning={absent ? `${text.startWarning} ${text.notCheckedIn(absent)}` : text.startWarning}
          onConfirm={start}
          onClose={close}
        />
      )}
      {shown === "more" && (
        <Dialog title={text.more} onClose={close}>
          <Deeds
            rewording={{ TOO_LATE: text.alreadyPlayed }}
            deeds={[
              { label: text.settings, act: () => setShown("settings") },
              untouched && {
                label: text.pairAgain,
                warning: text.pairAgainWarning,
                act: () => organise({ case: "pairAgain", value: tournament.rounds.length }),
              },
              owned && { label: text.appoint, act: () => setShown("appoint") },
              ...tournament.deputies.map(
                (deputy) =>
                  owned && {
                    label: text.dismiss(playerName(deputy)),
                    act: () => organise({ case: "dismiss", value: deputy }),
                  },
              ),
              owned && {
                label: text.cancel,
                warning: text.cancelWarning,
                act: () => organise({ case: "cancel", value: true }),
              },
            ]}
          />
        </Dialog>
      )}
      {shown === "settings" && offer.value && (
        <Dialog title={text.settings} onClose={close}>
          <SettingsForm
            offer={offer.value}
            given={evening.settings}
            stage={round ? "started" : "entering"}
            onSubmit={(value) => organise({ case: "settings", value })}
          />
        </Dialog>
      )}
      {shown === "appoint" && (
        <Dialog title={text.appoint} onClose={close}>
          <Form
            action={text.appoint}
            rewording={{ NOT_FOUND: text.noSuchName }}
            onSubmit={(typed) => organise({ case: "appoint", value: { name: typed("name").trim() } })}
          >
            <Field
              name="name"
              label={pageWords().people.theirName}
              hint={text.deputyHint}
              required
              maxLength={24}
            />
          </Form>
        </Dialog>
      )}
    </>
  );
}

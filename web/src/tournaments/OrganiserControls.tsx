import { useState } from "preact/hooks";
import type { GetSiteResponse } from "../gen/kozel/v1/lobby_pb";
import { Decision, EntryState, Format, RoundState } from "../gen/kozel/v1/tournament_pb";
import { pageWords } from "../messages/language";
import { site as offer } from "../net/session";
import { playerName } from "../players/names";
import { Deeds } from "../ui/ActionList";
import { Confirm, Dialog } from "../ui/Dialog";
import { Trouble } from "../ui/ErrorMessage";
import { Field, Form } from "../ui/Form";
import { Icon } from "../ui/Icon";
import { useRequest } from "../ui/request";
import { useSeen } from "./editConflict";
import type { DeedKind, Evening } from "./model";
import { SettingsForm } from "./SettingsForm";

const MAX_ROUNDS = 20;

/** What an organiser does to the whole evening. Pairs and games are mended where they are shown. */
export function Controls({ evening }: { evening: Evening }) {
  const { organising: text } = pageWords();
  const { busy, fault, run } = useRequest();
  const [shown, setShown] = useState<"more" | "settings" | "appoint" | "start">();
  const { tournament, round, owned } = evening;
  const close = () => setShown(undefined);
  const organise = (kind: DeedKind) => evening.organise(kind, { onDone: close });
  const present = { round: tournament.rounds.length, timesPaired: round?.timesPaired };
  // A menu stays open while the evening goes on.
  const [opened, setOpened] = useState(present);
  const open = (menu: typeof shown) => {
    setOpened(present);
    setShown(menu);
  };
  const toRound = (kind: DeedKind, value: typeof present) =>
    run(() => evening.organise(kind, { seen: { case: "draw", value } }).finally(close));
  const untouched = round?.games.every((game) => !game.started && game.decision !== Decision.TYPED);
  const start = (seen: typeof present) => toRound({ case: "start", value: true }, seen);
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
            onClick={() => (round ? start(present) : open("start"))}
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
        <button type="button" class="button square" aria-label={text.more} onClick={() => open("more")}>
          <Icon name="menu" />
        </button>
      </div>
      <Trouble fault={fault} />
      {shown === "start" && (
        <Confirm
          action={text.startNow}
          warning={absent ? `${text.startWarning} ${text.notCheckedIn(absent)}` : text.startWarning}
          onConfirm={() => start(opened)}
          onClose={close}
        />
      )}
      {shown === "more" && (
        <Dialog title={text.more} onClose={close}>
          <Deeds
            deeds={[
              { label: text.settings, act: () => setShown("settings") },
              untouched && {
                label: text.pairAgain,
                warning: text.pairAgainWarning,
                act: () => toRound({ case: "pairAgain", value: opened.round }, opened),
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
        <SettingsDialog evening={evening} offer={offer.value} onClose={close} />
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

function SettingsDialog({
  evening,
  offer,
  onClose,
}: {
  evening: Evening;
  offer: GetSiteResponse;
  onClose(): void;
}) {
  const { seen, key, guard, notice } = useSeen(
    evening.settings,
    async () => (await evening.fetchAgain()).settings,
  );
  return (
    <Dialog title={pageWords().organising.settings} onClose={onClose}>
      {notice}
      <SettingsForm
        key={key}
        offer={offer}
        given={seen}
        stage={evening.started ? "started" : "entering"}
        onSubmit={(value) =>
          guard(
            evening.organise(
              { case: "settings", value },
              { seen: { case: "settings", value: seen }, onDone: onClose },
            ),
          )
        }
      />
    </Dialog>
  );
}

export function OneMoreRound({ evening }: { evening: Evening }) {
  const { busy, fault, run } = useRequest();
  const number = evening.tournament.rounds.length + 1;
  if (evening.settings.format !== Format.SWISS || number > MAX_ROUNDS) return null;
  const add = () => run(() => evening.organise({ case: "addRound", value: number }));
  return (
    <>
      <button type="button" class="button" disabled={busy} onClick={add}>
        {pageWords().organising.addRound}
      </button>
      <Trouble fault={fault} />
    </>
  );
}

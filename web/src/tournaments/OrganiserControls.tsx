import { useEffect, useState } from "preact/hooks";
import { Decision, EntryState, Format, RoundState } from "../gen/kozel/v1/tournament_pb";
import { pageWords } from "../messages/language";
import { siteInfo } from "../net/session";
import { playerName } from "../players/names";
import { usesRoster } from "../roster/RosterNames";
import { ActionList } from "../ui/ActionList";
import { Confirm, Dialog } from "../ui/Dialog";
import { ErrorMessage } from "../ui/ErrorMessage";
import { Field, Form } from "../ui/Form";
import { Icon } from "../ui/Icon";
import { goTo } from "../ui/navigation";
import { RequestButton } from "../ui/RequestButton";
import { useRequest } from "../ui/request";
import { deadlineOf, ExtendDialog } from "./League";
import type { OrganiserAction, TournamentModel } from "./model";
import { SettingsDialog } from "./SettingsDialog";
import { EndLine } from "./winnersStay/EndLine";

const MAX_ROUNDS = 20;

/** The organiser's buttons for the whole tournament. Pairs and games are edited where they are shown. */
export function OrganiserControls({ model }: { model: TournamentModel }) {
  const { organising: text } = model.words;
  const { busy, fault, run, dismiss } = useRequest();
  const [shown, setShown] = useState<"more" | "settings" | "appoint" | "extend" | "start">();
  const { tournament, round, isOwner } = model;
  // These buttons stay on show all evening, and a refusal is out of date once another result is in.
  const results = tournament.rounds.flatMap(({ games }) => games).filter((game) => game.decision).length;
  useEffect(dismiss, [results]);
  const close = () => setShown(undefined);
  const organise = (kind: OrganiserAction) => model.organise(kind, { onDone: close });
  const present = { round: tournament.rounds.length, timesPaired: round?.timesPaired };
  // The tournament may move on while a menu is open, so its actions name the round that was on show.
  const [opened, setOpened] = useState(present);
  const open = (menu: typeof shown) => {
    setOpened(present);
    setShown(menu);
  };
  const toRound = (kind: OrganiserAction, value: typeof present) =>
    run(() => model.organise(kind, { seen: { case: "draw", value } }).finally(close));
  const untouched = round?.games.every((game) => !game.started && game.decision !== Decision.TYPED);
  const start = (seen: typeof present) => toRound({ case: "start", value: true }, seen);
  const absent = tournament.entries.filter(
    ({ state, checkedIn }) => model.settings.checkInMinutes && state === EntryState.IN && !checkedIn,
  ).length;
  const pairAgainWarning = [
    text.pairAgainWarning,
    round?.games.some(({ sheet }) => sheet) && pageWords().score.sheetsWillGo,
    round?.deadline && pageWords().arranged.timesWillGo,
  ];
  const codesPath = `/table-codes/${tournament.id}`;
  return (
    <>
      <div class="buttons">
        {round?.state !== RoundState.PLAYING && (
          <button
            type="button"
            class={round || model.hasTable ? "button primary" : "button"}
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
            {tournament.paused ? text.resume : text.pause}
          </button>
        )}
        {tournament.line && <EndLine model={model} />}
        <button type="button" class="button square" aria-label={text.more} onClick={() => open("more")}>
          <Icon name="menu" />
        </button>
      </div>
      <ErrorMessage fault={fault} />
      {model.settings.inPerson && !round && (
        <a class="link centred" href={codesPath}>
          <Icon name="qr" />
          &nbsp;{pageWords().score.codes}
        </a>
      )}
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
          <ActionList
            actions={[
              usesRoster(tournament) && {
                label: model.words.roster.tickWhoCame,
                act: () => goTo(`${model.path}/came`),
              },
              { label: text.settings, act: () => setShown("settings") },
              deadlineOf(model) && { label: model.words.arranged.extend, act: () => setShown("extend") },
              model.settings.inPerson &&
                round && { label: pageWords().score.codes, act: () => goTo(codesPath) },
              untouched &&
                !model.winnersStay && {
                  label: text.pairAgain,
                  warning: pairAgainWarning.filter(Boolean).join(" "),
                  act: () => toRound({ case: "pairAgain", value: opened.round }, opened),
                },
              isOwner && { label: text.appoint, act: () => setShown("appoint") },
              ...tournament.deputies.map(
                (deputy) =>
                  isOwner && {
                    label: text.dismiss(playerName(deputy)),
                    act: () => organise({ case: "dismiss", value: deputy }),
                  },
              ),
              isOwner && {
                label: text.cancel,
                warning: model.settings.rated ? text.cancelRatedWarning : text.cancelWarning,
                act: () => organise({ case: "cancel", value: true }),
              },
            ]}
          />
        </Dialog>
      )}
      {shown === "settings" && siteInfo.value && (
        <SettingsDialog model={model} siteInfo={siteInfo.value} onClose={close} />
      )}
      {shown === "extend" && <ExtendDialog model={model} onClose={close} />}
      {shown === "appoint" && (
        <Dialog title={text.appoint} onClose={close}>
          <Form
            action={text.appoint}
            errorTexts={{ NOT_FOUND: text.noSuchName }}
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

export function OneMoreRound({ model }: { model: TournamentModel }) {
  const number = model.tournament.rounds.length + 1;
  if (model.settings.format !== Format.SWISS || number > MAX_ROUNDS) return null;
  const add = () => model.organise({ case: "addRound", value: number });
  return <RequestButton request={add}>{pageWords().organising.addRound}</RequestButton>;
}

import { useState } from "preact/hooks";
import type { Pair } from "../gen/kozel/v1/player_pb";
import { type Entry, EntryState } from "../gen/kozel/v1/tournament_pb";
import type { ErrorTexts } from "../messages/faults";
import { pageWords } from "../messages/language";
import { ROSTER_NAMES, RosterNames, usesRoster } from "../roster/RosterNames";
import { ActionList } from "../ui/ActionList";
import { Dialog } from "../ui/Dialog";
import { useEditConflict } from "../ui/editConflict";
import type { Typed } from "../ui/Form";
import { Field, Form } from "../ui/Form";
import { describeEntry, describeInFull, describePair, describePeople } from "./describe";
import { canBeDeleted, keepsSheet, takesLatecomers } from "./games";
import { isLive, type OrganiserAction, type TournamentModel } from "./model";
import { hasSoloRounds, sittingOut } from "./solo";

interface Props {
  model: TournamentModel;
  onClose(): void;
}

function errorTexts(): ErrorTexts {
  const { organising: text, clubs } = pageWords();
  return { NOT_FOUND: text.noSuchName, ACCOUNT_NEEDED: text.noSuchName, BAD_NAME: clubs.badName };
}

function PairFields({ model, pair }: { model: TournamentModel; pair?: Pair }) {
  const { organising: text, people, solo } = pageWords();
  const { inPerson } = model.settings;
  if (model.solo) {
    return (
      <Field
        name="first"
        label={solo.name}
        list={ROSTER_NAMES}
        required
        maxLength={60}
        defaultValue={pair?.players[0]?.name}
      />
    );
  }
  return (
    <>
      {["first", "second"].map((name, place) => (
        <Field
          key={name}
          name={name}
          label={text.player(place + 1)}
          list={ROSTER_NAMES}
          required={!inPerson}
          maxLength={60}
          defaultValue={pair?.players[place]?.name}
        />
      ))}
      {inPerson && <Field name="name" label={people.pairName} maxLength={60} defaultValue={pair?.name} />}
    </>
  );
}

function typedPair({ solo }: TournamentModel, typed: Typed) {
  return {
    name: typed("name"),
    players: (solo ? ["first"] : ["first", "second"]).map((field) => ({ name: typed(field).trim() })),
  };
}

export function AddEntryDialog({ model, onClose }: Props) {
  const { organising: text } = model.words;
  const { inPerson } = model.settings;
  const add = (typed: Typed) =>
    model.organise({ case: "add", value: typedPair(model, typed) }, { onDone: onClose });
  return (
    <Dialog title={text.add} onClose={onClose}>
      <Form action={text.add} errorTexts={errorTexts()} onSubmit={add}>
        {!(inPerson && model.solo) && <p class="hint">{inPerson ? text.addInPerson : text.addOnline}</p>}
        <PairFields model={model} />
      </Form>
      <RosterNames tournament={model.tournament} />
    </Dialog>
  );
}

export function EntryDialog({ model, entry: opened, onClose }: Props & { entry: Entry }) {
  const { organising: text, people, solo, score } = model.words;
  const [form, setForm] = useState<"rename" | 0 | 1>();
  // The round whose players are being renamed, or 0 for the present ones.
  const [round, setRound] = useState(0);
  const { tournament, settings, over } = model;
  const {
    seen: entry,
    key,
    catchConflict,
    notice,
  } = useEditConflict(opened, async () => {
    const current = (await model.fetchAgain()).entries[opened.number - 1];
    setForm(undefined);
    return current;
  });
  const organise = (kind: OrganiserAction) =>
    catchConflict(model.organise(kind, { seen: { case: "entry", value: entry }, onDone: onClose }));
  const action = (kind: "checkIn" | "admit" | "withdraw" | "delete", warning?: string) => ({
    label: text[kind],
    warning,
    act: () => organise({ case: kind, value: entry.number }),
  });
  const live = isLive(entry);
  const hasSheet = keepsSheet(tournament, entry);
  const withdrawWarning = hasSheet ? score.sheetWaits : text.withdrawWarning;
  const replace = (place: number) => text.replace(entry.pair?.players[place]?.name || text.player(place + 1));
  const substitute = (partner: number, name: string) =>
    organise({ case: "substitute", value: { entry: entry.number, partner, player: { name } } });
  const standIns = (hasSoloRounds(settings) ? sittingOut(model.round?.games ?? []) : [])
    .filter((other) => other !== entry.number && model.entry(other)?.state === EntryState.IN)
    .map((byEntry) => ({
      label: solo.replaceWith(describePeople(model, [byEntry])),
      act: () => organise({ case: "substitute", value: { entry: entry.number, byEntry } }),
    }));
  const rename = (typed: Typed) =>
    organise({ case: "rename", value: { entry: entry.number, pair: typedPair(model, typed), round } });
  const offerRename = (label: string, ofRound: number) => ({
    label,
    act() {
      setRound(ofRound);
      setForm("rename");
    },
  });
  // A club renames its people on its roster.
  const earlierRounds = usesRoster(tournament) ? [] : entry.earlier.map(({ lastRound }) => lastRound);
  const renames = [
    offerRename(text.rename, 0),
    ...[...new Set(earlierRounds.filter(Boolean))].map((number) =>
      offerRename(`${text.rename}: ${describeInFull(model.pairIn(number, entry.number))}`, number),
    ),
  ];
  return (
    <Dialog title={describePair(entry.pair)} onClose={onClose}>
      {notice}
      {notice && <p class="hint">{describeEntry(model, entry)}</p>}
      {form === undefined && (
        <ActionList
          key={key}
          errorTexts={errorTexts()}
          actions={[
            live && tournament.checkInOpen && !entry.checkedIn && action("checkIn"),
            entry.state !== EntryState.IN &&
              !(model.cancelled || (over && model.winnersStay)) &&
              (entry.seed > 0 || takesLatecomers(tournament)) &&
              action("admit"),
            ...(settings.inPerson ? renames : []),
            ...(model.solo ? ([0] as const) : ([0, 1] as const)).map(
              (place) => !over && !tournament.line && { label: replace(place), act: () => setForm(place) },
            ),
            live && !over && action("withdraw", settings.rated ? text.withdrawRatedWarning : withdrawWarning),
            !model.cancelled && canBeDeleted(tournament, entry) && action("delete", text.deleteWarning),
          ]}
        />
      )}
      {form === "rename" && (
        <Form action={people.save} errorTexts={errorTexts()} onSubmit={rename}>
          <p class="hint">{text.renameHint}</p>
          <PairFields model={model} pair={round ? model.pairIn(round, entry.number) : entry.pair} />
        </Form>
      )}
      {form !== undefined && <RosterNames tournament={tournament} />}
      {typeof form === "number" && hasSheet && model.solo && <p class="note">{score.sheetWillGo}</p>}
      {typeof form === "number" && standIns.length > 0 && (
        <ActionList errorTexts={errorTexts()} actions={standIns} />
      )}
      {typeof form === "number" && (
        <Form
          action={replace(form)}
          errorTexts={errorTexts()}
          onSubmit={(typed) => substitute(form, typed("name").trim())}
        >
          <Field
            name="name"
            label={settings.inPerson ? text.substitute : people.theirName}
            hint={text.substituteHint}
            list={ROSTER_NAMES}
            required
            maxLength={60}
          />
        </Form>
      )}
    </Dialog>
  );
}

import { create } from "@bufbuild/protobuf";
import { useState } from "preact/hooks";
import { timeZone } from "../device/timeZone";
import type { GetSiteResponse } from "../gen/kozel/v1/lobby_pb";
import type { Rules } from "../gen/kozel/v1/rules_pb";
import {
  Format,
  Partners,
  type TournamentSettings,
  TournamentSettingsSchema,
} from "../gen/kozel/v1/tournament_pb";
import { words } from "../messages/language";
import { ClockForm, clockChoiceOf, RulesForm } from "../rules/RulesForm";
import { Fold } from "../ui/Fold";
import type { Typed } from "../ui/Form";
import { Field, Form } from "../ui/Form";
import { NumberField } from "../ui/NumberField";
import { Select } from "../ui/Select";
import { TickBox } from "../ui/TickBox";
import { describeZone } from "./describe";
import { PartnersChoice } from "./PartnersChoice";
import { MAX_PEOPLE, suitsPeopleAlone } from "./solo";
import { isLeague, RoundDays, VenueChoice } from "./VenueChoice";
import { MAX_MINUTES, MAX_TABLES } from "./winnersStay/line";
import { withLineWords } from "./winnersStay/wording";
import { wordsFor } from "./wording";
import { ZoneField } from "./ZoneField";

const FORMATS = ["SWISS", "ROUND_ROBIN", "KNOCKOUT", "WINNERS_STAY"] as const;
const DEFAULTS = { format: Format.SWISS, maxPairs: 64, noShowMinutes: 3, breakSeconds: 30 };

type Count =
  | "rounds"
  | "maxPairs"
  | "checkInMinutes"
  | "roundMinutes"
  | "noShowMinutes"
  | "breakSeconds"
  | "tables"
  | "lineMinutes";

interface Props {
  siteInfo: GetSiteResponse;
  given: Partial<TournamentSettings>;
  /** The later the stage, the fewer settings can be changed. A club's evening says where and when. */
  stage: "new" | "copy" | "evening" | "entering" | "started";
  onSubmit(settings: TournamentSettings): Promise<unknown>;
}

export function SettingsForm({ siteInfo, given, stage, onSubmit }: Props) {
  const [draft, setDraft] = useState<TournamentSettings>(() => ({
    ...create(TournamentSettingsSchema, DEFAULTS),
    timeZone: timeZone(),
    ...given,
    clubId: given.clubId ?? "",
    tables: given.tables || 1,
    rules: given.rules?.pairs ? given.rules : siteInfo.presets[0]?.rules,
  }));
  const {
    organising: text,
    tournaments,
    arranged,
    clubs,
    people,
    solo,
    winnersStay,
  } = withLineWords(wordsFor(draft.partners > 0), draft);
  const hasLine = draft.format === Format.WINNERS_STAY;
  const labels = { ...text.counts, tables: winnersStay.tableCount, lineMinutes: winnersStay.lineMinutes };
  const [time, setTime] = useState(clockChoiceOf(given.clock, siteInfo.defaultClock));
  const set = (part: Partial<TournamentSettings>) => setDraft({ ...draft, ...part });
  const early = stage !== "started";
  const formats: Record<string, string> = text.formatHints;
  const hints: Record<string, string> = solo.hints;

  /** With a `placeholder`, the field may be left empty, which the server knows as 0. */
  const count = (name: Count, min: number, max: number, placeholder?: string) => (
    <NumberField
      {...{ name, min, max, placeholder }}
      label={labels[name]}
      value={(placeholder ? draft[name] || undefined : draft[name]) ?? Number.NaN}
      onChange={(value) => set({ [name]: placeholder ? value || 0 : value })}
    />
  );
  const setRated = (rated: boolean) => {
    if (!rated) return set({ rated });
    set({ rated, rules: siteInfo.presets.find(({ id }) => id === draft.rules?.variant)?.rules });
    setTime(clockChoiceOf(undefined, siteInfo.defaultClock));
  };
  const isOffered = (format: Format) =>
    (!draft.partners || suitsPeopleAlone(format)) && !(isLeague(draft) && format === Format.WINNERS_STAY);
  const offered = FORMATS.filter((name) => isOffered(Format[name]));
  // At real tables a line has no clock, and a league's pairs keep their own time.
  const isTimed = !(hasLine && draft.inPerson) && !isLeague(draft);
  const choosesStart = early && stage !== "evening";
  const needsZone = !!draft.localStart || isLeague(draft);
  const details = (
    <div class="stack tight">
      {early && !draft.inPerson && (
        <div class="field">
          <TickBox name="rated" checked={draft.rated} onChange={setRated}>
            {words().matchmaking.rated}
          </TickBox>
          {draft.rated && <small>{text.ratedHint}</small>}
        </div>
      )}
      <TickBox name="listed" checked={draft.listed} onChange={(listed) => set({ listed })}>
        {text.listed}
      </TickBox>
      {choosesStart && needsZone && (
        <ZoneField label={text.zone} value={draft.timeZone} onChange={(zone) => set({ timeZone: zone })} />
      )}
      <div class="fields">
        {draft.format === Format.SWISS && count("rounds", 1, 20, text.automatic)}
        {isLeague(draft) && <RoundDays draft={draft} set={set} />}
        {hasLine && count("tables", 1, MAX_TABLES)}
        {draft.partners
          ? count("maxPairs", 4, MAX_PEOPLE)
          : count("maxPairs", 2, draft.format === Format.ROUND_ROBIN ? 128 : 512)}
        {early && count("checkInMinutes", 1, 1440, text.none)}
        {hasLine && count("lineMinutes", 10, MAX_MINUTES, `${MAX_MINUTES}`)}
        {isTimed && count("roundMinutes", draft.rated && !draft.inPerson ? 20 : 5, 240, text.none)}
        {!draft.inPerson && count("noShowMinutes", 1, 30)}
        {isTimed && count("breakSeconds", 0, 3600)}
      </div>
      {early && (
        <Fold title={words().site.changeRules}>
          {!draft.inPerson && <ClockForm {...time} onChange={setTime} />}
          <RulesForm
            rules={draft.rules as Rules}
            presets={siteInfo.presets}
            fixed={["players", "pairs"]}
            onChange={(rules) => set({ rules })}
          />
        </Fold>
      )}
    </div>
  );
  const submit = (typed: Typed) =>
    onSubmit({
      ...draft,
      // A field may have been emptied and then hidden by another choice.
      tables: draft.tables || 1,
      noShowMinutes: draft.noShowMinutes || 0,
      breakSeconds: draft.breakSeconds || 0,
      roundDays: isLeague(draft) ? draft.roundDays : 0,
      roundMinutes: isTimed ? draft.roundMinutes : 0,
      name: typed("name"),
      clock: time.running ? time.clock : { ...time.clock, turnSeconds: 0, reserveSeconds: 0 },
      rated: draft.rated && !draft.inPerson,
      timeZone: needsZone ? draft.timeZone : (given.timeZone ?? ""),
    });

  return (
    <Form
      action={stage === "entering" || stage === "started" ? people.save : text.create}
      errorTexts={{ BAD_NAME: clubs.badName }}
      onSubmit={submit}
    >
      <Field name="name" label={text.name} required maxLength={60} defaultValue={given.name} />
      {(stage === "new" || (choosesStart && !draft.inPerson)) && (
        <VenueChoice draft={draft} isNew={stage === "new"} set={set} />
      )}
      {early && (
        <div class="stack tight">
          <PartnersChoice draft={draft} set={set} />
          <Select
            aria-label={text.format}
            options={offered.map((name) => [Format[name], tournaments.formats[name]])}
            value={draft.format}
            onChange={(format) => set({ format })}
          />
          <small class="hint">
            {draft.partners ? hints[Partners[draft.partners]] : formats[Format[draft.format]]}{" "}
            {isLeague(draft) && arranged.leagueHint}
          </small>
        </div>
      )}
      {choosesStart && (
        <label class="field">
          {text.start}
          <input
            type="datetime-local"
            name="localStart"
            value={draft.localStart}
            onInput={(event) => set({ localStart: event.currentTarget.value })}
          />
          <small>{draft.localStart ? `${text.zone}: ${describeZone(draft.timeZone)}` : text.startHint}</small>
        </label>
      )}
      {early ? <Fold title={text.moreSettings}>{details}</Fold> : details}
    </Form>
  );
}

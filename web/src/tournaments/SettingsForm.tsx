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
import { pageWords, words } from "../messages/language";
import { ClockForm, clockChoiceOf, RulesForm } from "../rules/RulesForm";
import { Fold } from "../ui/Fold";
import { Field, Form } from "../ui/Form";
import { NumberField } from "../ui/NumberField";
import { OneOf } from "../ui/OneOf";
import { TickBox } from "../ui/TickBox";
import { isLeague, LeagueChoice, withFormat } from "./LeagueChoice";
import { PartnersChoice } from "./PartnersChoice";
import { hasSoloRounds, MAX_PEOPLE, suitsPeopleAlone } from "./solo";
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
  stage: "new" | "evening" | "entering" | "started";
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
  const submit = (typed: (name: string) => string) => {
    const clock = time.running ? time.clock : { ...time.clock, turnSeconds: 0, reserveSeconds: 0 };
    return onSubmit({
      ...draft,
      name: typed("name"),
      clock,
      rated: draft.rated && !draft.inPerson,
      ...(isLeague(draft) ? { roundMinutes: 0 } : { roundDays: 0 }),
      timeZone: draft.localStart || isLeague(draft) ? draft.timeZone : (given.timeZone ?? ""),
    });
  };

  return (
    <Form
      action={stage === "new" || stage === "evening" ? text.create : people.save}
      errorTexts={{ BAD_NAME: clubs.badName }}
      onSubmit={submit}
    >
      <Field name="name" label={text.name} required maxLength={60} defaultValue={given.name} />
      {stage === "new" && (
        <OneOf
          label={text.where}
          options={[
            [false, tournaments.online, text.onlineHint],
            [true, tournaments.inPerson, text.inPersonHint],
          ]}
          chosen={draft.inPerson}
          onChoose={(inPerson) => set({ inPerson })}
        />
      )}
      {early && (
        <>
          <PartnersChoice draft={draft} set={set} />
          <OneOf
            label={text.format}
            options={FORMATS.filter((name) => !draft.partners || suitsPeopleAlone(Format[name])).map(
              (name) => [Format[name], tournaments.formats[name]],
            )}
            chosen={draft.format}
            wrapped
            onChoose={(format) => set(withFormat(draft, format))}
          />
          <p class="hint">
            {hasSoloRounds(draft) ? hints[Partners[draft.partners]] : formats[Format[draft.format]]}
            {hasLine && draft.partners > 0 && ` ${hints[Partners[draft.partners]]}`}
          </p>
        </>
      )}
      {draft.format === Format.SWISS && count("rounds", 1, 20, text.automatic)}
      {hasLine && count("tables", 1, MAX_TABLES)}
      <LeagueChoice draft={draft} early={early && stage !== "evening"} set={set} />
      {early && stage !== "evening" && <Start draft={draft} set={set} />}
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
      <Fold title={text.limits}>
        <div class="fields">
          {draft.partners
            ? count("maxPairs", 4, MAX_PEOPLE)
            : count("maxPairs", 2, draft.format === Format.ROUND_ROBIN ? 128 : 512)}
          {early && count("checkInMinutes", 1, 1440, text.none)}
          {hasLine && count("lineMinutes", 10, MAX_MINUTES, `${MAX_MINUTES}`)}
          {!(hasLine && draft.inPerson) &&
            !isLeague(draft) &&
            count("roundMinutes", draft.rated && !draft.inPerson ? 20 : 5, 240, text.none)}
          {!draft.inPerson && count("noShowMinutes", 1, 30)}
          {!(hasLine && draft.inPerson) && count("breakSeconds", 0, 3600)}
        </div>
      </Fold>
      {early && (
        <Fold title={words().site.changeRules}>
          {!draft.inPerson && (
            <ClockForm {...time} onChange={(clock, running) => setTime({ clock, running })} />
          )}
          <RulesForm
            rules={draft.rules as Rules}
            presets={siteInfo.presets}
            fixed={["players", "pairs"]}
            onChange={(rules) => set({ rules })}
          />
        </Fold>
      )}
    </Form>
  );
}

function Start({ draft, set }: { draft: TournamentSettings; set(part: Partial<TournamentSettings>): void }) {
  const { organising: text } = pageWords();
  return (
    <>
      <label class="field">
        {text.start}
        <input
          type="datetime-local"
          name="localStart"
          value={draft.localStart}
          onInput={(event) => set({ localStart: event.currentTarget.value })}
        />
        {!draft.localStart && (
          <small>
            {text.startHint} {draft.inPerson && pageWords().evenings.pastStartHint}
          </small>
        )}
      </label>
      {draft.localStart && (
        <ZoneField label={text.zone} value={draft.timeZone} onChange={(zone) => set({ timeZone: zone })} />
      )}
    </>
  );
}

import type { MessageInitShape } from "@bufbuild/protobuf";
import { useState } from "preact/hooks";
import { Admission, type ClubSettings, type ClubSettingsSchema } from "../gen/kozel/v1/club_pb";
import type { GetSiteResponse } from "../gen/kozel/v1/lobby_pb";
import type { Rules } from "../gen/kozel/v1/rules_pb";
import { pageWords, words } from "../messages/language";
import { ClockForm, clockChoiceOf, RulesForm } from "../rules/RulesForm";
import { Fold } from "../ui/Fold";
import type { Typed } from "../ui/Form";
import { Field, Form, LongField } from "../ui/Form";
import { OneOf } from "../ui/OneOf";

const ADMISSIONS = ["OPEN", "BY_REQUEST", "BY_LINK"] as const;

interface Props {
  siteInfo: GetSiteResponse;
  settings?: ClubSettings;
  action: string;
  onSubmit(settings: MessageInitShape<typeof ClubSettingsSchema>): Promise<unknown>;
}

export function ClubForm({ siteInfo, settings, action, onSubmit }: Props) {
  const { clubs: text } = pageWords();
  const [admission, setAdmission] = useState(settings?.admission ?? Admission.OPEN);
  const [rules, setRules] = useState((settings?.rules ?? siteInfo.presets[0]?.rules) as Rules);
  const [time, setTime] = useState(clockChoiceOf(settings?.clock, siteInfo.defaultClock));
  const submit = (typed: Typed) =>
    onSubmit({
      name: typed("name"),
      about: typed("about"),
      admission,
      rules,
      clock: time.running ? time.clock : {},
    });
  return (
    <Form action={action} errorTexts={{ BAD_NAME: text.badName }} onSubmit={submit}>
      <Field name="name" label={text.name} required maxLength={60} defaultValue={settings?.name} />
      <LongField name="about" label={text.about} maxLength={500} defaultValue={settings?.about} />
      <b>{text.admission}</b>
      <OneOf
        label={text.admission}
        options={ADMISSIONS.map((name) => [Admission[name], text.admissions[name]])}
        chosen={admission}
        onChoose={setAdmission}
      />
      <Fold title={words().site.changeRules}>
        <ClockForm {...time} onChange={setTime} />
        <RulesForm rules={rules} presets={siteInfo.presets} onChange={setRules} />
      </Fold>
    </Form>
  );
}

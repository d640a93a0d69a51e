import { useState } from "preact/hooks";
import type { TelegramGroup } from "../gen/kozel/v1/telegram_pb";
import { LANGUAGES } from "../messages/catalogue";
import { language, pageWords } from "../messages/language";
import { useResource } from "../net/resource";
import { playerName } from "../players/names";
import { ActionList } from "../ui/ActionList";
import { Dialog } from "../ui/Dialog";
import { ErrorMessage } from "../ui/ErrorMessage";
import { Loading } from "../ui/Loading";
import { OneOf } from "../ui/OneOf";
import { useRequest } from "../ui/request";
import { telegram } from "./api";
import { OpenBot } from "./OpenBot";

/** An officer's dialog for linking the club's group. */
export function GroupDialog({ clubId, onClose }: { clubId: string; onClose(): void }) {
  const { telegram: text } = pageWords();
  const [chosen, setChosen] = useState<string>(language.value);
  const { value, fault, refresh } = useResource(() => telegram.getTelegramGroup({ clubId }), [clubId], {
    topics: ["people"],
  });
  return (
    <Dialog title={text.group} onClose={onClose}>
      {!value ? (
        <Loading fault={fault} />
      ) : value.group ? (
        <Linked group={value.group} onChange={refresh} />
      ) : (
        <>
          <p>{text.groupPitch}</p>
          <GroupLanguage chosen={chosen} onChoose={setChosen} />
          <OpenBot
            key={chosen}
            label={text.chooseGroup}
            nextStep={text.addToGroup}
            primary
            getUrl={() => telegram.startTelegramGroupLink({ clubId, language: chosen })}
          />
        </>
      )}
    </Dialog>
  );
}

function Linked({ group, onChange }: { group: TelegramGroup; onChange(): void }) {
  const { telegram: text } = pageWords();
  const { fault, run } = useRequest();
  const { clubId } = group;
  const choose = (chosen: string) =>
    run(() => telegram.setTelegramGroupLanguage({ clubId, language: chosen }).then(onChange));
  const unlink = () => telegram.unlinkTelegramGroup({ clubId }).then(onChange);
  return (
    <>
      <p class="note good user-text" role="status">
        {text.groupLinked(group.title)}
      </p>
      <p class="hint">{text.linkedBy(playerName(group.linkedBy))}</p>
      <GroupLanguage chosen={group.language} onChoose={choose} />
      <ErrorMessage fault={fault} />
      <ActionList actions={[{ label: text.unlinkGroup, act: unlink, warning: text.unlinkGroupWarning }]} />
    </>
  );
}

function GroupLanguage(props: { chosen: string; onChoose(code: string): void }) {
  const label = pageWords().telegram.groupLanguage;
  return (
    <div class="stack tight">
      <b>{label}</b>
      <OneOf
        {...props}
        label={label}
        options={Object.entries(LANGUAGES).map(([code, { name }]) => [code, name])}
      />
    </div>
  );
}

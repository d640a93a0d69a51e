import { useState } from "preact/hooks";
import { type Announcement, type Club, Role } from "../gen/kozel/v1/club_pb";
import { tellTime } from "../messages/dates";
import { pageWords } from "../messages/language";
import { clubs } from "../net/api";
import { playerName } from "../players/names";
import { Confirm, Dialog } from "../ui/Dialog";
import { Trouble } from "../ui/ErrorMessage";
import { Form, LongField } from "../ui/Form";
import { Icon } from "../ui/Icon";
import { once, useRequest } from "../ui/request";

interface Props {
  club: Club;
  announcements: Announcement[];
  onChange(): void;
}

export function Announcements({ club: { id: clubId, yourRole }, announcements, onChange }: Props) {
  const { clubs: text } = pageWords();
  const { fault, run } = useRequest();
  const [writing, setWriting] = useState(false);
  const [doomed, setDoomed] = useState<Announcement>();
  const officer = yourRole >= Role.OFFICER;
  if (!officer && announcements.length === 0) return null;
  const announce = async (typed: (name: string) => string) => {
    await once(clubs.announce, { clubId, text: typed("text") });
    setWriting(false);
    onChange();
  };
  return (
    <section class="card stack">
      <h2>{text.announcements}</h2>
      <ul class="entries">
        {announcements.map((one) => (
          <li key={one.id}>
            <span>
              <span class="own-words">{one.text}</span>
              <small>
                {playerName(one.author)} · {tellTime(one.at)}
              </small>
            </span>
            {officer && (
              <button type="button" class="plain" aria-label={text.takeDown} onClick={() => setDoomed(one)}>
                <Icon name="close" />
              </button>
            )}
          </li>
        ))}
      </ul>
      <Trouble fault={fault} />
      {officer && (
        <button type="button" class="button" onClick={() => setWriting(true)}>
          {text.write}
        </button>
      )}
      {writing && (
        <Dialog title={text.write} onClose={() => setWriting(false)}>
          <Form action={text.post} onSubmit={announce}>
            <LongField name="text" label={text.announcement} required maxLength={500} />
          </Form>
        </Dialog>
      )}
      {doomed && (
        <Confirm
          action={text.takeDown}
          warning={doomed.text}
          onConfirm={() =>
            run(() => clubs.deleteAnnouncement({ clubId, announcementId: doomed.id }).finally(onChange))
          }
          onClose={() => setDoomed(undefined)}
        />
      )}
    </section>
  );
}

import { useState } from "preact/hooks";
import { Face } from "../faces/Face";
import { type Announcement, type Club, Role } from "../gen/kozel/v1/club_pb";
import { formatTime } from "../messages/dates";
import { pageWords } from "../messages/language";
import { clubs } from "../net/clubsApi";
import { withRequestId } from "../net/requestId";
import { playerName } from "../players/names";
import { Confirm, Dialog } from "../ui/Dialog";
import { ErrorMessage } from "../ui/ErrorMessage";
import type { Typed } from "../ui/Form";
import { Form, LongField } from "../ui/Form";
import { Icon } from "../ui/Icon";
import { LongList } from "../ui/LongList";
import { useRequest } from "../ui/request";
import "./Announcements.css";

const SHOWN_AT_FIRST = 2;

interface Props {
  club: Club;
  announcements: Announcement[];
  onChange(): void;
}

export function Announcements({ club: { id: clubId, yourRole }, announcements, onChange }: Props) {
  const { clubs: text } = pageWords();
  const { fault, run } = useRequest();
  const [writing, setWriting] = useState(false);
  const [toDelete, setToDelete] = useState<Announcement>();
  const officer = yourRole >= Role.OFFICER;
  if (!officer && announcements.length === 0) return null;
  const announce = async (typed: Typed) => {
    await withRequestId(clubs.announce, { clubId, text: typed("text") });
    setWriting(false);
    onChange();
  };
  return (
    <section class="stack tight" aria-label={text.announcements}>
      <LongList items={announcements} first={SHOWN_AT_FIRST}>
        {(shown) =>
          shown.length > 0 && (
            <ul class="slate announcements">
              {shown.map((one) => (
                <li key={one.id}>
                  <div>
                    <p class="user-text">{one.text}</p>
                    <small>
                      <Face player={one.author} /> {playerName(one.author)} · {formatTime(one.at)}
                    </small>
                  </div>
                  {officer && (
                    <button
                      type="button"
                      class="plain"
                      aria-label={text.takeDown}
                      onClick={() => setToDelete(one)}
                    >
                      <Icon name="close" />
                    </button>
                  )}
                </li>
              ))}
            </ul>
          )
        }
      </LongList>
      <ErrorMessage fault={fault} />
      {officer && (
        <button type="button" class="link centred" onClick={() => setWriting(true)}>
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
      {toDelete && (
        <Confirm
          action={text.takeDown}
          warning={toDelete.text}
          onConfirm={() =>
            run(() => clubs.deleteAnnouncement({ clubId, announcementId: toDelete.id }).finally(onChange))
          }
          onClose={() => setToDelete(undefined)}
        />
      )}
    </section>
  );
}

import { useState } from "preact/hooks";
import { EnableCalls } from "../calls/EnableCalls";
import { CallKind } from "../gen/kozel/v1/call_pb";
import { language, pageWords } from "../messages/language";
import { Icon } from "../ui/Icon";

/** The ways not to forget: a call, and the calendar. `promise` is shown only if the player can be called. */
export function Reminders({ promise, calendar }: { promise: string; calendar: string }) {
  const { meetings: text } = pageWords();
  const [canBeCalled, setCanBeCalled] = useState(false);
  return (
    <section class="card stack">
      <h2>{text.notToForget}</h2>
      {canBeCalled && <p class="hint">{promise}</p>}
      <EnableCalls kind={CallKind.BOOKED_TIME} onChange={setCanBeCalled} />
      <CalendarLink name={calendar} label={text.toCalendar} />
    </section>
  );
}

/**
 * A real address, since Telegram's browser downloads no blob. With no `download`, an iPhone offers its
 * calendar.
 */
export function CalendarLink({ name, label }: { name: string; label: string }) {
  return (
    <a class="button" href={`/calendar/${name}.ics?lang=${language.value}`} target="_self">
      <Icon name="download" />
      {label}
    </a>
  );
}

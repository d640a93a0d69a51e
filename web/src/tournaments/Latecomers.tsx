import { pageWords } from "../messages/language";
import { Trouble } from "../ui/ErrorMessage";
import { useRequest } from "../ui/request";
import { tellPair } from "./describe";
import type { Evening } from "./model";
import { takesLatecomers } from "./progress";

/** After the start, a pair on the waiting list plays only if an organiser notices it. */
export function Latecomers({ evening }: { evening: Evening }) {
  const { organising: text } = pageWords();
  const { busy, fault, run } = useRequest();
  const { waiting } = evening;
  const [first] = waiting;
  if (!first || !evening.started || !takesLatecomers(evening.tournament)) return null;
  const admit = () =>
    run(() =>
      evening.organise({ case: "admit", value: first.number }, { seen: { case: "entry", value: first } }),
    );
  return (
    <div class="note own-part latecomers">
      <p role="status">
        {text.waitsToPlay} <b>{tellPair(first.pair)}</b>{" "}
        {waiting.length > 1 && <a href={`${evening.path}/pairs`}>{text.andMore(waiting.length - 1)}</a>}
      </p>
      <button type="button" class="link" disabled={busy} onClick={admit}>
        {text.admit}
      </button>
      <Trouble fault={fault} />
    </div>
  );
}

import { pageWords } from "../messages/language";
import { ErrorMessage } from "../ui/ErrorMessage";
import { useRequest } from "../ui/request";
import { describePair } from "./describe";
import { takesLatecomers } from "./games";
import type { TournamentModel } from "./model";

/** Offers to admit the first waiting pair, since after the start only an organiser can. */
export function Latecomers({ model }: { model: TournamentModel }) {
  const { organising: text } = pageWords();
  const { busy, fault, run } = useRequest();
  const { waiting } = model;
  const [first] = waiting;
  if (!first || !model.started || !takesLatecomers(model.tournament)) return null;
  const admit = () =>
    run(() =>
      model.organise({ case: "admit", value: first.number }, { seen: { case: "entry", value: first } }),
    );
  return (
    <div class="note with-action latecomers">
      <p role="status">
        {text.waitsToPlay} <b>{describePair(first.pair)}</b>{" "}
        {waiting.length > 1 && <a href={`${model.path}/pairs`}>{text.andMore(waiting.length - 1)}</a>}
      </p>
      <button type="button" class="link" disabled={busy} onClick={admit}>
        {text.admit}
      </button>
      <ErrorMessage fault={fault} />
    </div>
  );
}

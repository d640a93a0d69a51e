import { instantOf } from "../../device/localTime";
import { type Arrangement, type ArrangementStep, StepKind } from "../../gen/kozel/v1/arrangement_pb";
import { pageWords } from "../../messages/language";
import { useResource } from "../../net/resource";
import { pairName, playerName } from "../../players/names";
import { Fold } from "../../ui/Fold";
import { Loading } from "../../ui/Loading";
import { describeDatedTime } from "../chosenTime";
import { arrangements } from "./api";
import "./Steps.css";

/** All that the two pairs have done, newest first. */
export function Steps({ game: { steps, pairs } }: { game: Arrangement }) {
  const { arranged: text } = pageWords();
  const lines = steps.map((step, index) => (
    <li key={index}>
      <p>{describeStep(step)}</p>
      {(step.came.length > 0 || step.kind === StepKind.MISSED) && (
        <p>{step.came.length > 0 ? text.came(step.came.map(playerName).join(", ")) : text.nobodyCame}</p>
      )}
      <small>
        {[describeDatedTime(instantOf(step.at)), step.by && pairs[step.side]?.name]
          .filter(Boolean)
          .join(" · ")}
      </small>
    </li>
  ));
  return <ul class="arranged-steps">{lines.reverse()}</ul>;
}

function describeStep({ kind, by, startsAt }: ArrangementStep): string {
  const { arranged: text } = pageWords();
  const steps: Record<string, (name: string, when: string) => string> = text.steps;
  if (kind === StepKind.CALLED_OFF && !startsAt) return text.endsChallenge(playerName(by));
  return (
    steps[StepKind[kind]]?.(playerName(by), startsAt ? describeDatedTime(instantOf(startsAt)) : text.now) ??
    ""
  );
}

/** For an organiser who is to decide a game: how each pair has tried to play it. */
export function SchedulingSummary({ arrangementId }: { arrangementId: string }) {
  const { arranged: text } = pageWords();
  const { value, fault } = useResource(
    () => arrangements.getArrangement({ arrangementId }),
    [arrangementId],
    {
      topics: ["page"],
    },
  );
  const game = value?.arrangement;
  // An old game's arrangement has been deleted, so a failure shows nothing.
  if (!game) return fault ? null : <Loading />;
  const { steps, pairs } = game;
  if (steps.length === 0) return <p class="note">{text.nobodyProposed}</p>;
  const tables = steps.filter(({ kind, came }) => kind === StepKind.MISSED || came.length > 0);
  return (
    <div class="stack tight">
      <ul class="arranged-steps">
        {pairs.map((pair, side) => {
          const count = (kind: StepKind) =>
            steps.filter((step) => step.kind === kind && step.side === side).length;
          const came = tables.filter((step) =>
            pair.players.every((player) => step.came.some(({ id }) => id === player.id)),
          );
          return (
            <li key={side}>
              <b>{pairName(pair)}</b>
              <p>{text.efforts(count(StepKind.PROPOSED), count(StepKind.ACCEPTED))}</p>
              {tables.length > 0 && <p>{text.bothCame(came.length, tables.length)}</p>}
            </li>
          );
        })}
      </ul>
      <Fold title={text.history}>
        <Steps game={game} />
      </Fold>
    </div>
  );
}

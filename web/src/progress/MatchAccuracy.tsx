import { AccuracyScope } from "../gen/kozel/v1/progress_pb";
import type { TableView } from "../gen/kozel/v1/table_pb";
import { pageWords } from "../messages/language";
import { useResource } from "../net/resource";
import { myId } from "../net/session";
import { signedName } from "../players/names";
import { Icon } from "../ui/Icon";
import { progressApi } from "./api";
import { isLoweredOnlyBySlips, percent } from "./percent";
import "./MatchAccuracy.css";

/** The accuracies that the reader may see in a match whose review is finished. Their own comes first. */
export function MatchAccuracy({ view }: { view: TableView }) {
  const { progress: text } = pageWords();
  const matchId = view.tableId;
  const { value } = useResource(() => progressApi.getMatchAccuracy({ matchId }), [matchId, myId.value]);
  const judged = value?.accuracies.filter(({ accuracy }) => accuracy?.percent !== undefined) ?? [];
  const own = judged.find(({ seat }) => view.seats[seat]?.player?.id === myId.value);
  if (judged.length === 0) return null;
  return (
    <ul class="match-accuracy">
      {own && (
        <li>
          <a href={own.scope === AccuracyScope.PRACTICE ? "/progress/practice" : "/progress"}>
            <b>{percent(own.accuracy?.percent)}</b>
            <span>
              {text.yours}
              <small>{own.shown ? text.seenByAll : text.seenByYou}</small>
            </span>
            <Icon name="forward" />
          </a>
        </li>
      )}
      {own?.accuracy && isLoweredOnlyBySlips(own.accuracy) && (
        <li>
          <small>{text.smallSlips(own.accuracy.choices)}</small>
        </li>
      )}
      {judged
        .filter((one) => one !== own)
        .map(({ seat, accuracy }) => (
          <li key={seat}>
            <b>{percent(accuracy?.percent)}</b>
            <span>
              {signedName(view.seats[seat]?.player)}
              <small>{text.accuracy}</small>
            </span>
          </li>
        ))}
    </ul>
  );
}

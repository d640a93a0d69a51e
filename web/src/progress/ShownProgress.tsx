import { pageWords } from "../messages/language";
import { useResource } from "../net/resource";
import { LinkRow } from "../ui/LinkRow";
import { AccuracyChart } from "./AccuracyChart";
import { progressApi } from "./api";
import { Breakdown } from "./Breakdown";

/** The part of a profile that its player has chosen to show. They see it as everybody does. */
export function ShownProgress({ playerId, own }: { playerId: string; own: boolean }) {
  const { progress: text } = pageWords();
  const { value } = useResource(() => progressApi.getProgress({ playerId, asShown: true }), [playerId]);
  return (
    <>
      {value?.progress && (
        <>
          <AccuracyChart points={value.progress.points} />
          <Breakdown progress={value.progress} />
        </>
      )}
      {own && (
        <ul class="menu-list">
          <LinkRow href="/progress">{text.title}</LinkRow>
        </ul>
      )}
    </>
  );
}

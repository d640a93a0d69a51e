import { pageWords } from "../messages/language";
import { useResource } from "../net/resource";
import { Icon } from "../ui/Icon";
import { seasons } from "./api";

/** Links to each season for which a tournament counts. */
export function CountsFor({ clubId, tournamentId }: { clubId: string; tournamentId: string }) {
  const { seasons: text } = pageWords();
  const { value } = useResource(() => seasons.listSeasons({ clubId, tournamentId }), [tournamentId]);
  return (
    <>
      {value?.seasons.map(({ id, settings }, _, all) => (
        <a key={id} class="button" href={`/seasons/${id}`}>
          <Icon name="podium" /> {all.length > 1 ? settings?.name : text.toTable}
        </a>
      ))}
    </>
  );
}

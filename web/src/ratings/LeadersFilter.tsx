import { useEffect, useState } from "preact/hooks";
import { Role } from "../gen/kozel/v1/club_pb";
import { pageWords } from "../messages/language";
import { clubs } from "../net/clubsApi";
import { useResource } from "../net/resource";
import { hasAccount, myId } from "../net/session";
import { goTo, path } from "../ui/navigation";
import "./LeadersFilter.css";

const TYPING_MS = 300;

/** It is kept in the address, so that Back from a profile returns to it. */
interface Filter {
  search: string;
  clubId: string;
}

export function filterOf({ searchParams }: URL): Filter {
  return { search: searchParams.get("name")?.trim() ?? "", clubId: searchParams.get("club") ?? "" };
}

/** Returns the end of the address, which is empty for the whole leaderboard. */
export function queryOf({ search, clubId }: Filter): string {
  const given = Object.entries({ club: clubId, name: search }).filter(([, value]) => value);
  return given.length > 0 ? `?${new URLSearchParams(given)}` : "";
}

export function LeadersFilter({ filter }: { filter: Filter }) {
  const { ratings: text } = pageWords();
  const { search, clubId } = filter;
  const [typed, setTyped] = useState(search);
  const show = (part: Partial<Filter>) => goTo(path.value + queryOf({ ...filter, ...part }), "replaceState");
  // Back, or a link, has changed the search.
  useEffect(() => setTyped((old) => (old.trim() === search ? old : search)), [search]);
  useEffect(() => {
    if (typed.trim() === search) return;
    const timer = setTimeout(() => show({ search: typed.trim() }), TYPING_MS);
    return () => clearTimeout(timer);
  }, [typed, search, clubId]);

  const { value } = useResource(
    async () => (hasAccount.value ? (await clubs.listClubs({})).mine : []),
    [myId.value, hasAccount.value],
  );
  const mine = (value ?? []).filter(({ yourRole }) => yourRole >= Role.MEMBER);
  return (
    <div class="leaders-filter">
      <input
        type="search"
        maxLength={60}
        aria-label={text.search}
        placeholder={text.search}
        value={typed}
        onInput={(event) => setTyped(event.currentTarget.value)}
      />
      {(mine.length > 0 || clubId) && (
        <select
          aria-label={text.whose}
          value={clubId}
          onChange={(event) => show({ clubId: event.currentTarget.value })}
        >
          <option value="">{text.wholeSite}</option>
          {mine.map(({ id, settings }) => (
            <option key={id} value={id}>
              {settings?.name}
            </option>
          ))}
          {/* A link may name a club that is not the reader's, who must still be able to choose the site. */}
          {clubId && !mine.some(({ id }) => id === clubId) && <option value={clubId}>—</option>}
        </select>
      )}
    </div>
  );
}

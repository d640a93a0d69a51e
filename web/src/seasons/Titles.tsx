import { pageWords } from "../messages/language";
import { useResource } from "../net/resource";
import { myId } from "../net/session";
import { pairName } from "../players/names";
import type { Subject } from "../players/subject";
import { Cup } from "../ui/Cup";
import { LongList } from "../ui/LongList";
import { seasons } from "./api";
import "../ui/directory.css";

const SHOWN_AT_FIRST = 3;

/** On a profile: the seasons that a player or a pair has won. */
export function Titles({ whose }: { whose: Subject }) {
  const { seasons: text } = pageWords();
  const { value } = useResource(() => seasons.listTitles({ who: whose }), [myId.value]);
  if (!value?.titles.length) return null;
  return (
    <section class="stack tight">
      <h2>{text.titles}</h2>
      <LongList items={value.titles} first={SHOWN_AT_FIRST}>
        {(shown) => (
          <ul class="directory">
            {shown.map(({ seasonId, seasonName, clubName, pair, shared }, index) => (
              <li key={index}>
                <a href={`/seasons/${seasonId}/${pair ? "pairs" : "people"}`}>
                  <Cup />
                  <span>
                    <b>
                      {pair ? text.bestPair : text.champion} · {seasonName}
                    </b>
                    <small>
                      {[
                        clubName,
                        whose.case === "playerId" && pair && pairName(pair),
                        shared && text.sharedTitle,
                      ]
                        .filter(Boolean)
                        .join(" · ")}
                    </small>
                  </span>
                </a>
              </li>
            ))}
          </ul>
        )}
      </LongList>
    </section>
  );
}

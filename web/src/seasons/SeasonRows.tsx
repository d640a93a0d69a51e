import { type Season, SeasonState } from "../gen/kozel/v1/season_pb";
import { Icon } from "../ui/Icon";
import { LinkRow } from "../ui/LinkRow";
import { describeDays, describeLeaders, describeState } from "./describe";

/** Links to seasons, each with its leaders or champions: if `brief`, only the first line of those. */
export function SeasonRows({ list, brief }: { list: Season[]; brief?: boolean }) {
  return (
    <ul class="rows">
      {list.map((season) => {
        const over = season.state === SeasonState.FINISHED;
        return (
          <LinkRow
            key={season.id}
            class="row"
            href={`/seasons/${season.id}`}
            picture={<Icon name={over ? "cup" : "podium"} />}
          >
            <b>{season.settings?.name}</b>
            <small>{over ? describeDays(season.settings) : describeState(season)}</small>
            {describeLeaders(season)
              .slice(0, brief ? 1 : undefined)
              .map((sentence) => (
                <small key={sentence} class="call">
                  {sentence}
                </small>
              ))}
          </LinkRow>
        );
      })}
    </ul>
  );
}

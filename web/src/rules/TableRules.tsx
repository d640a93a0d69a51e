import { houseRules } from "../game/settings";
import type { Clock, Rules } from "../gen/kozel/v1/rules_pb";
import { words } from "../messages/language";
import { siteInfo } from "../net/session";
import { describeValue } from "./describe";
import "./TableRules.css";

interface Props {
  rules?: Rules;
  clock?: Clock;
  practice?: boolean;
  rated?: boolean;
  public?: boolean;
}

/** Lists how a table's rules differ from the usual ones. Until those have loaded, it lists every setting. */
export function TableRules({ rules, clock, practice, rated, public: open }: Props) {
  const { settings, matchmaking } = words();
  if (!rules) return null;
  const different = houseRules(rules, siteInfo.value?.presets ?? []);
  return (
    <div class="table-rules">
      {siteInfo.value && <p>{different.length > 0 ? settings.houseRules : settings.usualRules}</p>}
      {different.length > 0 && (
        <ul>
          {different.map((setting) => (
            <li key={setting}>
              {settings.labels[setting]}: <b>{describeValue(setting, rules[setting], settings)}</b>
            </li>
          ))}
        </ul>
      )}
      {clock && (
        <p>
          {clock.turnSeconds ? settings.clock(clock.turnSeconds, clock.reserveSeconds) : settings.noClock}
        </p>
      )}
      {(rated || open) && (
        <p>
          {rated && <b>{matchmaking.ratedTable}</b>} {open && matchmaking.publicTable}
        </p>
      )}
      {practice && <p>{settings.practice}.</p>}
    </div>
  );
}

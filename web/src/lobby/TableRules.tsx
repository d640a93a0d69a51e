import type { Clock, Rules } from "../gen/kozel/v1/rules_pb";
import { words } from "../messages/language";
import { site } from "../net/session";
import { houseRules, tellValue } from "./settings";

/** What differs from the usual rules, in words; every setting, for as long as the usual ones are unknown. */
export function TableRules({ rules, clock, practice }: { rules?: Rules; clock?: Clock; practice: boolean }) {
  const { settings } = words();
  if (!rules) return null;
  const different = houseRules(rules, site.value?.presets ?? []);
  return (
    <div class="table-rules">
      {site.value && <p>{different.length > 0 ? settings.houseRules : settings.usualRules}</p>}
      {different.length > 0 && (
        <ul>
          {different.map((setting) => (
            <li key={setting}>
              {settings.labels[setting]}: <b>{tellValue(setting, rules[setting], settings)}</b>
            </li>
          ))}
        </ul>
      )}
      {clock && (
        <p>
          {clock.turnSeconds ? settings.clock(clock.turnSeconds, clock.reserveSeconds) : settings.noClock}
        </p>
      )}
      {practice && <p>{settings.practice}.</p>}
    </div>
  );
}

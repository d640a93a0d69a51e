import { signal } from "@preact/signals";
import { readStored, writeStored } from "../device/storage";
import { BotLevel } from "../gen/kozel/v1/rules_pb";
import { words } from "../messages/language";
import { lobby } from "../net/api";
import { withRequestId } from "../net/requestId";
import { goToTable } from "../seats/goToTable";
import "./Practise.css";

const LEVELS = ["EASY", "MEDIUM", "STRONG"] as const;

export const botLevel = signal(readStored<BotLevel>("level") ?? BotLevel.MEDIUM);

/** Opens a practice table with a variant's usual rules, and goes to it. */
export async function practise(variant: string, level = botLevel.value): Promise<void> {
  const request = { rules: { variant }, practice: true, botLevel: level };
  goToTable(await withRequestId(lobby.openTable, request));
}

/** The button for a practice match, and the bots' level. It submits its form under the name "practice". */
export function Practise({ disabled }: { disabled: boolean }) {
  return (
    <div class="practise">
      <button type="submit" name="practice" class="button" disabled={disabled}>
        {words().site.practise}
      </button>
      <BotLevelChoice />
    </div>
  );
}

export function BotLevelChoice() {
  const { site } = words();
  const choose = (level: BotLevel) => {
    botLevel.value = level;
    writeStored("level", level);
  };
  return (
    <select
      aria-label={site.botLevel}
      value={botLevel.value}
      onChange={(event) => choose(Number(event.currentTarget.value))}
    >
      {LEVELS.map((level) => (
        <option key={level} value={BotLevel[level]}>
          {site.botLevels[level]}
        </option>
      ))}
    </select>
  );
}

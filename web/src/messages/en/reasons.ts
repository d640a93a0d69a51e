import { accounts } from "./reasons/accounts";
import { arranged } from "./reasons/arranged";
import { calls } from "./reasons/calls";
import { clubs } from "./reasons/clubs";
import { evenings } from "./reasons/evenings";
import { gateway } from "./reasons/gateway";
import { lists } from "./reasons/lists";
import { meetings } from "./reasons/meetings";
import { play } from "./reasons/play";
import { roster } from "./reasons/roster";
import { score } from "./reasons/score";
import { seasons } from "./reasons/seasons";
import { tables } from "./reasons/tables";
import { telegram } from "./reasons/telegram";
import { tournaments } from "./reasons/tournaments";
import { voiding } from "./reasons/voiding";

/** By `Error.reason`: the cause of a refusal, and the next step. */
export const reasons: Record<string, string> = {
  ...accounts,
  ...arranged,
  ...calls,
  ...clubs,
  ...evenings,
  ...gateway,
  ...lists,
  ...meetings,
  ...play,
  ...roster,
  ...seasons,
  ...score,
  ...tables,
  ...telegram,
  ...tournaments,
  ...voiding,
};

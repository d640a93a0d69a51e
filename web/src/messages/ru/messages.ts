import type { Messages } from "../catalogue";
import { deal } from "./deal";
import { errors } from "./errors";
import { finding } from "./matchmaking";
import { comfort } from "./preferences";
import { settings } from "./settings";
import { sheet } from "./sheet";
import { site } from "./site";
import { table } from "./table";
import { talk } from "./talk";

export const messages: Messages = {
  site,
  settings,
  finding,
  table,
  talk,
  sheet,
  deal,
  errors,
  comfort,
};

import type { PageMessages } from "../catalogue";
import { account } from "./account";
import { moderation } from "./moderation";
import { people } from "./people";
import { ratings } from "./ratings";
import { rules } from "./rules";

export const pages: PageMessages = { account, people, ratings, moderation, rules };

import { account } from "./account";
import { moderation } from "./moderation";
import { people } from "./people";
import { ratings } from "./ratings";
import { rules } from "./rules";

export const pages = { account, people, ratings, moderation, rules };

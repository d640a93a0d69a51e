import type { Preset } from "../gen/kozel/v1/lobby_pb";
import { type Rules, RulesSchema } from "../gen/kozel/v1/rules_pb";

export type Setting = Exclude<keyof Rules, `$${string}`>;
export type Value = NonNullable<Rules[Setting]>;

export const VARIANTS = ["kozel", "sea", "osel"] as const;
/** The settings that say which game it is. The others are house rules. */
const GAME: Setting[] = ["variant", "players", "pairs"];

/** What the form offers for each setting. The server has the last word on what goes together. */
export const SETTINGS: Record<Setting, Value[] | { min: number; max: number }> = {
  variant: [...VARIANTS],
  players: [2, 3, 4],
  pairs: [true, false],
  target: { min: 25, max: 501 },
  threshold: { min: 0, max: 30 },
  loneBlank: { min: 0, max: 100 },
  loneSix: { min: 0, max: 100 },
  direction: ["clockwise", "counterclockwise"],
  firstLead: ["1-1", "6-6"],
  nextLead: ["went_out", "first_lead"],
  afterFish: ["last_mover", "fisherman"],
  twoDoubles: [true, false],
  draw: [true, false],
  redeal: [true, false],
  fishTie: ["eggs", "void"],
  fishCharge: ["own", "all"],
};

/** The settings that mean something at this table. */
export function settingsOf(rules: Rules): Setting[] {
  const irrelevant = rules.players === 4 ? "draw" : "pairs";
  return (Object.keys(SETTINGS) as Setting[]).filter((setting) => setting !== irrelevant);
}

export function settingByProtoName(name: string): Setting | undefined {
  return RulesSchema.fields.find((field) => field.name === name)?.localName as Setting | undefined;
}

function usualFor(variant: Value | undefined, presets: readonly Preset[]): Rules | undefined {
  return presets.find(({ id }) => id === variant)?.rules;
}

/** House rules that happen to be usual in the variant now chosen, and so cannot be told by looking. */
const carriedOver = new WeakMap<Rules, Setting[]>();

/** Returns the rules with one setting changed. A new variant brings its defaults, but keeps house rules. */
export function changed(rules: Rules, setting: Setting, value: Value, presets: readonly Preset[]): Rules {
  let next = { ...rules, [setting]: value };
  let kept = (carriedOver.get(rules) ?? []).filter((other) => other !== setting);
  if (setting === "players") next.pairs = value === 4;
  const usual = setting === "variant" && usualFor(value, presets);
  if (usual) {
    kept = [...new Set([...kept, ...houseRules(rules, presets)])];
    const following = settingsOf(rules).filter((other) => !GAME.includes(other) && !kept.includes(other));
    next = { ...next, ...Object.fromEntries(following.map((other) => [other, usual[other]])) };
  }
  carriedOver.set(next, kept);
  return next;
}

/** Returns `rules` with the variant and seats of `other`, keeping the house rules. */
export function withGameOf(other: Rules, rules: Rules, presets: readonly Preset[]): Rules {
  return GAME.reduce((next, setting) => changed(next, setting, other[setting] as Value, presets), rules);
}

export function isSameGame(one: Rules, other: Rules): boolean {
  return GAME.every((setting) => one[setting] === other[setting]);
}

export function withoutHouseRules(rules: Rules, presets: readonly Preset[]): Rules {
  return { ...(usualFor(rules.variant, presets) ?? rules), players: rules.players, pairs: rules.pairs };
}

/** The settings that differ from their variant's usual ones, apart from those that `describeGame` names. */
export function houseRules(rules: Rules, presets: readonly Preset[]): Setting[] {
  const usual = usualFor(rules.variant, presets);
  return settingsOf(rules).filter(
    (setting) => !GAME.includes(setting) && rules[setting] !== usual?.[setting],
  );
}

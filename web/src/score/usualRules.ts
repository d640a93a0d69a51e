import { create } from "@bufbuild/protobuf";
import { type Setting, VARIANTS } from "../game/settings";
import { PresetSchema } from "../gen/kozel/v1/lobby_pb";
import { type Rules, RulesSchema } from "../gen/kozel/v1/rules_pb";
import { isSea } from "./scoring";

export const KOZEL = create(RulesSchema, {
  variant: "kozel",
  players: 4,
  pairs: true,
  direction: "clockwise",
  firstLead: "1-1",
  nextLead: "went_out",
  afterFish: "last_mover",
  twoDoubles: true,
  draw: true,
  redeal: true,
  fishTie: "eggs",
  fishCharge: "own",
  threshold: 13,
  loneBlank: 25,
  loneSix: 50,
  target: 101,
});

/** Each variant's usual rules. The site's own list needs a connection. */
export const PRESETS = VARIANTS.map((variant) =>
  create(PresetSchema, {
    id: variant,
    rules: { ...KOZEL, variant, ...(variant === "sea" && { threshold: 25, target: 125 }) },
  }),
);

/** The settings that change no score. */
export function nonScoringSettings(rules: Rules): Setting[] {
  const ofPlay: Setting[] = ["direction", "firstLead", "afterFish", "twoDoubles", "draw", "redeal"];
  // In Sea Kozel the rule for the next lead decides whether 6-6 can be a stake, and so affects the score.
  return isSea(rules) ? ofPlay : [...ofPlay, "nextLead"];
}

/** Returns a setting that does not go with the others, if there is one. */
export function conflictIn(rules: Rules): Setting | undefined {
  const hasTwoSides = rules.pairs || rules.players === 2;
  if (rules.pairs && rules.players !== 4) return "pairs";
  if (isSea(rules) && !hasTwoSides) return "variant";
  return rules.fishCharge === "all" && (isSea(rules) || !hasTwoSides) ? "fishCharge" : undefined;
}

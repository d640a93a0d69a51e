import { create } from "@bufbuild/protobuf";
import { expect, test } from "vitest";
import { changed, withGameOf, withoutHouseRules } from "../src/game/settings";
import { PresetSchema } from "../src/gen/kozel/v1/lobby_pb";
import { RulesSchema } from "../src/gen/kozel/v1/rules_pb";

const kozel = create(RulesSchema, {
  variant: "kozel",
  players: 4,
  pairs: true,
  target: 101,
  threshold: 13,
  redeal: true,
});
const sea = { ...kozel, variant: "sea", target: 125, threshold: 25 };
const presets = [kozel, sea].map((rules) => create(PresetSchema, { id: rules.variant, rules }));

test("another variant brings its usual values, and leaves the house rules", () => {
  expect(changed({ ...kozel, target: 51, redeal: false }, "variant", "sea", presets)).toEqual({
    ...sea,
    target: 51,
    redeal: false,
  });
});

test("a house rule outlives a look at a variant in which it is usual", () => {
  const looked = changed({ ...kozel, target: 125 }, "variant", "sea", presets);
  expect(changed(looked, "variant", "kozel", presets)).toEqual({ ...kozel, target: 125 });
});

test("a preset chooses the game, and the house rules go only when asked", () => {
  const forTwo = { ...sea, players: 2, pairs: false };
  const chosen = withGameOf(forTwo, { ...kozel, threshold: 0 }, presets);
  expect(chosen).toEqual({ ...forTwo, threshold: 0 });
  expect(withoutHouseRules(chosen, presets)).toEqual(forTwo);
});

import { create, type DescEnum } from "@bufbuild/protobuf";
import { expect, test } from "vitest";
import { changed, houseRules, settingByProtoName } from "../src/game/settings";
import { ErrorCodeSchema } from "../src/gen/kozel/v1/errors_pb";
import { PresetSchema } from "../src/gen/kozel/v1/lobby_pb";
import { MeasureKindSchema, ReportReasonSchema } from "../src/gen/kozel/v1/moderation_pb";
import { PhraseSchema } from "../src/gen/kozel/v1/talk_pb";
import { LANGUAGES, type Language, preferred } from "../src/messages/catalogue";

async function whole(code: Language) {
  const { messages, pages, reasons } = LANGUAGES[code];
  return { ...(await messages()).messages, ...(await pages()).pages, reasons: (await reasons()).reasons };
}

const CATALOGUE = { kk: await whole("kk"), ru: await whole("ru"), en: await whole("en") };

/** Every message by its path, a function's with sample arguments. */
function flatten(messages: unknown, path = "", samples = [3, 4, 5]): [string, string][] {
  if (typeof messages === "function") return [[path, messages(...samples)]];
  if (typeof messages === "string") return [[path, messages]];
  return Object.entries(messages).flatMap(([key, inner]) => flatten(inner, `${path}/${key}`, samples));
}

const english = new Map(flatten(CATALOGUE.en));

test.each(["kk", "ru"] as const)(
  "%s has every message, paragraph and drawing, and none in English",
  (code) => {
    const messages = flatten(CATALOGUE[code]);
    expect(messages.map(([path]) => path)).toEqual([...english.keys()]);
    for (const [path, text] of messages) {
      if (/^\/rules\/.*\/drawing$/.test(path)) expect(text).toBe(english.get(path));
      else
        expect(
          text.replace(/https|Chrome|Firefox|Safari|CSV|UTF-8|QR|Enter|Shift|Telegram/g, ""),
          path,
        ).toMatch(/^[^a-z]+$/i);
    }
  },
);

test("every error code has words", () => {
  expect(Object.keys(CATALOGUE.en.errors)).toEqual(ErrorCodeSchema.values.map((value) => value.localName));
});

test("every phrase, reason for a report and kind of measure has words", () => {
  const names = ({ values }: DescEnum) => values.slice(1).map((value) => value.localName);
  const { talk, moderation } = CATALOGUE.en;
  expect([talk.phrases, talk.reasons, moderation.done].map(Object.keys)).toEqual(
    [PhraseSchema, ReportReasonSchema, MeasureKindSchema].map(names),
  );
});

test("Russian nouns agree with their numbers", () => {
  expect([1, 2, 5, 11, 21].map(CATALOGUE.ru.table.tiles)).toEqual([
    "1 кость",
    "2 кости",
    "5 костей",
    "11 костей",
    "21 кость",
  ]);
});

test("no Kazakh suffix is put on a name or a number that a message is given", () => {
  // These make an ordinal, and are words of their own.
  const ordinals = /^-(баған|бот|жол|жүріс|кезең|ойыншы|жұп|орын|партия|сабақ|тур|үстел)/;
  const glued = flatten(CATALOGUE.kk, "", [7001, 7001, 7001]).filter(([, text]) =>
    text
      .split("7001")
      .slice(1)
      .some((after) => /^»?-?\p{L}|^ дейін/u.test(after) && !ordinals.test(after)),
  );
  expect(glued).toEqual([]);
});

test("the language is the browser's first that we speak", () => {
  expect([["de", "kk-KZ", "ru"], ["EN-gb"], ["uz"]].map(preferred)).toEqual(["kk", "en", "ru"]);
});

const kozel = { variant: "kozel", players: 4, pairs: true, target: 101, threshold: 13, redeal: true };
const presets = [
  create(PresetSchema, { id: "kozel", rules: kozel }),
  create(PresetSchema, { id: "sea", rules: { ...kozel, variant: "sea", target: 125, threshold: 25 } }),
];

test("house rules are what differs from the variant's own defaults", () => {
  const sea = changed(changed(presets[0].rules, "variant", "sea", presets), "players", 2, presets);
  expect(sea).toMatchObject({ target: 125, threshold: 25, pairs: false });
  expect(houseRules(sea, presets)).toEqual([]);
  expect(houseRules({ ...sea, target: 101, redeal: false }, presets)).toEqual(["target", "redeal"]);
});

test("a setting that the server names is found", () => {
  expect(["fish_charge", "colour"].map(settingByProtoName)).toEqual(["fishCharge", undefined]);
});

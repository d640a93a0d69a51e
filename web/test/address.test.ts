import { expect, test } from "vitest";
import { withoutPunctuation } from "../src/ui/address";

const LINKS = ["/t/abc234", "/i/abc234", "/clubs/abc/def7", "/tournaments/abc/screen", "/sign-in"];

test.each(["", "/", ".", "...", ",", ").", "!", "»", "…", "-", "_", "*", ".Приходите", "👍"])(
  "a link is read without “%s” after it",
  (tail) => {
    expect(LINKS.map((link) => withoutPunctuation(encodeURI(link + tail)))).toEqual(LINKS);
  },
);

test("the first page stays the first page", () => {
  expect(["/", "/,"].map(withoutPunctuation)).toEqual(["/", "/"]);
});

import { expect, test } from "vitest";
import { resolve, route } from "../src/app/router";
import { localAddress } from "../src/ui/address";

const ROUTES = [
  route("/", () => "home"),
  route("/clubs/:id/:code?", ({ id, code = "no code" }) => `club ${id}, ${code}`),
  route("/clubs", (_, { search, hash }) => `clubs${search}${hash}`),
  route("/rules/:name", ({ name }) => (name === "sea" ? "sea" : undefined)),
];

test.each([
  ["/", "home"],
  ["/?from=poster", "home"],
  ["/clubs", "clubs"],
  ["/clubs/", "clubs"],
  ["/clubs?search=a/b#mine", "clubs?search=a/b#mine"],
  ["/clubs/abc", "club abc, no code"],
  ["/clubs/abc/def/more", "club abc, def"],
  ["/rules/sea", "sea"],
  ["/rules/chess", undefined],
  ["/clubhouse", undefined],
])("%s shows %s", (address, page) => {
  expect(resolve(ROUTES, new URL(address, "http://localhost"))).toBe(page);
});

test("a link keeps its query and fragment, and loses what a messenger added to its path", () => {
  expect(localAddress(new URL("http://localhost/matches/abc).?round=2#move-7"))).toBe(
    "/matches/abc?round=2#move-7",
  );
});

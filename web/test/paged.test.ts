import { expect, test, vi } from "vitest";
import { Paged } from "../src/ui/Paged";

const page = vi.hoisted(() => ({ nextPageToken: "" }));
vi.mock("../src/net/resource", () => ({ useResource: () => ({ value: page }) }));
vi.mock("../src/ui/Loading", () => ({}));
// Its only state is whether the next page has been asked for.
vi.mock("preact/hooks", () => ({ useState: () => [true] }));

test.each([
  ["2", ["2"]],
  ["", []],
])("once more was asked for, a first page whose token is now '%s' is followed by %j", (token, following) => {
  page.nextPageToken = token;
  const { children } = Paged({ fetch: async () => page, more: "More", children: () => null }).props;
  expect(children.filter(Boolean).map(({ props }) => props.pageToken)).toEqual(following);
});

import { create } from "@bufbuild/protobuf";
import { expect, test, vi } from "vitest";
import { ActionSchema } from "../src/gen/kozel/v1/round_pb";
import { send } from "../src/puzzles/attempts";

const { me, myId, fetchMe, attemptPuzzle } = vi.hoisted(() => ({
  me: { value: undefined as object | undefined },
  myId: { value: undefined as string | undefined },
  fetchMe: vi.fn(),
  attemptPuzzle: vi.fn(),
}));
vi.mock("../src/net/session", () => ({ me, myId, fetchMe }));
vi.mock("../src/puzzles/api", () => ({ deviceKey: () => "key", puzzles: { attemptPuzzle } }));

test.each([
  ["aliya", 1],
  ["marat", 0],
])("Aliya's stored attempt waits for the session, and if it is %s's is sent %i times", async (id, times) => {
  me.value = myId.value = undefined;
  attemptPuzzle.mockClear();
  fetchMe.mockImplementation(async () => {
    [me.value, myId.value] = [{ id }, id];
  });
  await send({ puzzleId: "p", requestId: id, action: create(ActionSchema), playerId: "aliya" });
  expect(attemptPuzzle).toHaveBeenCalledTimes(times);
});

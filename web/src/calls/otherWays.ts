import { telegram } from "../telegram/api";
import { calls } from "./api";

/** Whether a player whose browser has no push could be called all the same: elsewhere, or in Telegram. */
export async function hasOtherWay(): Promise<boolean> {
  const [{ addresses }, { botName }] = await Promise.all([
    calls.getCallSettings({}),
    telegram.getTelegram({}),
  ]);
  return addresses.length > 0 || !!botName;
}

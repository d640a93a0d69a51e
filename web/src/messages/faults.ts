import { settingByProtoName } from "../game/settings";
import type { Error as Fault } from "../gen/kozel/v1/errors_pb";
import { ErrorCode } from "../gen/kozel/v1/errors_pb";
import { durationOf } from "./duration";
import { needReasons, words } from "./language";

/** Texts that replace the general ones for some error codes, in one form or dialog. */
export type ErrorTexts = Partial<Record<keyof typeof ErrorCode, string>>;

/** Returns an error's text in the reader's language, with any wait that it asks for. */
export function describeFault(
  { code, reason, setting, waitSeconds }: Fault,
  errorTexts: ErrorTexts = {},
): string {
  const { errors, reasons, settings, site, talk } = words();
  if (reason) void needReasons();
  const name = ErrorCode[code] as keyof typeof ErrorCode;
  // A newer server may have reasons and codes that this page has not.
  const text = reasons[reason] ?? errorTexts[name] ?? errors[name] ?? errors.UNSPECIFIED;
  const key = settingByProtoName(setting);
  if (key) return `${text} ${settings.conflict(settings.labels[key])}`;
  if (setting === "local_start") return site.startOutOfReach;
  const wait = waitSeconds > 0 && durationOf(waitSeconds);
  if (wait === undefined) return `${text} ${talk.permanent}`;
  return wait ? `${text} ${site.timeToWait(site.durations[wait.unit](wait.count))}` : text;
}

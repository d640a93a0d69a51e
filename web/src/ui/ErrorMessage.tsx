import { settingOnWire } from "../game/settings";
import { ErrorCode } from "../gen/kozel/v1/errors_pb";
import { spanOf } from "../messages/duration";
import { needReasons, words } from "../messages/language";
import { type Fault, willPass } from "../net/api";

/** Words for a code that say more in one place than the usual ones can. */
export type Rewording = Partial<Record<keyof typeof ErrorCode, string>>;

export function inWords({ code, reason, setting, waitSeconds }: Fault, rewording: Rewording = {}): string {
  const { errors, reasons, settings, site, talk } = words();
  if (reason) void needReasons();
  const name = ErrorCode[code] as keyof typeof ErrorCode;
  // A newer server may have reasons and codes that this page has not.
  const text = reasons[reason] ?? rewording[name] ?? errors[name] ?? errors.UNSPECIFIED;
  const key = settingOnWire(setting);
  if (key) return `${text} ${settings.misfit(settings.labels[key])}`;
  if (setting === "local_start") return site.startOutOfReach;
  const wait = waitSeconds > 0 && spanOf(waitSeconds);
  if (wait === undefined) return `${text} ${talk.forGood}`;
  return wait ? `${text} ${site.timeToWait(site.spans[wait.unit](wait.count))}` : text;
}

/** Why a request was refused. */
export function Trouble({ fault, rewording }: { fault: Fault | undefined; rewording?: Rewording }) {
  if (!fault) return null;
  const { site } = words();
  return (
    <p class={willPass(fault) ? "note" : "note bad"} role="alert">
      {inWords(fault, rewording)} {fault.tableId && <a href={`/t/${fault.tableId}`}>{site.toYourTable}</a>}
    </p>
  );
}

/** Stands in for something that is still being fetched. */
export function Waiting({ fault, text }: { fault?: Fault; text?: string }) {
  const { site } = words();
  if (fault && !willPass(fault)) return <Trouble fault={fault} />;
  return (
    <p class="waiting" role="status">
      {fault ? site.retrying : (text ?? site.loading)}
    </p>
  );
}

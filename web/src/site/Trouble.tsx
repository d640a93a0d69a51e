import { ErrorCode } from "../gen/kozel/v1/errors_pb";
import { settingOnWire } from "../lobby/settings";
import { words } from "../messages/language";
import { type Fault, willPass } from "../net/api";

export function inWords({ code, setting }: Fault): string {
  const { errors, settings } = words();
  // A newer server may have codes that this page has not.
  const text = errors[ErrorCode[code] as keyof typeof ErrorCode] ?? errors.UNSPECIFIED;
  const key = settingOnWire(setting);
  return key ? `${text} ${settings.misfit(settings.labels[key])}` : text;
}

/** Why a request was refused. */
export function Trouble({ fault }: { fault: Fault | undefined }) {
  if (!fault) return null;
  return (
    <p class={willPass(fault) ? "note" : "note bad"} role="alert">
      {inWords(fault)} {fault.tableId && <a href={`/t/${fault.tableId}`}>{words().site.toYourTable}</a>}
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

import { timestampMs } from "@bufbuild/protobuf/wkt";
import { useEffect, useState } from "preact/hooks";
import { MeasureKind, ReportReason, type Sanction } from "../gen/kozel/v1/moderation_pb";
import { pageWords, words } from "../messages/language";
import { account } from "../net/api";
import { retryBriefly } from "../net/retry";
import { accountStatus, hasAccount, myId } from "../net/session";
import { invalidate } from "../net/topics";
import { describeSanctionEnd } from "../sanctions/describe";
import { Dialog } from "../ui/Dialog";
import { goTo } from "../ui/navigation";
import { codeIsKept, codeIsLost, remindLater } from "./pendingCode";
import { RatingNews } from "./RatingNews";

export function AlertDialog() {
  const [read, setRead] = useState<string[]>([]);
  const unread = accountStatus.value.sanctions.filter((sanction) => !read.includes(keyOf(sanction)));
  // The page behind the dialog has the old ratings, in every tab.
  const news = unread.flatMap(({ ratings, number }) => (ratings ? [number] : [])).join();
  useEffect(() => {
    if (news) invalidate("ratings", "people");
  }, [news]);
  const acknowledge = () => {
    setRead([...read, ...unread.map(keyOf)]);
    const upTo = unread[unread.length - 1]?.number;
    // If this fails, they are told once more at their next visit.
    if (myId.value) retryBriefly(() => account.acknowledgeSanctions({ upTo })).catch(() => undefined);
  };
  if (unread.length > 0) return <Sanctions sanctions={unread} onClose={acknowledge} />;
  return codeIsLost.value ? <LostCode /> : null;
}

/** Identifies a sanction. A ban that has ended the session has no number, so its end counts too. */
function keyOf({ number, until }: Sanction): string {
  return `${number}/${until?.seconds}`;
}

function Sanctions({ sanctions, onClose }: { sanctions: Sanction[]; onClose(): void }) {
  const { sanctions: text } = pageWords().moderation;
  const reasons: Record<string, string> = words().talk.reasons;
  return (
    <Dialog title={text.title} onClose={onClose}>
      {sanctions.map((sanction) => (
        <div key={keyOf(sanction)} class="note stack tight">
          {sanction.ratings ? (
            <RatingNews notice={sanction.ratings} voided={sanction.kind === MeasureKind.VOID} />
          ) : (
            <p>{describeSanction(sanction)}</p>
          )}
          {hasReason(sanction) && (
            <p>
              <b>{text.why}:</b> {reasons[ReportReason[sanction.reason]] ?? text.otherReason}
            </p>
          )}
        </div>
      ))}
      <button type="button" class="button primary" onClick={onClose}>
        {text.understood}
      </button>
    </Dialog>
  );
}

function hasReason({ kind, until, oldName, newName, ratings }: Sanction): boolean {
  return !!(until || oldName || newName) || (kind === MeasureKind.VOID && !!ratings?.againstYou);
}

function describeSanction({ kind, until, oldName, newName, ofPair }: Sanction): string {
  const { sanctions: text } = pageWords().moderation;
  if (kind === MeasureKind.RENAME) {
    if (ofPair) return newName ? text.pairRenamed(newName) : text.pairUnnamed(oldName);
    return `${text.renamed(oldName, newName)} ${hasAccount.value ? text.bothNames : ""}`;
  }
  if (kind === MeasureKind.RETITLE) return text.retitled(oldName, newName);
  if (kind === MeasureKind.REMOVE_ABOUT) return text.aboutRemoved(oldName);
  const texts = kind === MeasureKind.BAN ? text.ban : text.mute;
  if (!until) return texts.lifted;
  // Whoever is signed in is not banned, whatever this device's clock says.
  const lasts = kind === MeasureKind.BAN ? !myId.value : timestampMs(until) > Date.now();
  return (lasts ? texts.lasts : texts.ended)(describeSanctionEnd(until));
}

function LostCode() {
  const { account: text } = pageWords();
  const renew = () => {
    remindLater();
    goTo("/account/code");
  };
  return (
    <Dialog title={text.code} onClose={remindLater}>
      <p>{text.codeNotKept}</p>
      <button type="button" class="button primary" onClick={renew}>
        {text.renewCode}
      </button>
      <button type="button" class="button" onClick={codeIsKept}>
        {text.codeKept}
      </button>
    </Dialog>
  );
}

import type { MyPair } from "../gen/kozel/v1/people_pb";
import { words } from "../messages/language";
import "./Presence.css";

export function Presence({ online, text }: { online: boolean; text?: string }) {
  const { talk } = words();
  return (
    <small class={online ? "presence online" : "presence"}>
      {text ?? (online ? talk.online : talk.offline)}
    </small>
  );
}

/** Says whether a partner is online or banned. Empty for one who is no longer a friend. */
export function describePartner({ partnerOnline, partnerBanned, presenceHidden }: MyPair): string {
  const { talk, matchmaking } = words();
  if (partnerBanned) return matchmaking.banned;
  if (presenceHidden) return "";
  return partnerOnline ? talk.online : talk.offline;
}

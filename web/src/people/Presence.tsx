import { words } from "../messages/language";

export function Presence({ online }: { online: boolean }) {
  const { talk } = words();
  return <small class={online ? "presence online" : "presence"}>{online ? talk.online : talk.offline}</small>;
}

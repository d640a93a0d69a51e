import { pageWords } from "../messages/language";
import { TickBox } from "../ui/TickBox";
import type { Place } from "./place";

export function OpenHandsToggle({ place, onPlace }: { place: Place; onPlace(place: Place): void }) {
  return (
    <TickBox checked={place.open} onChange={(open) => onPlace({ ...place, open })}>
      {pageWords().history.openHands}
    </TickBox>
  );
}

import { ChooseEmblem } from "../faces/ChooseEmblem";
import { Emblem } from "../faces/Emblem";
import { type Club, Role } from "../gen/kozel/v1/club_pb";
import { describeClub } from "./describe";
import "./ClubHead.css";

/** A club's emblem and name: a small heading for its members, and a large one for everybody else. */
export function ClubHead({ club, onChange }: { club: Club; onChange(): void }) {
  const outside = club.yourRole < Role.MEMBER;
  return (
    <header class={outside ? "wood club-sign" : "club-head"}>
      {club.yourRole >= Role.OFFICER ? (
        <ChooseEmblem club={club} onChosen={onChange} />
      ) : (
        <Emblem club={club} />
      )}
      <div>
        <h1>{club.settings?.name}</h1>
        <p class="hint">{describeClub(club)}</p>
      </div>
    </header>
  );
}

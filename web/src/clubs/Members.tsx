import { useState } from "preact/hooks";
import { Face } from "../faces/Face";
import { type Club, type Member, Role } from "../gen/kozel/v1/club_pb";
import { pageWords, words } from "../messages/language";
import { clubs } from "../net/clubsApi";
import { playerName } from "../players/names";
import { Presence } from "../players/Presence";
import { ActionList } from "../ui/ActionList";
import { Dialog } from "../ui/Dialog";
import { Icon } from "../ui/Icon";
import { LongList } from "../ui/LongList";
import "./Members.css";

const SHOWN_AT_FIRST = 5;
const MEMBERS_ID = "members";

interface Props {
  club: Club;
  onChange(): void;
}

/** A notice of applicants, with a jump to the members, which on a phone are far down the page. */
export function Applicants({ club, members }: { club: Club; members: Member[] }) {
  const { matchmaking } = words();
  const count = members.filter(({ role }) => role === Role.APPLICANT).length;
  if (!count) return null;
  return (
    <div class="note with-action">
      <p role="status">{matchmaking.applicantsWait(club.settings?.name ?? "", count)}</p>
      <button
        type="button"
        class="link"
        onClick={() => document.getElementById(MEMBERS_ID)?.scrollIntoView()}
      >
        {matchmaking.answerThem}
      </button>
    </div>
  );
}

export function Members({ club, members, onChange }: Props & { members: Member[] }) {
  const { clubs: text } = pageWords();
  const [chosenId, setChosenId] = useState<string>();
  const chosen = members.find(({ player }) => player?.id === chosenId);
  const roles: Record<string, string> = text.roles;
  const rank = ({ role }: Member) => (role === Role.APPLICANT ? 0 : role === Role.REMOVED ? 2 : 1);
  const mayChange = (role: Role) => club.yourRole >= Role.OFFICER && role < club.yourRole;
  const inOrder = [...members].sort((a, b) => rank(a) - rank(b));
  return (
    <section id={MEMBERS_ID} class="stack tight members">
      <h2>{text.members}</h2>
      <LongList
        items={inOrder}
        first={SHOWN_AT_FIRST}
        keep={({ role }) => role === Role.APPLICANT}
        search={[text.findMember, ({ player }) => playerName(player)]}
      >
        {(shown) => (
          <ul>
            {shown.map(({ player, role, online }) => (
              <li key={player?.id}>
                <a href={`/players/${player?.id}`}>
                  <Face player={player} />
                  <span>
                    <b>{playerName(player)}</b>
                    <small class={role === Role.APPLICANT ? "call" : undefined}>
                      {roles[Role[role]]} {role >= Role.MEMBER && online && <Presence online />}
                    </small>
                  </span>
                </a>
                {mayChange(role) && (
                  <button
                    type="button"
                    class="plain"
                    aria-label={text.changeRole(playerName(player))}
                    onClick={() => setChosenId(player?.id)}
                  >
                    <Icon name="pencil" />
                  </button>
                )}
              </li>
            ))}
          </ul>
        )}
      </LongList>
      {chosen && mayChange(chosen.role) && (
        <RoleDialog club={club} member={chosen} onChange={onChange} onClose={() => setChosenId(undefined)} />
      )}
    </section>
  );
}

function RoleDialog({
  club,
  member: { player, role },
  onChange,
  onClose,
}: Props & { member: Member; onClose(): void }) {
  const { clubs: text } = pageWords();
  const owner = club.yourRole === Role.OWNER;
  const make = (label: string, to: Role, warning?: string) => ({
    label,
    warning,
    act: () =>
      clubs
        .setRole({ clubId: club.id, playerId: player?.id, role: to, seen: role })
        .then(onClose)
        .finally(onChange),
  });
  return (
    <Dialog title={playerName(player)} onClose={onClose}>
      <ActionList
        actions={[
          role === Role.APPLICANT && make(text.admit, Role.MEMBER),
          role === Role.APPLICANT && make(text.turnDown, Role.UNSPECIFIED),
          role === Role.REMOVED && make(text.allowBack, Role.UNSPECIFIED),
          owner && role === Role.MEMBER && make(text.promote, Role.OFFICER),
          owner && role === Role.OFFICER && make(text.demote, Role.MEMBER),
          owner && role >= Role.MEMBER && make(text.handOver, Role.OWNER, text.handOverWarning),
          role >= Role.MEMBER && make(text.remove, Role.REMOVED, text.removeWarning),
        ]}
      />
    </Dialog>
  );
}

import type { Attendee } from "../gen/kozel/v1/roster_pb";
import { keyOf } from "./names";

export type IdPair = [string, string];

/**
 * What the organiser has changed and not yet saved. It is laid over the list, which others may change too.
 */
export interface Draft {
  ticks: Record<string, boolean>;
  /** Names that are not on the roster. Each goes by `newcomerId`. */
  newcomers: string[];
  made: IdPair[];
  /** Those who are not to have their saved partner, or last time's. */
  parted: string[];
}

export const NO_CHANGES: Draft = { ticks: {}, newcomers: [], made: [], parted: [] };

export interface Row {
  id: string;
  name: string;
  ticked: boolean;
  regular: boolean;
}

const NEW = "new:";
export const newcomerId = (name: string) => NEW + name;

const idOf = ({ person }: Attendee) => person?.personId ?? "";
const wasTicked = ({ entry, unpaired }: Attendee) => entry > 0 || unpaired;

export function rowsOf(attendees: Attendee[], { ticks, newcomers }: Draft): Row[] {
  const row = (id: string, name: string, ticked: boolean, regular: boolean) => ({
    id,
    name,
    ticked: ticks[id] ?? ticked,
    regular,
  });
  // Another organiser may have added the same newcomer meanwhile.
  const toAdd = new Map(newcomers.map((name) => [keyOf(name), name]));
  const listed = attendees.map((one) => {
    const name = one.person?.name ?? "";
    const isNewcomer = toAdd.size > 0 && toAdd.delete(keyOf(name));
    return row(idOf(one), name, isNewcomer || wasTicked(one), one.cameLastTime);
  });
  return [...listed, ...[...toAdd.values()].map((name) => row(newcomerId(name), name, true, false))];
}

export interface Pairing {
  /** The entries that stay. One has a single person if the other is not on the roster. */
  saved: string[][];
  added: IdPair[];
  alone: string[];
}

/**
 * Pairs those who are ticked: as they are entered, then as the organiser has, then as they were last time.
 */
export function pairingOf(attendees: Attendee[], draft: Draft): Pairing {
  const free = new Set(rowsOf(attendees, draft).flatMap(({ id, ticked }) => (ticked ? [id] : [])));
  const take = (ids: string[]) => ids.every((id) => free.has(id)) && ids.every((id) => free.delete(id));
  const stays = (ids: string[]) => !ids.some((id) => draft.parted.includes(id)) && take(ids);
  const entries = new Map<number, string[]>();
  for (const one of attendees) {
    if (one.entry) entries.set(one.entry, [...(entries.get(one.entry) ?? []), idOf(one)]);
  }
  const saved = [...entries.values()].filter(stays);
  const made = draft.made.filter(take);
  const last = new Map(attendees.map((one) => [idOf(one), one.lastPartnerId]));
  const mutualFirst = [...last].sort(([a, b], [c, d]) => +(last.get(d) === c) - +(last.get(b) === a));
  return { saved, added: [...mutualFirst.filter(stays), ...made], alone: [...free] };
}

export function withPair(draft: Draft, ...pairs: IdPair[]): Draft {
  const ids = pairs.flat();
  return { ...draft, made: [...draft.made.filter((pair) => !pair.some((id) => ids.includes(id))), ...pairs] };
}

export function withoutPair(draft: Draft, ids: string[]): Draft {
  const made = draft.made.filter((pair) => !pair.some((id) => ids.includes(id)));
  return { ...draft, made, parted: [...draft.parted, ...ids] };
}

export function drawnPairs(ids: string[], random = Math.random): IdPair[] {
  const left = [...ids];
  const draw = () => left.splice(Math.floor(random() * left.length), 1)[0] as string;
  return Array.from({ length: ids.length >> 1 }, () => [draw(), draw()]);
}

/** Returns the lists of a MarkAttendanceRequest. */
export function changesOf(attendees: Attendee[], draft: Draft, solo: boolean) {
  const player = (id: string) => (id.startsWith(NEW) ? { name: id.slice(NEW.length) } : { personId: id });
  const ticked = rowsOf(attendees, draft).flatMap(({ id, ticked }) => (ticked ? [id] : []));
  const { saved, added, alone } = pairingOf(attendees, draft);
  const entered = attendees.filter(({ entry }) => entry).map(idOf);
  const noted = solo ? entered : attendees.filter(({ unpaired }) => unpaired).map(idOf);
  const staying = saved.flat();
  const leaves = (id: string) => !ticked.includes(id) || (entered.includes(id) && !staying.includes(id));
  return {
    people: (solo ? ticked : alone).filter((id) => !noted.includes(id)).map(player),
    pairs: solo ? [] : added.map((ids) => ({ players: ids.map(player) })),
    absentPersonIds: attendees.filter(wasTicked).map(idOf).filter(leaves),
  };
}

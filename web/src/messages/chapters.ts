export type Drawing = "line" | "doubles" | "fish" | "cross" | "hands" | "seaHands" | "hanging" | "sea";

/** A paragraph; a rule on which courtyards differ, so that it is our choice; or a drawn example. */
export type Passage = string | { choice: string } | { drawing: Drawing; caption: string };

export interface Chapter {
  title: string;
  sections: [heading: string, ...passages: Passage[]][];
}

export const CHAPTERS = ["kozel", "alone", "sea", "osel"] as const;
export type Chapters = Record<(typeof CHAPTERS)[number], Chapter>;

import type { ComponentChildren } from "preact";
import { pageWords } from "../messages/language";
import { Cup } from "./Cup";
import "./Podium.css";

/** Past this, those who share a place are only counted. */
const MAX_PER_STEP = 3;
/** A longer name is set smaller. */
const SHORT_NAME = 16;

export interface Medallist {
  place: number;
  name: string;
  faces: ComponentChildren;
  /** Lines under the name. */
  details: ComponentChildren;
  href?: string;
  yours?: boolean;
}

/** The first three places, on ivory steps with one, two and three pips. It is sized by its font. */
export function Podium({ medallists }: { medallists: Medallist[] }) {
  const at = (wanted: number) => medallists.filter(({ place }) => place === wanted);
  return (
    <div class="podium">
      <div class="podium-top">
        <Standing medallists={at(1)} />
      </div>
      {[2, 1, 3].map((place) => (
        <div key={place} class="podium-column" data-place={place}>
          {place === 1 ? <Cup /> : <Standing medallists={at(place)} />}
          <div class="podium-step">
            {Array.from({ length: place }, (_, pip) => (
              <i key={pip} />
            ))}
          </div>
        </div>
      ))}
    </div>
  );
}

function Standing({ medallists }: { medallists: Medallist[] }) {
  const { tournaments: text, organising } = pageWords();
  const others = medallists.length - MAX_PER_STEP;
  return (
    <>
      {medallists.slice(0, MAX_PER_STEP).map(({ place, name, faces, details, href, yours }, index) => {
        const Tag = href ? "a" : "div";
        return (
          <Tag key={index} class={yours ? "medallist yours" : "medallist"} href={href}>
            {faces}
            <span class={place === 1 ? "medallist-place" : "visually-hidden"}>{text.places[place - 1]}</span>
            <b
              data-long={name.length > SHORT_NAME || medallists.length > 1 || undefined}
              style={{ "--longest-word": Math.max(...name.split(/\s/).map((word) => word.length)) }}
            >
              {name}
            </b>
            {details}
          </Tag>
        );
      })}
      {others > 0 && <small>{organising.andMore(others)}</small>}
    </>
  );
}

import "./Icon.css";

const STROKES = {
  menu: "M4 7h16M4 12h16M4 17h16",
  close: "M6 6l12 12M18 6L6 18",
  tick: "M5 12.5l4.5 4.5L19 7.5",
  shield: "M12 3l8 3v6c0 4.5-3.5 7.5-8 9-4.5-1.5-8-4.5-8-9V6z",
  warning: "M12 3.5L22 20H2zM12 10v4M12 17v.01",
  back: "M15 5l-7 7 7 7",
  forward: "M9 5l7 7-7 7",
  first: "M18 5l-7 7 7 7M6 5v14",
  last: "M6 5l7 7-7 7M18 5v14",
  download: "M12 4v11M7 11l5 5 5-5M5 20h14",
  talk: "M4 5h16v11h-9l-5 4v-4H4z",
  bulb: "M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8zM10 21h4",
  send: "M4 12h15M13 6l6 6-6 6",
  person: "M12 4a4 4 0 1 0 0 8 4 4 0 0 0 0-8zM4.5 20.5c1-7.3 14-7.3 15 0",
  pencil: "M4 20l1-4.5L16.5 4 20 7.5 8.5 19zM14 6.5l3.5 3.5",
  eye: "M2 12c5-9 15-9 20 0-5 9-15 9-20 0zM12 9.5a2.5 2.5 0 1 0 0 5 2.5 2.5 0 0 0 0-5z",
  tile: "M3 7h18v10H3zM12 7v10M7.5 12v.01M15.5 10.5v.01M17.5 13.5v.01",
  people:
    "M9 5a3.2 3.2 0 1 0 0 6.4A3.2 3.2 0 0 0 9 5zM2.5 19.5c1-6.5 12-6.5 13 0M16 5.5c3 .8 3 4.6 0 5.4M18 14.8c2 .7 3.2 2.4 3.5 4.7",
  house: "M3 11l9-7 9 7M5.5 9.5V20h13V9.5M10 20v-5.5h4V20",
  cup: "M7 4h10v6a5 5 0 0 1-10 0zM7 6H3.5c0 3.5 1.5 5 3.7 5.3M17 6h3.5c0 3.5-1.5 5-3.7 5.3M12 15v5M8 20h8",
  book: "M12 6.5C10 4.5 6 4.5 3 5v13.5c3-.5 7-.5 9 1.5 2-2 6-2 9-1.5V5c-3-.5-7-.5-9 1.5V20",
  clock: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18zM12 7.5V12l3 2",
  bell: "M4 17c2-2 2-4 2-7a6 6 0 0 1 12 0c0 3 0 5 2 7zM10 21h4",
  podium: "M9 20V6h6v14M9 11H3v9h18v-6h-6",
  share:
    "M18 3a2.5 2.5 0 1 0 0 5 2.5 2.5 0 0 0 0-5zM6 9.5a2.5 2.5 0 1 0 0 5 2.5 2.5 0 0 0 0-5zM18 16a2.5 2.5 0 1 0 0 5 2.5 2.5 0 0 0 0-5zM15.5 7l-7 3.7M15.5 17l-7-3.7",
  qr: "M4 4h6v6H4zM14 4h6v6h-6zM4 14h6v6H4zM14 14h3v3h3v3M14 20v.01M20 14v.01",
  whatsapp: "M3 21l1.4-4.3A9 9 0 1 1 7.5 19.8zM9.5 8.5C8 10 13.5 16 15.5 14.5",
  telegram: "M21 4L3 11l6 3 9 6zM9 14l7-5.5M9 14l1 5 2.5-2.5",
};

export type IconName = keyof typeof STROKES;

/** An icon. Without a `label` it is decorative, and hidden from screen readers. */
export function Icon({ name, label }: { name: IconName; label?: string }) {
  return (
    <svg class="icon" viewBox="0 0 24 24" role="img" aria-label={label} aria-hidden={!label}>
      <path d={STROKES[name]} />
    </svg>
  );
}

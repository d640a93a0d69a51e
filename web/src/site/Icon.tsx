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
  send: "M4 12h15M13 6l6 6-6 6",
  moon: "M20 14.5A8.5 8.5 0 1 1 9.5 4 7 7 0 0 0 20 14.5z",
  horns: "M10 20C10 9 5 3 2 10c3-1 4 3 4 10zM14 20c0-11 5-17 8-10-3-1-4 3-4 10z",
};

export function Icon({ name }: { name: keyof typeof STROKES }) {
  return (
    <svg class={`icon ${name}`} viewBox="0 0 24 24" aria-hidden="true">
      <path d={STROKES[name]} />
    </svg>
  );
}

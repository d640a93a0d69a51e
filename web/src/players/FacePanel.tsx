import type { ComponentChildren } from "preact";
import { Drawing } from "../faces/Drawing";
import { Face } from "../faces/Face";
import { MyFace } from "../faces/MyFace";
import { portraitOf } from "../faces/portraits";
import { me } from "../net/session";
import "./FacePanel.css";

/** A wooden panel with faces side by side, and a heading or a button under them. */
export function FacePanel({ faces, children }: { faces: ComponentChildren; children?: ComponentChildren }) {
  return (
    <div class="wood face-panel">
      <div class="panel-faces">{faces}</div>
      {children}
    </div>
  );
}

/** The reader's face, or the seat that is free for them. */
export function ReaderFace() {
  return me.value ? <MyFace /> : <Face />;
}

/** The reader among drawn neighbours, who are nobody in particular. */
export function Neighbours() {
  const neighbour = (face: number, id: string) => (
    <span class="neighbour">
      <Drawing shapes={portraitOf({ id, face })} />
    </span>
  );
  return (
    <>
      {neighbour(2, "h")}
      {neighbour(19, "e")}
      <ReaderFace />
      {neighbour(3, "g")}
      {neighbour(22, "e")}
    </>
  );
}

import type { ComponentChildren } from "preact";
import "./ProfileSlate.css";

/** The slate of a profile, with the faces on its top edge. */
export function ProfileSlate({ faces, children }: { faces: ComponentChildren; children: ComponentChildren }) {
  return (
    <div>
      <div class="profile-faces">{faces}</div>
      <div class="slate profile-slate">{children}</div>
    </div>
  );
}

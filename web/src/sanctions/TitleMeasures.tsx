import { pageWords } from "../messages/language";
import { SanctionControls, type Titled } from "./SanctionControls";

export interface Props {
  whom: Titled;
  name: string;
  about?: string;
  onChange(): void;
}

export function TitleMeasures({ whom, name, about, onChange }: Props) {
  return (
    <section class="card stack screen-only">
      <h2>{pageWords().moderation.measures}</h2>
      <SanctionControls
        {...{ whom, name, about, onChange }}
        status={{ name }}
        only={about ? ["RETITLE", "REMOVE_ABOUT"] : ["RETITLE"]}
      />
    </section>
  );
}

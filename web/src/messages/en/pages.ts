import { account } from "./account";
import { arranged } from "./arranged";
import { calls } from "./calls";
import { checking } from "./checking";
import { clubs } from "./clubs";
import { evenings } from "./evenings";
import { faces } from "./faces";
import { fairPlay } from "./fairPlay";
import { history } from "./history";
import { lessons } from "./lessons";
import { lists } from "./lists";
import { meetings } from "./meetings";
import { moderation } from "./moderation";
import { organising } from "./organising";
import { people } from "./people";
import { playOn } from "./playOn";
import { position } from "./position";
import { progress } from "./progress";
import { puzzles } from "./puzzles";
import { ratings } from "./ratings";
import { reportMatch } from "./reportMatch";
import { review } from "./review";
import { roster } from "./roster";
import { rules } from "./rules";
import { score } from "./score";
import { seasons } from "./seasons";
import { share } from "./share";
import { solo } from "./solo";
import { telegram } from "./telegram";
import { tournaments } from "./tournaments";
import { voiding } from "./voiding";
import { waiting } from "./waiting";
import { winnersStay } from "./winnersStay";

export const pages = {
  account,
  calls,
  people,
  playOn,
  faces,
  ratings,
  progress,
  moderation,
  voiding,
  fairPlay,
  reportMatch,
  review,
  puzzles,
  position,
  history,
  checking,
  rules,
  lessons,
  clubs,
  roster,
  tournaments,
  organising,
  lists,
  solo,
  winnersStay,
  meetings,
  evenings,
  arranged,
  score,
  share,
  seasons,
  waiting,
  telegram,
};

import { ReasonKind, Theme } from "../../gen/kozel/v1/review_pb";
import type { position as english } from "../en/position";

const SUITS = ["бос", "бірлік", "екілік", "үштік", "төрттік", "бестік", "алтылық"];
const PARTNER_STUCK = "Серіктесте қоятын тас жоқ";
const OPPONENT_STUCK = "Қарсыласта қоятын тас жоқ";
const STUCK_LATER = "Кезең біткенше жүре алмай қаласыз";
const YOU_WIN = "Кезеңді ұтасыз";

const reasons: (typeof english)["reasons"] = {
  [ReasonKind.GOES_OUT]: [() => "Ең жақсы жүріспен тасыңызды бірден бітіресіз.", YOU_WIN],
  [ReasonKind.MAKES_FISH]: [(_, __, often) => `Ең жақсы жүріс рыба жасайды, оны ${often} ұтасыз.`, YOU_WIN],
  [ReasonKind.BAD_FISH]: [
    (_, __, often) => `Әлсіз жүріс рыба жасайды, онда ${often} ұтыласыз.`,
    "Кезеңде ұтыласыз",
  ],
  [ReasonKind.FISH_WON]: [() => "Ең жақсы жүріс сізге тиімді рыбаға бастайды.", "Рыба болып, ұтасыз"],
  [ReasonKind.FISH_LOST]: [() => "Әлсіз жүрістен сізге тиімсіз рыба болуы мүмкін.", "Рыба болып, ұтыласыз"],
  [ReasonKind.PARTNER_KNOCKED]: [(suits) => `Серіктесіңіз ${suits} тұрғанда қақты.`, PARTNER_STUCK],
  [ReasonKind.PARTNER_SUIT]: [(suits) => `Серіктесіңіз ${suits} ойнап жүр: оны жаппаңыз.`, PARTNER_STUCK],
  [ReasonKind.PARTNER_STUCK]: [() => "Әлсіз жүріс серіктесіңіздің жолын жабуы мүмкін.", PARTNER_STUCK],
  [ReasonKind.OPPONENT_KNOCKED]: [
    (suits, who) => `${who} ${suits} тұрғанда қақты: соны тағы қойыңыз.`,
    OPPONENT_STUCK,
  ],
  [ReasonKind.OPPONENT_SUIT]: [
    (suits, who) => `${who} ${suits} ойнап жүр: оны ашық қалдырмаңыз.`,
    OPPONENT_STUCK,
  ],
  [ReasonKind.OPPONENT_STUCK]: [
    (_, who) => `${who} ең жақсы жүрістен кейін жиірек жүре алмай қалады.`,
    OPPONENT_STUCK,
  ],
  [ReasonKind.OWN_END]: [
    (suits) => `Қалған ${suits} тастардың бәрі сізде: өз ұшыңызды сақтаңыз.`,
    STUCK_LATER,
  ],
  [ReasonKind.YOU_STUCK]: [
    () => "Әлсіз жүріс өз жолыңызды жабуы мүмкін.",
    "Келесі кезекте қоятын тасыңыз жоқ",
  ],
  [ReasonKind.LONE_DOUBLE]: [
    (tile, _, often) => `Әлсіз жүрістен кейін қолыңызда ${often} жалғыз ${tile} қалады.`,
    "Соңында тек осы дубль қалады",
  ],
  [ReasonKind.DOUBLE_STRANDED]: [(tile) => `${tile} дубліңіз өтпей қалуы мүмкін.`, "Дубль қолда қалады"],
  [ReasonKind.THEIR_DOUBLE]: [
    (tile) => `Ең жақсы жүріс қарсыластың ${tile} дублін өткізбей тастауы мүмкін.`,
    "Дубль қарсыласта қалады",
  ],
  [ReasonKind.PARTNER_DOUBLE]: [
    (tile) => `Әлсіз жүрістен серіктесіңіздің ${tile} дублі өтпей қалуы мүмкін.`,
    "Дубль серіктесте қалады",
  ],
  [ReasonKind.YOU_GO_OUT]: [() => "Ең жақсы жүріс тас бітіруіңізге жол ашады.", "Тасыңызды бітіресіз"],
  [ReasonKind.PARTNER_GOES_OUT]: [
    () => "Ең жақсы жүріс серіктесіңізге тас бітіруге көмектеседі.",
    "Серіктес тасын бітіреді",
  ],
  [ReasonKind.OPPONENT_GOES_OUT]: [
    (_, who) => `${who} әлсіз жүрістен кейін тасын жиірек бітіреді.`,
    "Қарсылас тасын бітіреді",
  ],
  [ReasonKind.HEAVY_HAND]: [
    () => "Әлсіз жүрістен кейін қолыңызда ауыр тастар қалады.",
    "Ұтылсаңыз, қолыңыздағы ұпай",
  ],
  [ReasonKind.OPENS_YOUR_SCORE]: [
    () => "Жазбаңыз әлі ашылмаған, ал әлсіз жүрістен ашылып кетуі мүмкін.",
    "Жазбаңыз ашылады",
  ],
  [ReasonKind.OPENS_THEIR_SCORE]: [
    () => "Ең жақсы жүріс қарсыластың жазбасын ашуға көмектеседі.",
    "Қарсыластың жазбасы ашылады",
  ],
  [ReasonKind.BURNS_HANGING]: [() => "Ілулі ұпайыңыз бар: кезеңді ұтсаңыз, ол күйеді.", YOU_WIN],
  [ReasonKind.EGGS]: [
    () => "Ортада «яйца» бар, әлсіз жүрістен соның зияны тиюі мүмкін.",
    "«Яйца» сізге қарсы саналады",
  ],
  [ReasonKind.LOSES_MATCH]: [
    () => "Әлсіз жүрістен бүкіл партияда ұтылуыңыз мүмкін.",
    "Осы кезеңнен кейін козёл боласыз",
  ],
  [ReasonKind.WINS_MATCH]: [() => "Партияны осы кезеңде-ақ ұтуға болады.", "Партияны бірден ұтасыз"],
  [ReasonKind.SEA_YOU_SCORE]: [
    () => "Ең жақсы жүріс ірі ұтысқа бастайды.",
    "Ұпай жазасыз не қарсыластікін өшіресіз",
  ],
  [ReasonKind.SEA_THEY_SCORE]: [
    () => "Әлсіз жүрістен ірі ұтылуыңыз мүмкін.",
    "Қарсылас ұпай жазады не сіздікін өшіреді",
  ],
  [ReasonKind.WINS_ROUND]: [() => "Ең жақсы жүріспен кезеңді жиірек ұтасыз.", YOU_WIN],
  [ReasonKind.POINTS]: [
    () => "Ең жақсы жүріс қарсыластарға көбірек ұпай қалдырады.",
    "Ұтсаңыз, олардың қолындағы ұпай",
  ],
  [ReasonKind.LAST_OF_SUIT]: [(suits) => `Әлсіз жүріспен соңғы ${suits} тасыңыздан айырыласыз.`, STUCK_LATER],
  [ReasonKind.YOU_STUCK_LATER]: [
    () => "Әлсіз жүрістен соң кейінірек жүре алмай қалуыңыз мүмкін.",
    STUCK_LATER,
  ],
};

export const position: typeof english = {
  themes: {
    [Theme.UNSPECIFIED]: "Басқа жағдайлар",
    [Theme.FISH]: "Рыба ма, жоқ па",
    [Theme.PARTNER]: "Серіктестің масті",
    [Theme.DOUBLE]: "Дубльден құтылу",
    [Theme.COUNTING]: "Соңғы тастарды санау",
    [Theme.SCORE]: "Есепке қарай ойнау",
    [Theme.OTHER]: "Басқа жағдайлар",
  },
  knockedOn: (suits) => `Қақты: ${suits}`,
  toNow: "Соңғы жүріске",
  suits: SUITS,
  missingSuits: SUITS,

  candidates: "Әр жүрістің құны",
  move: "Жүріс",
  chance: "Мүмкіндік",
  points: "Ұпай",
  best: "ең жақсы",
  asGood: "шамалас",
  played: "жүрілді",
  valuesHint:
    "Мүмкіндік — козёл болмау ықтималдығы. Ұпай — осы кезеңдегі орташа нәтиже: плюс сіздің пайдаңызға.",

  why: "Неге",
  reasons,
  partnerDrew: (suits) => `Серіктесіңіз ${suits} тұрғанда базардан алды.`,
  opponentDrew: (suits, who) => `${who} ${suits} тұрғанда базардан алды: соны тағы қойыңыз.`,
  opponents: {
    only: "Қарсылас",
    left: "Сол жақтағы қарсылас",
    across: "Қарсы отырған қарсылас",
    right: "Оң жақтағы қарсылас",
  },
  weakMove: "әлсіз жүріс",
  bestMove: "ең жақсы жүріс",
  never: "ешқашан",
  hardlyEver: "анда-санда",
  timesIn: (times, of) => `${of} реттен ${times} рет`,
  almostAlways: "әрдайым дерлік",
  always: "әрдайым",
  noReason: "Бір айқын себеп жоқ: кезеңді көп рет ойнап көргенде, ең жақсы жүріс көбірек береді.",

  knowledge: "Нені білуге болатын еді",
  lacks: (suits) => `Анық жоқ: ${suits}.`,
  holds: "Анық бар",
  likely: "Болуы ықтимал",
  unknown: "Әзірге ештеңе белгісіз.",
};

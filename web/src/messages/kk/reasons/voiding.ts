import type { voiding as english } from "../../en/reasons/voiding";

export const voiding: typeof english = {
  nothing_to_void: "Бұл партиялардың күші жойылып қойған. Кім жойғаны журналда тұр.",
  own_matches: "Бұл партияларда өзіңіз ойнадыңыз. Оларды басқа модераторға қалдырыңыз.",
  too_many_voidings: "Қайта есептеуді күтіп тұрған шешім тым көп. Біразы біткен соң қайталаңыз.",
  voiding_too_large: "Бір ретке партия тым көп. Қысқарақ мерзім таңдаңыз.",
  voiding_under_way: "Рейтингтер әлі қайта есептеліп жатыр. Біткен соң шешімді қайтаруға болады.",
};

import { computed } from "@preact/signals";
import { siteInfo } from "../net/session";
import { hall } from "../net/subscriptions";

/**
 * The regular evening that is on, or the next. It is known first from GetSite, and the hall keeps it fresh.
 */
export const currentEvening = computed(() => (hall.value ?? siteInfo.value)?.evening);

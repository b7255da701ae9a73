import { useEffect, useRef } from "preact/hooks";

import { language } from "../app/i18n.ts";
import { showError } from "../ui/feedback.ts";

/** Repeats a request when the language changes, for a sentence that the store does not hold. */
export function useRewording(askAgain: (() => Promise<unknown>) | undefined): void {
  const latest = useRef(askAgain);
  latest.current = askAgain;
  useEffect(() => language.subscribe(() => void latest.current?.().catch(showError)), []);
}
